"""The page of `--help` in the user's language. Typer's own is English, and counts no width."""

import inspect
import re
from collections.abc import Callable, Iterator
from typing import Any

import typer
from typer.core import TyperGroup

from eos_core._base.messages import Catalogue, tr
from eos_core._base.text import HAN, display_width

_VERBATIM = "\b\n"  # Typer's mark on a paragraph whose lines are kept as they are.
_WIDEST_NAME = 30
# A line may break at a space or beside a Chinese character, but never parts it from its stops.
_UNBREAKABLE = re.compile(
    rf"\s*[（“]*(?:[{HAN}]|[^\s{HAN}（“，。、；：？！）”]*)[，。、；：？！）”]*"
)
_HELP_FLAG = tr.mark("Show this message and exit.")
_COMPLETION_FLAGS = (
    tr.mark("Install completion for the current shell."),
    tr.mark("Show completion for the current shell, to copy it or customize the installation."),
)


def paragraphs(text: str | None) -> Iterator[tuple[str, bool]]:
    """The messages of a command's docstring, each with whether its lines are kept."""
    for each in filter(None, inspect.cleandoc(text or "").partition("\f")[0].split("\n\n")):
        verbatim = each.startswith(_VERBATIM)
        yield each.removeprefix(_VERBATIM) if verbatim else " ".join(each.split()), verbatim


def usage_line(ctx: typer.Context) -> str:
    words = " ".join([ctx.command_path, *ctx.command.collect_usage_pieces(ctx)])
    return tr("Usage: {command}", command=words)


def help_page(ctx: typer.Context, package: str, commands: list[tuple[str, str]] | None) -> str:
    """`package` owns the command. `commands` are those under it, if it doesn't hold them itself."""
    command, width = ctx.command, ctx.make_formatter().width

    def translate(text: str) -> str:
        return tr(Catalogue(package)(text))  # Flags such as `--json` are the core's.

    blocks = [[usage_line(ctx)]]
    for text, verbatim in paragraphs(command.help):
        lines = translate(text).split("\n") if verbatim else _wrap(translate(text), width - 2)
        blocks.append([f"  {line}" for line in lines])
    if commands is None and isinstance(command, TyperGroup):
        commands = [
            (name, translate(next(paragraphs(each.help), ("",))[0]))
            for name, each in command.commands.items()
            if not each.hidden
        ]
    for heading, rows in (
        (tr("Arguments:"), list(_parameters(ctx, "argument", translate))),
        (tr("Options:"), list(_parameters(ctx, "option", translate))),
        (tr("Commands:"), commands),
    ):
        if rows:
            blocks.append([heading, *_columns(rows, width)])
    return "\n\n".join("\n".join(block) for block in blocks)


def _parameters(
    ctx: typer.Context, kind: str, translate: Callable[[str], str]
) -> Iterator[tuple[str, str]]:
    parameters: list[Any] = ctx.command.get_params(ctx)
    for each in parameters:
        if each.param_type_name == kind and (record := each.get_help_record(ctx)):
            name, english = record
            notes = english.removeprefix(each.help or "").strip()  # `[default: 50; x>=1]`
            notes = notes.replace("default: ", tr("default: "))
            notes = notes.replace("required]", tr("required") + "]")
            yield name, f"{translate(each.help or '')} {notes}".strip()


def _columns(rows: list[tuple[str, str]], width: int) -> Iterator[str]:
    indent = min(max(len(name) for name, _ in rows), _WIDEST_NAME) + 4
    for name, text in rows:
        start = f"  {name}"
        if len(start) > indent - 2:
            yield start
            start = ""
        for line in _wrap(text, width - indent):
            yield (start.ljust(indent) + line).rstrip()
            start = ""


def _wrap(text: str, width: int) -> list[str]:
    lines = [""]
    for part in _UNBREAKABLE.findall(text):
        if lines[-1] and display_width(lines[-1] + part) > width:
            lines.append(part.lstrip())
        else:
            lines[-1] += part
    return lines
