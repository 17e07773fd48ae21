"""Statistics, a skill timeline and lint for an archive."""

from collections.abc import Iterator

from eos_core import Action, Command, hookimpl

_REPORTS = {
    "stats": "Count records, technologies and the proof behind the claims.",
    "profile": "Show skills over time, and evidence coverage by year.",
    "lint": "Find what a sceptical reader would ask about.",
}


@hookimpl
def eos_commands() -> Iterator[Command]:
    for name, summary in _REPORTS.items():
        yield Command(name=name, summary=summary, target=f"eos_insights._{name}_cli:app")


@hookimpl
def eos_actions() -> Iterator[Action]:
    for name, summary in _REPORTS.items():
        yield Action(name=name, summary=summary, target=f"eos_insights._actions:{name}")
