"""For commands: arguments, output and questions that behave the same in every plugin.

Results go to stdout and everything else to stderr. Text is never read as markup, and control
characters in it are made harmless.
"""

import functools
import inspect
import json
import os
import sys
from collections.abc import Callable, Sequence
from typing import Annotated, Any, TextIO

import typer

from eos_core._base.errors import UsageError
from eos_core._base.messages import tr
from eos_core._base.progress_line import progress_line
from eos_core._base.text import count, display_width, printable
from eos_core._base.ticks import read_ticks
from eos_core._context import Context
from eos_core._model.summary import Filters

__all__ = [
    "IncludeOption",
    "JsonOption",
    "app",
    "ask",
    "command",
    "confirm",
    "count",
    "interactive",
    "note",
    "pad",
    "print_json",
    "say",
    "style",
    "table",
    "tick",
]

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
"""The annotation of a `--json` flag."""
IncludeOption = Annotated[
    list[str] | None,
    typer.Option(metavar="WHAT", help="Widen the public view: private, reflections, or both."),
]
"""The annotation of an `--include` flag, for `Context.public_view`."""

_FILTERS = {
    "type": (list[str] | None, "TYPE", tr.mark("Only this type, such as work or open_source.")),
    "status": (list[str] | None, "STATUS", tr.mark("Only this status: draft, active or archived.")),
    "tag": (list[str] | None, "TAG", tr.mark("Only records with this tag.")),
    "tech": (list[str] | None, "NAME", tr.mark("Only records with this technology.")),
    "since": (str | None, "DATE", tr.mark("Only work on or after this date.")),
    "until": (str | None, "DATE", tr.mark("Only work on or before this date.")),
}
_NARROWEST = 8
_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "cyan": 36}
_PROOF_STYLES = {"verified": "green", "linked": "cyan", "self-reported": "dim"}


def command(function: Callable[..., None]) -> Callable[..., None]:
    """Prepare a function for Typer.

    A parameter annotated `Context` gets the context, and one annotated `Filters` becomes the six
    usual flags.
    """
    own = inspect.signature(function, eval_str=True).parameters.values()
    injected = {p.name: p.annotation for p in own if p.annotation in (Context, Filters)}
    keyword = functools.partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY)
    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in own if p.name not in injected]
    parameters.append(keyword("typer_context", annotation=typer.Context))
    if Filters in injected.values():
        for name, (kind, metavar, help) in _FILTERS.items():
            option = typer.Option(f"--{name}", metavar=metavar, help=help)
            parameters.append(keyword(name, default=None, annotation=Annotated[kind, option]))

    @functools.wraps(function)
    def run(typer_context: typer.Context, **values: Any) -> None:
        for name, kind in injected.items():
            if kind is Filters:
                values[name] = Filters.parse(**{key: values.pop(key) for key in _FILTERS})
            else:
                values[name] = typer_context.obj
        function(**values)

    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def app(
    function: Callable[..., None] | None = None, /, **subcommands: Callable[..., None]
) -> typer.Typer:
    """The Typer app of one command, or of a group of named ones. Each goes through `command`."""
    result = typer.Typer(add_completion=False, rich_markup_mode=None, no_args_is_help=not function)
    if function:
        result.command()(command(function))
    else:
        result.callback()(lambda: None)
    for name, subcommand in subcommands.items():
        result.command(name.rstrip("_").replace("_", "-"))(command(subcommand))
    return result


class _Styled(str):
    """Text with the name of a style. Only `style` makes one, so users' text never has any."""

    name: str


def style(text: str, name: str) -> str:
    """Mark text for `say`, `note` or `table`: a colour, `bold`, `dim`, or a proof level."""
    styled = _Styled(text)
    styled.name = _PROOF_STYLES.get(name, name)
    return styled


def _render(part: str, stream: TextIO, text: str | None = None) -> str:
    text = printable(part if text is None else text)
    code = _STYLES.get(part.name) if isinstance(part, _Styled) else None
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not stream.isatty()
    return f"\x1b[{code}m{text}\x1b[0m" if code and text and not plain else text


def say(*parts: str) -> None:
    """Print one line of the result."""
    progress_line.wipe()
    sys.stdout.write("".join(_render(part, sys.stdout) for part in parts) + "\n")


def note(*parts: str) -> None:
    """Print one line that is not part of the result."""
    sys.stdout.flush()
    progress_line.wipe()
    sys.stderr.write("".join(_render(part, sys.stderr) for part in parts) + "\n")
    sys.stderr.flush()


def print_json(value: Any) -> None:
    """Print the result as JSON."""
    text = json.dumps(value, ensure_ascii=False, indent=2)
    if printable(text) != text:
        text = json.dumps(value, indent=2).replace("\x7f", "\\u007f")
    progress_line.wipe()
    sys.stdout.write(text + "\n")


def pad(text: str, width: int) -> str:
    """Fill text out with spaces to a number of columns. A Chinese character takes two."""
    return text + " " * (width - display_width(text))


def _fit(text: str, width: int) -> str:
    if display_width(text) <= width:
        return text
    text = text[:width]
    while display_width(text) >= width:
        text = text[:-1]
    return text + "…"


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print aligned columns. On a terminal the widest are cut to fit; in a pipe nothing is cut.

    Rich would do this too, but importing it costs more than the rest of `eos list`.
    """
    lines = [[style(name, "bold") for name in header], *rows] if header else list(rows)
    texts = [[" ".join(printable(cell).split()) for cell in line] for line in lines]
    widths = [max(map(display_width, column)) for column in zip(*texts, strict=True)]
    if widths and sys.stdout.isatty():
        room = typer.get_terminal_size().columns - 2 * len(widths)
        widths = [min(width, max(room, _NARROWEST)) for width in widths]
        while sum(widths) > room and max(widths) > _NARROWEST:
            widths[widths.index(max(widths))] -= 1
        texts = [list(map(_fit, line, widths)) for line in texts]
    progress_line.wipe()
    for line, cells in zip(lines, texts, strict=True):
        padded = (
            _render(part, sys.stdout, text) + " " * (min(width, 100) - display_width(text))
            for part, text, width in zip(line, cells, widths, strict=True)
        )
        sys.stdout.write("  ".join(padded).rstrip() + "\n")


def interactive() -> bool:
    """Whether a person is there to answer questions."""
    return sys.stdin is not None and sys.stdin.isatty()


def ask(question: str, default: str = "") -> str:
    """Ask for a line of text. With no terminal this is an error, so nothing ever hangs."""
    if not interactive():
        raise UsageError(tr("There is no terminal to ask on: {question}", question=question))
    sys.stdout.flush()
    progress_line.wipe()
    asked = f"{question} [{default}]" if default else question
    sys.stderr.write(printable(tr("{question}: ", question=asked)))
    sys.stderr.flush()
    if not (answer := sys.stdin.readline()):
        raise typer.Abort
    return answer.strip() or default


def confirm(question: str, default: bool = False) -> bool:
    """Ask for a yes or a no."""
    while True:
        answer = ask(f"{question} ({'Y/n' if default else 'y/N'})").lower()
        if answer in ("", "y", "yes", "是", "n", "no", "否"):
            return answer in ("y", "yes", "是") if answer else default


def tick(question: str, labels: Sequence[str]) -> list[int]:
    """Show a numbered list, and return the positions of the items that the user ticks."""
    note(style(question, "bold"))
    for number, label in enumerate(labels, 1):
        note(style(f"{number:>4}", "cyan"), "  ", label)
    while True:
        answer = ask(tr("Type their numbers (such as 1 3-5) or all; Enter for none"))
        if (ticked := read_ticks(answer, len(labels))) is not None:
            return ticked
