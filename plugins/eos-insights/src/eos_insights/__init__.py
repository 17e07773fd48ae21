"""Statistics, a skill timeline, lint, and links from a resume to its evidence."""

from collections.abc import Iterator

from eos_core import Action, Command, hookimpl


@hookimpl
def eos_commands() -> Iterator[Command]:
    yield Command(
        name="stats",
        summary="Count records, technologies and the proof behind the claims.",
        target="eos_insights.reports.stats_cli:app",
    )
    yield Command(
        name="profile",
        summary="Show skills over time, and evidence coverage by year.",
        target="eos_insights.reports.profile_cli:app",
    )
    yield Command(
        name="lint",
        summary="Find what a sceptical reader would ask about.",
        target="eos_insights.lint.cli:app",
    )
    yield Command(
        name="suggest-links",
        summary="Suggest checked commits as evidence for a resume's bullets.",
        target="eos_insights.links.cli:app",
    )


@hookimpl
def eos_actions() -> Iterator[Action]:
    yield Action(
        name="stats",
        summary="Count records, technologies and the proof behind the claims.",
        target="eos_insights._actions:stats",
    )
    yield Action(
        name="profile",
        summary="Show skills over time, and evidence coverage by year.",
        target="eos_insights._actions:profile",
    )
    yield Action(
        name="lint",
        summary="Find what a sceptical reader would ask about.",
        target="eos_insights._actions:lint",
    )
    yield Action(
        name="suggest-links",
        summary="Suggest checked commits as evidence for a resume's bullets.",
        target="eos_insights.links.deciding:suggest",
    )
    yield Action(
        name="decide-link",
        summary="Accept or refuse one suggested link.",
        target="eos_insights.links.deciding:decide",
        options="eos_insights.links.deciding:LinkChoice",
        read_only=False,
    )
