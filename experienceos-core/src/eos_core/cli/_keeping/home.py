"""`init`, `path` and `config`."""

import json
from typing import Annotated, Any

import typer

from eos_core import terminal
from eos_core._base.errors import EosError, UsageError
from eos_core._base.events import NextStep
from eos_core._base.files import make_folder, write_atomically
from eos_core._base.messages import tr
from eos_core._cases.configuring import change_setting
from eos_core._context import Context
from eos_core._plugins.descriptors import StorageBackend
from eos_core.terminal import JsonOption, note, say, style

_FIRST_CONFIG = """\
# ExperienceOS settings. `eos config list` shows them all.
# Never put a secret here, only the name of the variable that holds it.
"""
KeyArgument = Annotated[str, typer.Argument(metavar="KEY", help="Such as profile.name.")]


def init(ctx: Context) -> None:
    """Create the home folder. Any first write does too, so this is optional."""
    with ctx.archive.locked():
        make_folder(ctx.folders.experiences)
        if not ctx.folders.config.exists():
            write_atomically(ctx.folders.config, _FIRST_CONFIG.encode())
    say(tr("Your archive is in {home}", home=ctx.folders.home))
    note(
        str(
            NextStep(
                tr("To name yourself"),
                (
                    "config",
                    "set",
                    "profile.name",
                    "NAME",
                ),
            )
        )
    )
    note(
        str(
            NextStep(
                tr("To import a repository"),
                (
                    "import",
                    "FOLDER",
                ),
            )
        )
    )


def path(
    ctx: Context, reference: Annotated[str | None, typer.Argument(metavar="ID")] = None
) -> None:
    say(
        ctx.archive.stored(ctx.archive.resolve(reference)).where
        if reference
        else str(ctx.folders.home)
    )


def _as_text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}={item}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(value)
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def list_(ctx: Context, as_json: JsonOption = False) -> None:
    """Show every setting and its value."""
    ctx.settings.document()
    values, declared = {}, dict(sorted(ctx.settings.declared().items()))
    for key in declared:
        try:
            values[key] = ctx.settings.get(key)
        except EosError as error:
            ctx.notify(error.message)
    if as_json:
        terminal.print_json(values)
    else:
        rows = [
            [
                key,
                _as_text(values.get(key, tr("(bad value)"))),
                style(ctx.plugins.summary_of(s), "dim"),
            ]
            for key, s in declared.items()
        ]
        terminal.table([tr("KEY"), tr("VALUE"), tr("MEANING")], rows)


def get(ctx: Context, key: KeyArgument, as_json: JsonOption = False) -> None:
    """Print one setting."""
    value = ctx.settings.get(key)
    terminal.print_json(value) if as_json else say(_as_text(value))


def set_(
    ctx: Context,
    key: KeyArgument,
    values: Annotated[
        list[str],
        typer.Argument(
            metavar="VALUE", help="A list is a, b; a table is host=forge. Empty text resets it."
        ),
    ],
) -> None:
    """Check a value and write it."""
    setting = ctx.settings.declared().get(key)
    stores = [backend.name for backend in ctx.plugins.all(StorageBackend)]
    if key == "storage.backend" and " ".join(values).lower() not in ("", *stores):
        raise UsageError(
            tr("{key} must name an installed store: {stores}.", key=key, stores=", ".join(stores))
        )
    several = setting is not None and setting.kind in ("list", "table")
    ctx.settings.skip_bad_lines()
    change_setting(ctx, key, values if several and len(values) > 1 else " ".join(values))
    ctx.settings.skip_bad_lines(ctx.notify)
    say(f"{key} = {_as_text(ctx.settings.get(key))}")


init_app = terminal.app(init)
path_app = terminal.app(path)
config_app = terminal.app(list_=list_, get=get, set_=set_)
