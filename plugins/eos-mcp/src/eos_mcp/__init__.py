"""An MCP server over the public view of an archive."""

from collections.abc import Iterator

from eos_core import Command, hookimpl


@hookimpl
def eos_commands() -> Iterator[Command]:
    yield Command(
        name="mcp",
        summary="Serve the public view to a coding agent, over stdio.",
        target="eos_mcp._command:app",
    )
