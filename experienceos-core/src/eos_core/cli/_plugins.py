"""`plugins list`."""

from typing import Any

from eos_core import terminal
from eos_core._base.errors import EosError
from eos_core._context import Context
from eos_core._plugins.descriptors import KINDS, Capability
from eos_core._plugins.loader import Origin, Plugins
from eos_core.cli._new_plugin import new
from eos_core.terminal import JsonOption, say, style


def _row(
    origin: Origin, status: str, error: str | None, capability: Capability | None = None
) -> dict[str, Any]:
    return {
        "kind": capability.kind if capability else None,
        "name": capability.name if capability else origin.name,
        "summary": capability.summary if capability else "",
        "package": origin.package,
        "version": origin.version,
        "status": status,
        "error": error,
    }


def _try(plugins: Plugins, capability: Capability) -> dict[str, Any]:
    try:
        plugins.load(capability)
        plugins.options_model(capability)
    except EosError as error:
        return _row(plugins.origin(capability), "failed", error.message, capability)
    return _row(plugins.origin(capability), "ok", None, capability)


def list_(ctx: Context, as_json: JsonOption = False) -> None:
    """Load every capability, and show its package and what failed."""
    plugins = ctx.plugins
    rows = [
        _try(plugins, each)
        for kind in KINDS
        for each in sorted(plugins.all(kind), key=lambda c: c.name)
    ]
    rows += [_row(failure.origin, "failed", failure.reason) for failure in plugins.failures]
    rows += [
        _row(origin, "disabled", "turned off by plugins.disabled") for origin in plugins.disabled
    ]
    plugins.failures = []  # They are this command's result, and need no second mention.
    if as_json:
        terminal.print_json(rows)
        return
    columns = ("kind", "name", "package", "version", "summary")
    working = [[row[column] for column in columns] for row in rows if row["status"] == "ok"]
    terminal.table([column.upper() for column in columns], working)
    for row in rows:
        if row["status"] != "ok":
            label = style(f"{row['status']}: ", "red" if row["status"] == "failed" else "yellow")
            say(label, f"{row['package']} {row['version']}: {row['error']}")


plugins_app = terminal.app(list_=list_, new=new)
