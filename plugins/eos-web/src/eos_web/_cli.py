"""`web` and `serve`. The web framework is imported only when one of them runs."""

import re
import threading
from typing import Annotated

import typer

from eos_core import Context, Notice, UsageError, in_language, terminal
from eos_web._messages import tr

Port = Annotated[
    int, typer.Option("--port", min=0, max=65535, metavar="PORT", help="0 takes any free port.")
]


def web(
    ctx: Context,
    port: Port = 8765,
    no_open: Annotated[bool, typer.Option("--no-open", help="Don't start a browser.")] = False,
) -> None:
    """Open the workbench: import, review, edit, verify and export in your browser."""
    import webbrowser

    from eos_web._guards import Keys
    from eos_web._serving import address_of, listen, run
    from eos_web._workbench.app import create_workbench

    with listen(port, "web") as listener:
        keys, address = Keys(), address_of(listener)
        app = create_workbench(_without_progress(ctx), keys)
        terminal.say(f"{address}/?token={keys.token}")
        terminal.note(tr("That link opens the workbench, so keep it to yourself. Ctrl-C stops it."))
        if not no_open:
            # Some browsers return only when they are closed.
            link = f"{address}/enter?ticket={keys.issue_ticket()}"
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        run(app, listener)


def serve(
    ctx: Context,
    port: Port = 8420,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGIN", help="Let pages of this origin read the API. Repeatable."),
    ] = None,
) -> None:
    """Serve the public view as a read-only REST API, to this machine only."""
    from eos_web._api import create_api
    from eos_web._serving import address_of, listen, run

    origins = [_origin(text) for text in allow_origin or ()]
    with listen(port, "serve") as listener:
        app, address = create_api(_without_progress(ctx), origins), address_of(listener)
        terminal.say(address)
        terminal.note(
            tr("The API is described at {address}/openapi.json. Ctrl-C stops it.", address=address)
        )
        with in_language("en"):  # Programs get the same answers wherever the server was started.
            run(app, listener)


def _without_progress(ctx: Context) -> Context:
    """Warnings still reach the terminal, but the progress of every request would bury the link."""
    return ctx.child(
        on_event=lambda event: ctx.notify(event) if isinstance(event, Notice) else None
    )


def _origin(text: str) -> str:
    origin = text.strip().removesuffix("/").lower()
    if not re.fullmatch(r"https?://[^\s/?#@*]+", origin):
        raise UsageError(
            tr("{text!r} is not an origin.", text=text), tr("Write it as http://localhost:3000.")
        )
    return origin


web_app = terminal.app(web)
serve_app = terminal.app(serve)
