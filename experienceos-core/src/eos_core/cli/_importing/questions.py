"""What an import asks in a terminal: who the user is, and which of the work is public."""

from collections import Counter

from eos_core import terminal
from eos_core._base.events import NextStep, Notice
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._cases.imports.candidates import answer_candidates, open_candidates
from eos_core._cases.imports.planning import ImportPlan
from eos_core._context import Context
from eos_core._model.identities import split_identity
from eos_core.cli._common.reporter import show_notice


def ask_who(ctx: Context, plan: ImportPlan) -> bool:
    """Returns whether the profile has new identities, so that the sources must be read again."""
    if not (candidates := open_candidates(ctx, plan.notices)):
        return False
    ticked = terminal.tick(tr("Which of these authors are you?"), list(candidates.values()))
    mine = [identity for at, identity in enumerate(candidates) if at in ticked]
    answer_candidates(ctx, candidates, mine)
    return bool(mine)


def ask_what_is_public(plan: ImportPlan) -> list[int]:
    """Returns the positions of the items that the user ticked."""
    undecided = [at for at, item in enumerate(plan.items) if item.undecided]
    if not undecided:
        return []
    records = (plan.items[at].experience for at in undecided)
    labels = [one_line(f"{each.title}  {each.source.ref or ''}", 100) for each in records]
    question = tr("Which of these are public? The others stay out of exports until you say so.")
    return [undecided[at] for at in terminal.tick(question, labels)]


def offer_settings(ctx: Context, plan: ImportPlan, may_ask: bool) -> None:
    """A source may suggest the profile. It is set only on a yes to that very question."""
    suggested = _name_in_commits(plan)
    for notice in (notice for notice in plan.notices if notice.settings):
        show_notice(notice)
        suggested.update(notice.settings)
    for key, value in suggested.items():
        if not key.startswith("profile.") or not value or ctx.settings.raw(key):
            continue
        if not may_ask:
            step = NextStep(tr("To use it"), ("config", "set", key, value))
            show_notice(Notice(tr("{key} is not set.", key=key), "info", steps=(step,)))
        elif terminal.confirm(tr("Set {key} to {value!r}?", key=key, value=value), default=True):
            ctx.settings.set(key, value)


def _name_in_commits(plan: ImportPlan) -> dict[str, str]:
    entries = (e for item in plan.items if item.outcome == "new" for e in item.experience.imports)
    authors = (split_identity(identity) for entry in entries for identity in entry.identities)
    names = Counter(name for name, address in authors if name and address)
    return {"profile.name": names.most_common(1)[0][0]} if names else {}
