"""Typer's complaints about a command line, in the user's language.

Typer has no catalogue and gives most complaints only as English sentences, so each is known by
its wording. One that is not listed here is shown as Typer wrote it.
"""

import re

import typer

from eos_core._base.messages import tr
from eos_core.cli._starting.help_page import usage_line
from eos_core.terminal import note

# `{why}` is itself a complaint. The first sentence that fits is taken.
_COMPLAINTS = (
    tr.mark("Missing argument {name}."),
    tr.mark("Missing option {name}."),
    tr.mark("Missing command."),
    tr.mark("No such option: {name} (Possible options: {others})"),
    tr.mark("No such option: {name}"),
    tr.mark("No such command {name}. Did you mean {others}?"),
    tr.mark("No such command {name}."),
    tr.mark("Option {name} requires an argument."),
    tr.mark("Option {name} does not take a value."),
    tr.mark("Got unexpected extra argument(s) ({words})"),
    tr.mark("Invalid value for {name}: {why}"),
    tr.mark("{value} is not a valid int."),
    tr.mark("{value} is not a valid int range."),
    tr.mark("{value} is not a valid float."),
    tr.mark("{value} is not in the range {range}."),
    tr.mark("{value} is not one of {choices}."),
    tr.mark("Path {path} is not readable."),
)


def show_misuse(error: typer.TyperException) -> None:
    ctx = getattr(error, "ctx", None)
    if ctx and error.message == ctx.get_help():  # A group was given no command.
        note(error.message)
        return
    if ctx:
        note(usage_line(ctx))
        note(tr("Try '{command} -h' for help.", command=ctx.command_path), "\n")
    note(tr("Error: {why}", why=_translated(error.format_message())))


def _translated(complaint: str) -> str:
    for sentence in _COMPLAINTS:
        pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+?)", re.escape(sentence))
        if found := re.fullmatch(pattern, complaint, re.DOTALL):
            values = found.groupdict()
            if "why" in values:
                values["why"] = _translated(values["why"])
            return tr(sentence, **values)
    return complaint
