"""The words under which private work may be shown."""

from eos_core._base.errors import UsageError
from eos_core._base.events import NextStep
from eos_core._base.messages import tr
from eos_core._model.experience import Experience
from eos_core.edits._claims import find_claim
from eos_core.edits._fields import required


def require_private(experience: Experience) -> None:
    if experience.visibility != "private":
        hide = ("set", experience.id, "visibility", "private")
        raise UsageError(
            tr("{title!r} is public, so readers get its own words.", title=experience.title),
            steps=[NextStep(tr("To make it private first"), hide)],
        )


def share(experience: Experience, text: str, *, claim: str | None = None) -> None:
    """Give a private record its public title, or one of its claims its public wording."""
    require_private(experience)
    text = required(text, tr("The public wording cannot be empty."))
    (experience if claim is None else find_claim(experience, claim)[1]).shared_as = text


def withdraw(experience: Experience, *, claim: str | None = None) -> None:
    """Stop sharing one claim, or the whole record. Its claims keep their wording for next time."""
    if claim is None:
        experience.shared_as, experience.shared_under_parent = "", False
    else:
        find_claim(experience, claim)[1].shared_as = ""


def share_under_parent(experience: Experience, under: bool = True) -> None:
    """Let a shared project stand under its job in the public view, or with False stop that."""
    if under and not experience.parent:
        raise UsageError(
            tr("{title!r} belongs to no job.", title=experience.title),
            steps=[NextStep(tr("To name its job"), ("set", experience.id, "parent", "JOB"))],
        )
    experience.shared_under_parent = under
