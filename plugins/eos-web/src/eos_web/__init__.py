"""The browser workbench and a read-only REST API."""

from collections.abc import Iterator

from eos_core import Command, hookimpl


@hookimpl
def eos_commands() -> Iterator[Command]:
    yield Command(
        name="web", summary="Open the workbench in your browser.", target="eos_web._cli:web_app"
    )
    yield Command(
        name="serve",
        summary="Serve the public view as a read-only REST API.",
        target="eos_web._cli:serve_app",
    )
