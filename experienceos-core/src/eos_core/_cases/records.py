"""Operations on whole records that take more than one edit."""

from eos_core import edits
from eos_core._archive.transaction import Transaction
from eos_core._base.errors import UsageError
from eos_core._base.events import Notice
from eos_core._base.messages import tr
from eos_core._base.vocabulary import CLAIM_FIELDS
from eos_core._cases.dismissals import dismiss
from eos_core._cases.merging import absorb
from eos_core._cases.parents import check_parent, move_projects
from eos_core._context import Context
from eos_core._model.experience import Experience
from eos_core._model.proof import author_of
from eos_core._views.private_work import PrivateWork, private_places
from eos_core.edits._keeping_hidden import guarded_evidence


def delete_experience(ctx: Context, reference: str) -> Experience:
    """Delete a record, and keep its sources from importing it again. Its projects are kept."""
    id = ctx.archive.resolve(reference)
    with ctx.archive.change("delete") as transaction:
        experience = transaction.get(id)
        _keep_links_hidden(ctx, transaction, experience)
        transaction.delete(id)
        dismiss(transaction, experience)
        projects = move_projects(ctx, transaction, id, None)
    if projects:
        said = tr.plural("Its {n} project was kept.", "Its {n} projects were kept.", projects)
        ctx.notify(Notice(said, "info"))
    return experience


def _keep_links_hidden(ctx: Context, transaction: Transaction, leaving: Experience) -> None:
    """Other records' links into its private work were hidden for its sake, and stay hidden."""
    summaries = [summary for summary in ctx.archive.summaries() if summary.id != leaving.id]
    work = PrivateWork(ctx.archive, summaries)
    work.places = private_places(leaving)
    for summary in filter(work.reached_by, summaries):
        record = transaction.get(summary.id)
        work.hide_links(record)
        transaction.put(record)


def replace_experience(ctx: Context, edited: Experience, expected: str) -> Experience:
    """Save a whole record from an editor or a form, if it is still at the `expected` revision.

    A claim that was changed or left out fares as with `edits.reword_claim` or `edits.drop_claims`.
    """
    with ctx.archive.change("edit") as transaction:
        earlier = transaction.get(edited.id, expected)
        if edited.parent and edited.parent != earlier.parent:
            edited.parent = ctx.archive.resolve(edited.parent)
            check_parent(ctx.archive.summaries(), edited.parent, edited.id)
        _keep_ids_of_plain_claims(earlier, edited)
        _note_rewordings(earlier, edited)
        themes = {"", *(claim.theme for _, claim in earlier.claims())}
        edited.own_themes += [c.theme for _, c in edited.claims() if c.theme not in themes]
        _drop_what_was_left_out(earlier, edited)
        transaction.put(edited)
    return edited


def _keep_ids_of_plain_claims(earlier: Experience, edited: Experience) -> None:
    """A claim that is stored as a string gets a new id with new words, and would lose its story."""
    old, new = ({claim.id for _, claim in each.claims()} for each in (earlier, edited))
    pieces = {claim.about for _, claim in edited.claims()}
    for field in CLAIM_FIELDS:
        for was, claim in zip(getattr(earlier, field), getattr(edited, field), strict=False):
            replaced = was.id not in new and claim.id not in old
            if replaced and was.id in pieces and isinstance(was.to_json(), str):
                claim.id = was.id


def _note_rewordings(earlier: Experience, edited: Experience) -> None:
    before = {claim.id: claim for _, claim in earlier.claims()}
    for _, claim in edited.claims():
        was = before.get(claim.id)
        if was and was.text != claim.text:
            claim.reworded, claim.routine = True, claim.routine and not was.routine
            if author_of(was) != "user":
                claim.created_by, claim.quoted, claim.digest = "user", False, None


def _drop_what_was_left_out(earlier: Experience, edited: Experience) -> None:
    kept = {claim.id for _, claim in edited.claims()}
    missing = [claim for _, claim in earlier.claims() if claim.id not in kept]
    edited.contribution += missing
    edits.drop_claims(edited, [claim.id for claim in missing])
    loose = guarded_evidence(earlier).difference(*(claim.cited for _, claim in edited.claims()))
    for item in edited.evidence:
        item.private = item.private or item.id in loose


def merge_experiences(ctx: Context, reference: str, other: str) -> Experience:
    """Fold the second record into the first."""
    kept_id, absorbed_id = ctx.archive.resolve(reference), ctx.archive.resolve(other)
    if kept_id == absorbed_id:
        raise UsageError(tr("A record cannot be merged with itself."))
    with ctx.archive.change("merge") as transaction:
        kept = transaction.get(kept_id)
        remarks = absorb(kept, transaction.get(absorbed_id))
        if kept.parent in (kept_id, absorbed_id):
            kept.parent, kept.shared_under_parent = None, False
        move_projects(ctx, transaction, absorbed_id, kept_id)
        jobs = {s.parent for s in ctx.archive.summaries() if s.id not in (kept_id, absorbed_id)}
        if kept.parent and jobs & {kept_id, absorbed_id}:
            kept.parent, kept.shared_under_parent = None, False
            remarks.append(Notice(tr("The merged record holds projects, so it belongs to no job.")))
        transaction.put(kept)
        transaction.delete(absorbed_id)
        verdicts = ctx.archive._verdicts
        if inherited := verdicts.read(absorbed_id):
            verdicts.write(kept_id, {**inherited, **verdicts.read(kept_id)})
    for remark in remarks:
        ctx.notify(remark)
    return kept
