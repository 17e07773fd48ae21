"""Bring each package's `locale/zh.po` in step with the messages in its source.

New messages are added untranslated, and those that the source no longer has are removed. Name
packages, such as `eos_git`, to update only those.
"""

import ast
import functools
import json
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import polib
import typer
from typer.main import get_command

from eos_core import Command, Connector, Context, Exporter
from eos_core._plugins.descriptors import Capability
from eos_core._plugins.loader import described_options
from eos_core.cli._starting.help_page import paragraphs
from eos_core.cli._starting.root import root_command

ROOT = Path(__file__).parent.parent
PACKAGES = sorted(
    path.parent
    for pattern in ("experienceos-core", "libs/*", "plugins/*")
    for path in ROOT.glob(f"{pattern}/src/*/__init__.py")
)
HEADER = {
    "Language": "zh",
    "Content-Type": "text/plain; charset=UTF-8",
    "Plural-Forms": "nplurals=1; plural=0;",
}


class Message(NamedTuple):
    text: str
    plural: str = ""
    context: str = ""


def python_messages(source: str) -> Iterator[Message]:
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.Call):
            continue
        for keyword in node.keywords:
            if keyword.arg == "help" and isinstance(keyword.value, ast.Constant):
                yield Message(str(keyword.value.value))
        texts = [
            each.value
            for each in node.args[:2]
            if isinstance(each, ast.Constant) and isinstance(each.value, str)
        ]
        match ast.unparse(node.func) if texts else "", texts:
            case "tr" | "tr.mark", [text]:
                yield Message(text)
            case "tr.plural", [one, many]:
                yield Message(one, plural=many)
            case "tr.within", [context, text]:
                yield Message(text, context=context)


def template_messages(source: str) -> Iterator[Message]:
    """A Jinja template calls `tr` as Python does, with its texts in double quotes."""
    for call in re.findall(r'\btr(?:\.\w+)?\(\s*"[^"]*"(?:,\s*"[^"]*")?', source):
        yield from python_messages(call + ")")


def script_messages(source: str) -> Iterator[Message]:
    """The workbench's page calls `t("…")` and `tn(n, "…", "…")`, with double quotes."""
    text = r'("(?:[^"\\]|\\.)*")'
    for one in re.findall(rf"\bt\(\s*{text}", source):
        yield Message(json.loads(one))
    for one, many in re.findall(rf"\btn\(\s*[^,]+,\s*{text},\s*{text}", source):
        yield Message(json.loads(one), plural=json.loads(many))


READERS: dict[str, Callable[[str], Iterator[Message]]] = {
    ".py": python_messages,
    ".html": template_messages,
    ".js": script_messages,
}


@functools.cache
def declared_texts() -> dict[str, set[str]]:
    """By package, the summaries, options' descriptions and commands' docstrings that users see."""
    texts: dict[str, set[str]] = defaultdict(set)
    with tempfile.TemporaryDirectory() as home:
        ctx = Context(home)
        texts["eos_core"].update(_docstrings(root_command(ctx)))
        of_plugins = list(ctx.plugins.settings())
        settings = ctx.settings.declared().values()
        texts["eos_core"].update(each.summary for each in settings if each not in of_plugins)
        for each in ctx.plugins.all(Capability):
            texts[each.package].update([each.summary], (one.summary for one in each.settings))
            if isinstance(each, Connector | Exporter):
                for _, package, text in described_options(ctx.plugins.options_model(each)):
                    texts[package].add(text)
            # A command that a function makes for each run can call `tr` itself.
            if isinstance(each, Command) and isinstance(app := ctx.plugins.load(each), typer.Typer):
                texts[each.package].update(_docstrings(get_command(app)))
    return texts


def _docstrings(command: Any) -> Iterator[str]:
    yield from (text for text, _ in paragraphs(command.help))
    for each in getattr(command, "commands", {}).values():
        yield from _docstrings(each)


def messages_of(package: Path) -> set[Message]:
    declared = {Message(text) for text in declared_texts()[package.name] if text}
    return declared | {
        message
        for path in package.rglob("*")
        if path.suffix in READERS
        for message in READERS[path.suffix](path.read_text(encoding="utf-8"))
    }


def translations_of(package: Path) -> dict[Message, str]:
    path = package / "locale" / "zh.po"
    entries = polib.pofile(str(path), encoding="utf-8") if path.exists() else []
    return {
        Message(entry.msgid, entry.msgid_plural, entry.msgctxt or ""): (
            entry.msgstr_plural.get(0, "") if entry.msgid_plural else entry.msgstr
        )
        for entry in entries
    }


def write(package: Path, translations: dict[Message, str]) -> None:
    """Sorted and without line numbers, so that a change to the code changes few lines here."""
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = HEADER
    for message, chinese in sorted(translations.items()):
        entry = polib.POEntry(msgid=message.text, msgctxt=message.context or None)
        if message.plural:
            entry.msgid_plural, entry.msgstr_plural = message.plural, {0: chinese}
        else:
            entry.msgstr = chinese
        catalogue.append(entry)
    path = package / "locale" / "zh.po"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(str(catalogue).encode())


def update(package: Path) -> None:
    known = translations_of(package)
    wanted = {message: known.get(message, "") for message in messages_of(package)}
    if wanted or known:
        write(package, wanted)
    if missing := sum(not chinese for chinese in wanted.values()):
        print(f"{package.relative_to(ROOT)}/locale/zh.po: {missing} to translate")


if __name__ == "__main__":
    for each in PACKAGES:
        if each.name in sys.argv[1:] or not sys.argv[1:]:
            update(each)
