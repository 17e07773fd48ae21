"""Tell the changes that the user wrote from those that they copied, generated or reformatted."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from eos_core.repos import is_routine, parse_subject
from eos_git.repository.changes import Diff
from eos_git.repository.commits import Change, Commit
from eos_git.repository.file_kinds import FileKinds, Kind, is_licence, platform_runners
from eos_git.repository.text import read_text
from eos_git.repository.tree import Tree, read_objects

# Tools that bring in another repository say so in the message.
_SUBTREE = re.compile(r"Squashed '.+' (?:content|changes) from|git subrepo (?:clone|pull)")
_REFORMATS = re.compile(
    r"format|fu?mp?t|pretti|black|isort|style|lint|spotless|fixer|yapf|pep ?8|tabs to|"
    r"indent|white ?space|line[ -]ending|header|格式|整形|포[맷매]"
)
# Subjects that announce a bulk of copied or generated code.
_BROUGHT_IN = re.compile(
    r"(?:re-?)?vendor(?:ed|ing)?(?: in)? \S+(?: (?:lib\w*|at|v?\d\S*))*$|.*\bvendored\b"
    r"|(?:add|import|update|upgrade|sync|copy|bundle)\w* (?:\S+ ){0,3}"
    r"(?:third[- ]party (?:code|lib\w*|sources?)$|from upstream\b)|import upstream\b"
    r"|re-?generated?\b|(?:引入|导入|添加)第三方(?:库|代码)"
)
# The commits that project generators make, and subjects that are a generator's command.
_GENERATOR = re.compile(
    r"initial(?:ize project| commit) (?:from|using|with) (?:create[ -]|@?angular)"
    r"|(?:(?:run|ran) )?`?(?:rails new|flutter create|ng new|create-[\w-]+-app|django-admin start"
    r"|dotnet new|laravel new|mix phx\.new|react-native init|vue create|npm create|npx create-)"
)
_UPDATES = re.compile(r"(?:updat|upgrad|bump|sync|import)|升级|更新")
_HOLDER = re.compile(
    r"(?i)(?:copyright[ :]*(?:\(c\)|©|(?=\d))|(?:\(c\)|©)(?= ?\d))"
    r"[ \d,–-]*(?:present,? )?([^\n<]+)"
)
_PERMISSIVE = re.compile(r"\b(?:MIT|BSD|ISC|zlib|public domain|is hereby granted|Redistribution)\b")
# Words of a copyright line that name nobody.
_NOBODY = {"the", "and", "by", "inc", "ltd", "llc", "co", "com", "org", "all", "rights", "reserved"}
_NOBODY |= {"authors", "contributors", "developers", "project", "team", "present", "c"}
# The fewest added lines that make a bulk of code, and one file that is a whole library.
_BULK, _WHOLE_LIBRARY = 300, 800
_SWEPT_FILES = 20


class Provenance:
    """Knows whose code a project holds. `names` are the user's, with their addresses."""

    def __init__(self, folder: Path, tree: Tree, kinds: FileKinds, names: Iterable[str]) -> None:
        self._folder, self._tree, self._kinds = folder, tree, kinds
        self._names = _words(" ".join(names))
        listed = tree.read([".git-blame-ignore-revs"]).get(".git-blame-ignore-revs", b"")
        self._ignored = set(re.findall(r"(?m)^[0-9a-f]{40,64}", read_text(listed)))
        self._runners = platform_runners(tree.sizes, tree.read)
        self._copied: list[str] = []

    def written(self, commit: Commit, diff: Diff) -> list[Change]:
        """The changes that the commit's author wrote. Give the oldest commit first."""
        if commit.sha in self._ignored or _SUBTREE.match(commit.subject):
            return []
        kinds = self._kinds
        changes = [change for change in diff.changes if kinds[change[0]] is not Kind.NOT_WRITTEN]
        added = sum([change[1] for change in changes])
        said = commit.subject.lower()
        if _REFORMATS.search(said) and not diff.created and is_routine(commit.subject):
            return []
        if diff.created and _GENERATOR.match(parse_subject(commit.subject).text.lower()):
            return []
        foreign = list(self._scaffolded(diff))
        if added >= _BULK:
            said = parse_subject(commit.subject).text.lower()
            if _BROUGHT_IN.match(said):
                return []
            self._copied += (copied := list(self._under_anothers_licence(changes, diff)))
            foreign += self._copied if _UPDATES.match(said) else copied
        return [c for c in changes if not c[0].startswith(tuple(foreign))] if foreign else changes

    def brings_in_others_code(self, diff: Diff) -> bool:
        """Whether the files of a first commit name another owner, and never the user."""
        code = [path for path, _, _ in diff.changes if self._kinds[path] is Kind.CODE]
        lines = sum(added for path, added, _ in diff.changes if self._kinds[path] is Kind.CODE)
        licences = [path for path in diff.created if is_licence(path) and "/" not in path]
        holders = [_holders(text) for text in self._openings([*licences, *code[:20]], diff)]
        named = set().union(*holders)
        return lines >= _BULK / 3 and bool(named) and named.isdisjoint(self._names)

    def _scaffolded(self, diff: Diff) -> Iterator[str]:
        """A runner that a commit creates is a template. Later changes to it are the user's."""
        for folder, first_file in self._runners.items():
            if any(path.startswith(folder) and first_file.search(path) for path in diff.created):
                yield folder

    def _under_anothers_licence(self, changes: list[Change], diff: Diff) -> Iterator[str]:
        """The folders and the one-file libraries that arrive with a stranger's copyright."""
        created = set(diff.created)
        licences = [path for path in diff.created if is_licence(path) and "/" in path]
        large = [
            path
            for path, added, _ in changes
            if added >= _WHOLE_LIBRARY and path in created and self._kinds[path] >= Kind.MARKUP
        ]
        paths = [*licences, *large]
        for path, text in zip(paths, self._openings(paths, diff), strict=True):
            holders = _holders(text)
            # A company's header on its own code grants nothing, and a library's does.
            if holders and _PERMISSIVE.search(text) and holders.isdisjoint(self._owners):
                yield path[: path.rfind("/") + 1] if path in licences else path

    @cached_property
    def _owners(self) -> set[str]:
        licences = [path for path in self._tree.sizes if is_licence(path) and "/" not in path]
        texts = map(read_text, self._tree.read(licences).values())
        return self._names.union(*map(_holders, texts))

    def _openings(self, paths: list[str], diff: Diff) -> list[str]:
        versions = [diff.versions.get(path, ("", ""))[1] for path in paths]
        return [read_text(each or b"")[:2000] for each in read_objects(self._folder, versions)]


def is_a_sweep(changes: Sequence[Change]) -> bool:
    """Whether many files each had lines replaced one for one, as by a formatter or a search."""
    if len(changes) < _SWEPT_FILES:
        return False
    return sum(added == deleted for _, added, deleted in changes) >= 0.9 * len(changes)


def _holders(text: str) -> set[str]:
    """The words of the names in a text's copyright lines. The GPL's own notice is no claim."""
    lines = (line for line in _HOLDER.findall(text) if "Free Software Foundation" not in line)
    return _words(" ".join(lines))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", text.casefold())) - _NOBODY
