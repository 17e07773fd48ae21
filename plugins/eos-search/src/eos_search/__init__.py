"""Ranked search in English and Chinese."""

from collections.abc import Iterator

from eos_core import Command, SearchEngine, hookimpl


@hookimpl
def eos_search_engines() -> Iterator[SearchEngine]:
    yield SearchEngine(
        name="whoosh",
        summary="Ranked search that forgives word forms, other names and slips.",
        target="eos_search._engine:WhooshEngine",
    )


@hookimpl
def eos_commands() -> Iterator[Command]:
    yield Command(name="index", summary="Rebuild the search index.", target="eos_search._cli:app")
