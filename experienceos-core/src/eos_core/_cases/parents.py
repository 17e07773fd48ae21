"""Jobs hold projects, one level deep."""

from collections.abc import Sequence

from eos_core._archive.transaction import Transaction
from eos_core._base.errors import NotFoundError, UsageError
from eos_core._base.events import NextStep
from eos_core._base.messages import tr
from eos_core._context import Context
from eos_core._model.experience import Experience
from eos_core._model.summary import Summary


def check_parent(summaries: Sequence[Summary], parent: str, child: str | None = None) -> None:
    """Raise unless the record `parent` may hold the record `child`, or any new one."""
    by_id = {summary.id: summary for summary in summaries}
    if parent == child:
        raise UsageError(tr("A record cannot belong to itself."))
    if (job := by_id.get(parent)) is None:
        raise NotFoundError(tr("There is no experience {id}.", id=parent))
    one_level = tr("A job holds projects, and a project holds none.")
    if above := by_id.get(job.parent or ""):
        raise UsageError(
            tr("{title!r} belongs to {job!r} itself.", title=job.title, job=above.title),
            one_level,
            [NextStep(tr("To take it out"), ("set", job.id, "parent", ""))],
        )
    if child in by_id and any(summary.parent == child for summary in summaries):
        raise UsageError(
            tr("{title!r} holds projects itself.", title=by_id[child].title), one_level
        )


def set_parent(ctx: Context, reference: str, parent: str | None) -> Experience:
    """Put a record under a job or a degree. Empty text or None takes it out."""

    def edit(experience: Experience) -> None:
        job = ctx.archive.resolve(parent) if parent and parent.strip() else None
        if job:
            check_parent(ctx.archive.summaries(), job, experience.id)
        if job != experience.parent:
            experience.parent, experience.shared_under_parent = job, False

    return ctx.archive.update(reference, edit, "set parent")


def move_projects(ctx: Context, transaction: Transaction, old: str, new: str | None) -> int:
    """Hand one job's projects to another, or to none. Returns how many there were."""
    ids = [s.id for s in ctx.archive.summaries() if s.parent == old and s.id not in (old, new)]
    for id in ids:
        project = transaction.get(id)
        project.parent = new
        project.shared_under_parent = project.shared_under_parent and new is not None
        transaction.put(project)
    return len(ids)
