"""`plugins list`."""

from typing import Any

from eos_core import terminal
from eos_core._base.errors import EosError
from eos_core._base.messages import tr
from eos_core._context import Context
from eos_core._plugins.descriptors import KINDS, Capability, kind_name
from eos_core._plugins.loader import Origin, Plugins
from eos_core.cli._keeping.new_plugin import new
from eos_core.terminal import JsonOption, say, style


def _row(
    origin: Origin, status: str, error: str | None, capability: Capability | None = None
) -> dict[str, Any]:
    return {
        "kind": capability.kind if capability else None,
        "name": capability.name if capability else origin.name,
        "summary": "",
        "package": origin.package,
        "version": origin.version,
        "status": status,
        "error": error,
    }


def _try(plugins: Plugins, capability: Capability) -> dict[str, Any]:
    summary = {"summary": plugins.summary_of(capability)}
    try:
        plugins.load(capability)
        plugins.options_model(capability)
    except EosError as error:
        return _row(plugins.origin(capability), "failed", error.message, capability) | summary
    return _row(plugins.origin(capability), "ok", None, capability) | summary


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
        _row(origin, "disabled", tr("turned off by plugins.disabled"))
        for origin in plugins.disabled
    ]
    plugins.failures = []  # They are this command's result, and need no second mention.
    if as_json:
        terminal.print_json(rows)
        return
    working = [
        [kind_name(row["kind"]), row["name"], row["package"], row["version"], row["summary"]]
        for row in rows
        if row["status"] == "ok"
    ]
    terminal.table([tr("KIND"), tr("NAME"), tr("PACKAGE"), tr("VERSION"), tr("SUMMARY")], working)
    for row in rows:
        if row["status"] != "ok":
            label = (
                style(tr("failed: "), "red")
                if row["status"] == "failed"
                else style(tr("disabled: "), "yellow")
            )
            say(label, f"{row['package']} {row['version']}: {row['error']}")


plugins_app = terminal.app(list_=list_, new=new)
