"""Ranked search in English and Chinese."""

from collections.abc import Iterator

from eos_core import Action, Command, SearchEngine, hookimpl


@hookimpl
def eos_search_engines() -> Iterator[SearchEngine]:
    yield SearchEngine(
        name="whoosh",
        summary="Ranked search that forgives word forms, other names and slips.",
        target="eos_search._engine:WhooshEngine",
    )


@hookimpl
def eos_commands() -> Iterator[Command]:
    yield Command(
        name="index", summary="Rebuild the search index.", target="eos_search.index.command:app"
    )
    yield Command(
        name="match",
        summary="Hold a job posting's requirements against your work.",
        target="eos_search.posting.command:app",
    )


@hookimpl
def eos_actions() -> Iterator[Action]:
    yield Action(
        name="retrieve",
        summary="Find the pieces of work that answer a question.",
        target="eos_search._retrieve_action:run",
        options="eos_search._retrieve_action:Question",
    )
    yield Action(
        name="match",
        summary="List a job posting's requirements, with the work that shows each.",
        target="eos_search.posting.action:run",
        options="eos_search.posting.action:Posting",
    )
