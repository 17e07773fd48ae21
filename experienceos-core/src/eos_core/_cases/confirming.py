"""The user's yes or no to drafts and to what is pending. Neither ever makes a record public."""

from collections.abc import Sequence

from eos_core import edits
from eos_core._base.errors import EosError, NotFoundError
from eos_core._base.messages import tr
from eos_core._cases.parents import check_parent
from eos_core._cases.pending import proposal_name
from eos_core._cases.proposals import MONTHS, confirm, discard_pending, drop_evidence
from eos_core._context import Context
from eos_core._model.experience import Experience, Proposal
from eos_core._model.summary import Summary


def confirm_experiences(
    ctx: Context, references: Sequence[str], *, discard: bool = False
) -> list[Experience]:
    """Confirm drafts and what is pending, or with `discard` refuse what is pending.

    Returns the records that changed.
    """
    summaries = ctx.archive.summaries()
    known = {summary.id for summary in summaries}
    ids = dict.fromkeys(each if each in known else ctx.archive.resolve(each) for each in references)
    changed = []
    with ctx.archive.change("discard pending" if discard else "confirm") as transaction:
        for id in ids:
            experience = transaction.get(id)
            before, parent = experience.to_json(), experience.parent
            (discard_pending if discard else confirm)(experience)
            if experience.parent != parent:
                summaries = _with_new_parent(ctx, summaries, experience, parent)
            if experience.to_json() != before:
                transaction.put(experience)
                changed.append(experience)
    return changed


def _with_new_parent(
    ctx: Context, summaries: list[Summary], project: Experience, was: str | None
) -> list[Summary]:
    """The job that was proposed may have been deleted since, or put under another."""
    try:
        check_parent(summaries, project.parent or "", project.id)
    except EosError as error:
        project.parent = was
        ctx.notify(f"{project.title}: {error.message}")
    return [s._replace(parent=project.parent) if s.id == project.id else s for s in summaries]


def refuse_pending(ctx: Context, reference: str, names: Sequence[str]) -> Experience:
    """Refuse some proposals or pending claims, and leave the rest waiting.

    Each name is a `proposal_name`, a field such as `technology`, a pending claim, or the id of
    pending evidence.
    """

    def edit(experience: Experience) -> None:
        for name in names:
            _refuse(experience, name)

    return ctx.archive.update(reference, edit, "refuse pending")


def _refuse(experience: Experience, name: str) -> None:
    def without(wanted: str) -> list[Proposal]:
        return [
            each
            for each in experience.proposals
            if wanted.casefold() not in (each.target.casefold(), proposal_name(each).casefold())
        ]

    if any(item.pending and item.id == name for item in experience.evidence):
        drop_evidence(experience, {name})
        return
    claim, left = None, without(name)
    if len(left) == len(experience.proposals):
        try:
            claim = edits.find_claim(experience, name)[1]
            left = without(claim.id)
        except NotFoundError:
            claim = None
    if claim and claim.pending:
        edits.drop_claims(experience, [claim.id])
    elif len(left) < len(experience.proposals):
        experience.proposals = left
        _forget_months_of_refused(experience)
    else:
        waiting = ", ".join(dict.fromkeys(map(proposal_name, experience.proposals[:20])))
        raise NotFoundError(
            tr("Nothing called {name!r} is pending in {title}.", name=name, title=experience.title),
            tr("These changes are: {names}.", names=waiting) if waiting else None,
        )


def _forget_months_of_refused(experience: Experience) -> None:
    waiting = (each.value for each in experience.proposals if each.target == "technology")
    wanted = {*experience.technology, *waiting}
    for each in (each for each in experience.proposals if each.target == MONTHS):
        each.data = {name: months for name, months in each.data.items() if name in wanted}
        each.value = str(len(each.data))
    experience.proposals = [p for p in experience.proposals if p.data or p.target != MONTHS]
