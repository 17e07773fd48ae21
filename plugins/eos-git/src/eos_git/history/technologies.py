"""Find the months in which the user's own changes touched each technology.

A language or a tool counts when they changed one of its files. A package counts when they added
it to a manifest, or changed a file that imported it then. A framework also counts when they changed
any code below a manifest that listed it then.
"""

import heapq
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from eos_git.history.packages import FRAMEWORKS, TOOLS, short_name, technology_of, tool_of
from eos_git.repository.changes import Diff
from eos_git.repository.commits import Change, Commit
from eos_git.repository.file_kinds import is_beside_the_product, is_test_data, says_generated
from eos_git.repository.imports import holds_sql, imported_packages
from eos_git.repository.languages import language, shares_its_suffix
from eos_git.repository.manifests import manifest_at
from eos_git.repository.text import read_text
from eos_git.repository.tree import Tree, read_objects

_MOST = 16
# Of the files that the user worked on most, this many are opened. The rest count by their names.
_OPENED_FILES, _OPENED_MANIFESTS = 3000, 200
# One stray script doesn't make a language part of the work.
_SMALLEST_SHARE = 0.01
MOST_LINES = 400
"""Past this, more lines in one change to one file say no more about its author."""

_Seen = TypeVar("_Seen")
_Months = dict[str, set[str]]


class _Source(NamedTuple):
    """What one version of a source file shows."""

    language: str | None = None
    imports: frozenset[str] = frozenset()
    has_sql: bool = False


class Technologies:
    """Takes note of the user's changes, and then reads the versions that they left."""

    def __init__(self, folder: Path, tree: Tree) -> None:
        self._folder, self._tree = folder, tree
        self._lines: Counter[str] = Counter()
        # For each file and month, the last version; and for each month, the last commit.
        self._versions: dict[str, dict[str, str]] = defaultdict(dict)
        self._commits: dict[str, str] = {}
        # For each manifest, the month of each change, with the versions before and after it.
        self._edits: dict[str, list[tuple[str, str, str]]] = defaultdict(list)

    def note(self, commit: Commit, written: Iterable[Change], diff: Diff) -> None:
        """`written` are the changes of `diff` that the user wrote. Give the oldest first."""
        month = commit.date[:7]
        self._commits[month] = commit.sha
        for path, added, _ in written:
            before, after = diff.versions.get(path, ("", ""))
            if added:
                self._lines[path] += min(added, MOST_LINES)
                self._versions[path][month] = after
            if manifest_at(path):
                self._edits[path].append((month, before, after))

    def months(self) -> dict[str, list[str]]:
        """The main technologies, in the order of `ranked`, each with its months."""
        paths = [path for path in self._versions if not is_test_data(path)]
        sources = self._read_sources(paths)
        months: _Months = defaultdict(set)
        lines: Counter[str] = Counter()
        imported: _Months = defaultdict(set)
        for path in paths:
            versions = self._versions[path]
            shown = sources.get(path) or [_Source(language(path))] * len(versions)
            if tool := tool_of(path):
                months[tool].update(versions)
            if name := shown[-1].language:
                lines[name] += self._lines[path]
                months[name].update(versions)
            for month, source in zip(versions, shown, strict=True):
                for package in source.imports:
                    imported[package].add(month)
                if source.has_sql:
                    imported["SQL"].add(month)
        used: _Months = defaultdict(set)
        declared = self._add_declared(used)
        self._add_imported(used, imported, declared)
        for name, dates in used.items():
            months[name] |= dates
        by_use = sorted(used, key=lambda name: (-len(months[name]), name))
        names = ranked(lines, by_use, sorted(TOOLS.intersection(months)))
        return {name: sorted(months[name]) for name in names}

    def _read_sources(self, paths: Iterable[str]) -> dict[str, list[_Source]]:
        code = (path for path in paths if language(path) or shares_its_suffix(path))
        opened = heapq.nlargest(_OPENED_FILES, code, key=self._lines.__getitem__)
        series = {path: list(self._versions[path].values()) for path in opened}
        return self._trace(series, _source)

    def _add_imported(self, used: _Months, imported: _Months, declared: set[str]) -> None:
        if sql := imported.pop("SQL", None):
            used["SQL"] |= sql
        paths = {*self._versions, *self._tree.sizes} if imported else ()
        modules = {part.partition(".")[0].lower() for path in paths for part in path.split("/")}
        modules -= sys.stdlib_module_names
        for package, dates in imported.items():
            name = technology_of(package)
            # The project's own `spark.py` is not Spark, unless a manifest says that it uses that.
            if name and (name in declared or short_name(package).lower() not in modules):
                used[name] |= dates

    def _add_declared(self, used: _Months) -> set[str]:
        """Note what manifests show the user to have used, and return all that they list."""
        declared: set[str] = set()
        edits = {
            path: each for path, each in self._edits.items() if not is_beside_the_product(path)
        }
        series = {path: [v for _, *both in each for v in both] for path, each in edits.items()}
        added: _Months = defaultdict(set)
        had: _Months = defaultdict(set)
        for path, listed in self._trace(series, listed_technologies).items():
            declared.update(*listed)
            for (month, *_), old, new in zip(edits[path], listed[::2], listed[1::2], strict=True):
                added[month] |= new - old
                had[month] |= old - new
        for month in added:
            # A package that moved from one manifest to another was not taken up then.
            for name in added[month] - had[month]:
                used[name].add(month)
        below = self._months_below_manifests()
        series = {
            path: [self._tree.name_in(self._commits[month], path) for month in dates]
            for path, dates in below.items()
        }
        for path, listed in self._trace(series, listed_technologies).items():
            declared.update(*listed)
            for month, names in zip(below[path], listed, strict=True):
                for name in names & FRAMEWORKS:
                    used[name].add(month)
        return declared

    def _months_below_manifests(self) -> dict[str, list[str]]:
        """For each manifest, when the user changed code for which it is the nearest."""
        nearest: dict[tuple[str, str | None], list[str]] = defaultdict(list)
        for path in dict.fromkeys([*self._tree.sizes, *self._edits]):
            # The packages of an example or of the documentation's site aren't the project's.
            if (manifest := manifest_at(path)) and not is_beside_the_product(path):
                for name in manifest.languages:
                    nearest[path.rpartition("/")[0], name].append(path)
        months: _Months = defaultdict(set)
        for path, versions in self._versions.items():
            folder, written_in = path, language(path)
            while written_in and folder:
                folder = folder.rpartition("/")[0]
                if manifests := nearest.get((folder, written_in)):
                    for each in manifests:
                        months[each].update(versions)
                    break
        busiest = heapq.nlargest(_OPENED_MANIFESTS, months, key=lambda path: len(months[path]))
        return {path: sorted(months[path]) for path in busiest}

    def _trace(
        self, series: Mapping[str, Sequence[str]], read: Callable[[str, bytes], _Seen]
    ) -> dict[str, list[_Seen]]:
        """What `read` sees in each version of each file, found by bisection.

        Reading every version would take as long as the rest of the import, so two versions that
        show the same are taken to speak for those between them.
        """
        seen: dict[tuple[str, str], _Seen] = {}
        traced: dict[str, dict[int, _Seen]] = {path: {} for path in series}
        spans = [(path, 0, len(versions) - 1) for path, versions in series.items()]
        while spans:
            ends = dict.fromkeys((p, series[p][at]) for p, *both in spans for at in both)
            unread = [end for end in ends if end not in seen]
            contents = read_objects(self._folder, [version for _, version in unread])
            for end, content in zip(unread, contents, strict=True):
                seen[end] = read(end[0], content or b"")
            halves = []
            for path, first, last in spans:
                early, late = seen[path, series[path][first]], seen[path, series[path][last]]
                # A file that was deleted ends as empty as it began, whatever it held between.
                if (early == late and series[path][last]) or last - first <= 1:
                    traced[path].update(dict.fromkeys(range(first, last), early))
                    traced[path][last] = late
                else:
                    middle = (first + last) // 2
                    halves += [(path, first, middle), (path, middle, last)]
            spans = halves
        return {path: [each[at] for at in range(len(each))] for path, each in traced.items()}


def _source(path: str, content: bytes) -> _Source:
    if says_generated(content):
        return _Source()
    # Only ASCII keywords are looked for, which read the same in any code page.
    text = content.decode("latin-1")
    name = language(path, text)
    if not name:
        return _Source()
    known = frozenset(filter(technology_of, imported_packages(name, text)))
    return _Source(name, known, holds_sql(name, text))


def listed_technologies(path: str, content: bytes) -> frozenset[str]:
    """The well-known packages in a manifest. A malformed one, as some versions are, lists none."""
    manifest = manifest_at(path)
    try:
        packages = manifest.dependencies(read_text(content)) if manifest and content else []
    except (ValueError, RecursionError):
        return frozenset()
    return frozenset(filter(None, map(technology_of, packages)))


def ranked(lines: Counter[str], packages: Iterable[str], tools: Sequence[str]) -> list[str]:
    """Languages by how many `lines` were written in them, then packages, then tools."""
    least = _SMALLEST_SHARE * sum(lines.values())
    languages = [name for name, count in lines.most_common() if count >= least]
    names = [name for name in dict.fromkeys([*languages, *packages]) if name not in tools]
    return [*names[: _MOST - len(tools)], *tools]
