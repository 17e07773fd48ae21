"""The sources that were imported on this machine, one file for each in `state/sources/`.

The files are written in the import's own operation, so undoing an import forgets its source.
"""

import contextlib
import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from eos_core._base.errors import NotFoundError
from eos_core._base.events import NextStep
from eos_core._base.ids import digest
from eos_core._base.messages import tr
from eos_core._context import Context
from eos_core._plugins.descriptors import Connector

if TYPE_CHECKING:
    from eos_core._archive.transaction import Transaction


@dataclass(frozen=True)
class RememberedSource:
    """A source that `update` goes through, and how it was imported."""

    connector: str
    source: str
    """As the connector gets it. A path is absolute."""
    options: Mapping[str, Any] = field(default_factory=dict)
    flags: Mapping[str, str] = field(default_factory=dict)
    """The `type`, `organization` and `parent` of its new records."""
    private: bool = False
    """Its new records start private even where the source says that they are public."""
    forgotten: bool = False

    @property
    def is_path(self) -> bool:
        """Whether it is a file or a folder."""
        return os.path.isabs(self.source)

    @property
    def name(self) -> str:
        """What the user calls it: a path, or such as `github:USER`."""
        named = self.is_path or "://" in self.source
        return self.source if named else f"{self.connector}:{self.source}"

    @property
    def file(self) -> str:
        """Its note in the home. One folder with two sets of options is two sources."""
        options = json.dumps(self.options, sort_keys=True)
        return f"state/sources/{digest(self.connector, self.source, options)}.json"


def absolute(source: str) -> str:
    """A path as it reads from any working folder. Any other source stays as it is."""
    path = os.path.expanduser(source)
    return os.path.abspath(path) if source and os.path.exists(path) else source


def option_words(options: Mapping[str, Any]) -> Iterator[str]:
    """Options as they are typed on the command line."""
    for name, values in options.items():
        flag = name.replace("_", "-")
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, bool):
                yield f"--{flag}" if value else f"--no-{flag}"
            else:
                yield from (f"--{flag}", str(value))


def _read(path: Path) -> RememberedSource | None:
    """A damaged note reads as absent, and the next import writes it again."""
    with contextlib.suppress(OSError, ValueError, TypeError):
        note = RememberedSource(**json.loads(path.read_bytes()))
        return replace(
            note, source=str(note.source), options=dict(note.options), flags=dict(note.flags)
        )
    return None


def remember(transaction: "Transaction", source: RememberedSource) -> None:
    transaction.put_file(source.file, (json.dumps(asdict(source), indent=2) + "\n").encode())


def renewed(ctx: Context, source: RememberedSource, public: bool) -> RememberedSource | None:
    """The note to write after an import, or None if it stands. Flags that were left out stay."""
    old = _read(ctx.folders.home / source.file)
    if old and not old.forgotten:
        private = source.private or (old.private and not public)
        source = replace(source, flags={**old.flags, **source.flags}, private=private)
    return None if source == old else source


def remembered_sources(ctx: Context) -> list[RememberedSource]:
    """Every source that was imported on this machine, and has not been forgotten."""
    notes = list(filter(None, map(_read, (ctx.folders.state / "sources").glob("*.json"))))
    forgotten = [note for note in notes if note.forgotten]
    sources = {note.file: note for note in notes if not note.forgotten}
    for known, _ in noted_by_connectors(ctx):
        if not any(_holds(note, known) for note in forgotten):
            sources.setdefault(known.file, known)
    return sorted(sources.values(), key=lambda each: (each.name, each.file))


def noted_by_connectors(ctx: Context) -> Iterator[tuple[RememberedSource, list[str]]]:
    """The sources that connectors noted themselves, each with the ids of its records."""
    for connector in ctx.plugins.all(Connector):
        try:
            if connector.known:
                for source, options, ids in ctx.plugins._import(connector, connector.known)(ctx):
                    yield RememberedSource(connector.name, str(source), options), ids
        except Exception as error:
            failed = tr("The connector {name!r} failed: {why}", name=connector.name, why=error)
            ctx.notify(failed)


def _holds(outer: RememberedSource, inner: RememberedSource) -> bool:
    inside = outer.is_path and Path(inner.source).is_relative_to(outer.source)
    return outer.connector == inner.connector and (inside or outer.source == inner.source)


def forget_source(ctx: Context, name: str) -> list[RememberedSource]:
    """Leave a source out of updates, until it is imported again. Its records stay."""
    names = {name, os.path.abspath(os.path.expanduser(name))} if name else set()
    sources = [each for each in remembered_sources(ctx) if each.name in names]
    if not sources:
        step = NextStep(tr("To see them"), ("update", "--list"))
        raise NotFoundError(tr("No remembered source is called {name}.", name=name), None, [step])
    with ctx.archive.change("forget source") as transaction:
        for source in sources:
            remember(transaction, replace(source, forgotten=True))
    return sources
