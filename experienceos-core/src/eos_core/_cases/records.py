"""Operations on whole records that take more than one edit."""

from collections.abc import Sequence

from eos_core import edits
from eos_core._base.dates import parse_date, today
from eos_core._base.errors import NotFoundError, UsageError
from eos_core._base.ids import derived_experience_id
from eos_core._cases.dismissals import dismiss
from eos_core._cases.merging import absorb
from eos_core._cases.proposals import confirm, discard_pending
from eos_core._context import Context
from eos_core._model.experience import Claim, Experience, Period, Source
from eos_core._model.proof import author_of


def confirm_experiences(
    ctx: Context, references: Sequence[str], *, discard: bool = False
) -> list[Experience]:
    """Confirm drafts and what is pending, or with `discard` refuse what is pending.

    Returns the records that changed.
    """
    known = {summary.id for summary in ctx.archive.summaries()}
    ids = dict.fromkeys(each if each in known else ctx.archive.resolve(each) for each in references)
    changed = []
    with ctx.archive.change("discard pending" if discard else "confirm") as transaction:
        for id in ids:
            experience = transaction.get(id)
            before = experience.to_json()
            (discard_pending if discard else confirm)(experience)
            if experience.to_json() != before:
                transaction.put(experience)
                changed.append(experience)
    return changed


def delete_experience(ctx: Context, reference: str) -> Experience:
    """Delete a record, and keep its sources from importing it again."""
    id = ctx.archive.resolve(reference)
    with ctx.archive.change("delete") as transaction:
        experience = transaction.get(id)
        transaction.delete(id)
        dismiss(transaction, experience)
    return experience


def replace_experience(ctx: Context, edited: Experience, expected: str) -> Experience:
    """Save a whole record from an editor or a form, if it is still at the `expected` revision."""
    with ctx.archive.change("edit") as transaction:
        earlier = {claim.id: claim for _, claim in transaction.get(edited.id, expected).claims()}
        for _, claim in edited.claims():
            was = earlier.get(claim.id)
            if was and was.text != claim.text and author_of(was) != "user":
                claim.created_by, claim.quoted, claim.digest = "user", False, None
        transaction.put(edited)
    return edited


def merge_experiences(ctx: Context, reference: str, other: str) -> Experience:
    """Fold the second record into the first."""
    kept_id, absorbed_id = ctx.archive.resolve(reference), ctx.archive.resolve(other)
    if kept_id == absorbed_id:
        raise UsageError("A record cannot be merged with itself.")
    with ctx.archive.change("merge") as transaction:
        kept = transaction.get(kept_id)
        remarks = absorb(kept, transaction.get(absorbed_id))
        transaction.put(kept)
        transaction.delete(absorbed_id)
        verdicts = ctx.archive._verdicts
        if inherited := verdicts.read(absorbed_id):
            verdicts.write(kept_id, {**inherited, **verdicts.read(kept_id)})
    for remark in remarks:
        ctx.notify(remark)
    return kept


def log_claim(
    ctx: Context,
    text: str,
    *,
    to: str | None = None,
    evidence: Sequence[str] = (),
    field: str = "contribution",
    date: str | None = None,
) -> tuple[Experience, Claim]:
    """Add one dated claim to a record, or else to the running log of its year."""
    date = parse_date(date) if date else today()
    # Derived, so that two machines keep one log for the year.
    id = derived_experience_id(f"log:{date[:4]}") if to is None else ctx.archive.resolve(to)
    with ctx.archive.change("log") as transaction:
        try:
            experience = transaction.get(id)
        except NotFoundError:
            if to is not None:
                raise
            experience = Experience(
                id=id,
                title=f"Log {date[:4]}",
                period=Period(start=date[:4], end=date[:4]),
                tags=["log"],
                status="active",
                source=Source(origin="log"),
            )
        claim = edits.add_claim(experience, field, text, date=date)
        claim.created_by = "user"
        for location in evidence:
            edits.link(experience, location, claim=claim.id)
        transaction.put(experience)
    return experience, claim
