"""`eos mcp`."""

from typing import Annotated

import typer

from eos_core import Context, in_language, terminal


def mcp(
    ctx: Context,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="Mark drafts ai:NAME; else the client's name."),
    ] = None,
) -> None:
    """Serve the public view over stdio. An agent can read and propose drafts, and nothing else."""
    from eos_mcp._server import build_server

    ctx.archive.summaries()  # A broken home is an error now, not at the agent's first call.
    with in_language("en"):  # An agent gets the same words on every machine.
        build_server(ctx, name).run("stdio")


app = terminal.app(mcp)
