"""The folder connector: a draft from a project that has no history.

Only ignore files, the README, manifests and files whose suffix several languages share are opened.
Times on disk say when a file was copied, not when the work was done, so no date is given.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from pathspec import GitIgnoreSpec

from eos_core import (
    Context,
    Draft,
    EosError,
    Experience,
    NextStep,
    NotFoundError,
    Notice,
    Source,
    os_reason,
)
from eos_git._messages import tr
from eos_git.folder.technologies import technologies
from eos_git.repository.discovery import FOREIGN_FOLDERS
from eos_git.repository.readme import describe_project
from eos_git.repository.text import LONGEST_READ, decode, read_text

_IGNORE_FILES = (".gitignore", ".ignore")
_MOST_FILES = 100_000

_Rules = list[tuple[str, GitIgnoreSpec]]


def read(source: str, options: None, ctx: Context) -> Iterator[Draft | Notice]:
    root = Path(os.path.expanduser(source)).resolve()
    if not root.is_dir():
        raise NotFoundError(tr("There is no folder {source}.", source=source))
    unreadable: list[OSError] = []
    sizes: dict[str, int] = {}
    for path, size in _files(root, unreadable):
        sizes[path] = size
        if len(sizes) > _MOST_FILES:
            raise EosError(
                tr(
                    "{source} holds more than {count} files.",
                    source=source,
                    count=f"{_MOST_FILES:,}",
                ),
                tr("Name one project's folder."),
            )
    for error in unreadable:
        yield Notice(tr("Skipped {path}: {why}.", path=error.filename, why=os_reason(error)))
    if not sizes:
        raise EosError(tr("{source} holds no files to import.", source=source))

    read_files = partial(_read, root)
    title = decode(os.fsencode(root.name)).strip() or str(root)
    experience = Experience(
        title=title,
        description=describe_project(sizes, read_files),
        technology=technologies(sizes, read_files, ctx.notify),
        source=Source(origin="project_files"),
    )
    # The first key finds it again after an edit, and the second after a move.
    keys = [_key(str(root)), _key(title, *(f"{path} {sizes[path]}" for path in sorted(sizes)))]
    yield Draft(keys, experience, whole=True)
    steps = (
        NextStep(tr("To say when"), ("set", title, "period.start", "YYYY-MM")),
        NextStep(tr("To say what you did"), ("add-item", title, "contribution", "TEXT")),
    )
    text = tr(
        "{title}: a plain folder shows neither when you worked nor what you did.", title=title
    )
    yield Notice(text, "info", steps=steps)


def _key(*parts: str) -> str:
    return "folder:" + hashlib.sha256(os.fsencode("\0".join(parts))).hexdigest()[:24]


def _files(root: Path, unreadable: list[OSError]) -> Iterator[tuple[str, int]]:
    """The path and size of each ordinary file that is neither hidden nor ignored."""
    waiting: list[tuple[str, _Rules]] = [("", [])]
    while waiting:
        prefix, rules = waiting.pop()
        try:
            with os.scandir(root / prefix) as listing:
                entries = list(listing)
            rules = [*rules, *((prefix, spec) for spec in _ignore_files(root / prefix))]
            for entry in entries:
                path = prefix + entry.name
                if entry.name.startswith(".") and path != ".github":
                    continue
                if entry.is_dir(follow_symlinks=False):
                    if entry.name not in FOREIGN_FOLDERS and not _is_ignored(f"{path}/", rules):
                        waiting.append((f"{path}/", rules))
                elif entry.is_file(follow_symlinks=False) and not _is_ignored(path, rules):
                    yield path, entry.stat().st_size
        except OSError as error:
            unreadable.append(error)


def _ignore_files(folder: Path) -> Iterator[GitIgnoreSpec]:
    present = [n for n in _IGNORE_FILES if (folder / n).is_file() and not (folder / n).is_symlink()]
    for content in _read(folder, present).values():
        valid = []
        for line in read_text(content).splitlines():
            with suppress(ValueError):  # Git passes over a malformed pattern too.
                GitIgnoreSpec.from_lines([line])
                valid.append(line)
        yield GitIgnoreSpec.from_lines(valid)


def _is_ignored(path: str, rules: _Rules) -> bool:
    """The nearest ignore file that speaks of a path decides."""
    verdicts = (spec.check_file(path[len(prefix) :]).include for prefix, spec in reversed(rules))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _read(root: Path, paths: Iterable[str]) -> dict[str, bytes]:
    contents = {}
    for path in paths:
        with suppress(OSError), open(root / path, "rb") as file:
            contents[path] = file.read(LONGEST_READ)
    return contents
