"""Tell the changes that the user wrote from those that they copied, generated or reformatted."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from eos_core.repos import is_routine, parse_subject
from eos_git.history.owners import Owners
from eos_git.repository.changes import Diff
from eos_git.repository.commits import Change, Commit
from eos_git.repository.file_kinds import FileKinds, Kind, is_licence
from eos_git.repository.scaffolds import component_folders, platform_runners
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
# The fewest added lines that make a bulk of code, and one file that is a whole library.
_BULK, _WHOLE_LIBRARY = 300, 800
_SWEPT_FILES = 20


class Provenance:
    """Knows whose code a project holds."""

    def __init__(self, folder: Path, tree: Tree, kinds: FileKinds, owners: Owners) -> None:
        self._folder, self._tree, self._kinds = folder, tree, kinds
        self._owners = owners
        listed = tree.read([".git-blame-ignore-revs"]).get(".git-blame-ignore-revs", b"")
        self._ignored = set(re.findall(r"(?m)^[0-9a-f]{40,64}", read_text(listed)))
        self._runners = platform_runners(tree.sizes, tree.read)
        self._components = component_folders(tree.sizes, tree.read)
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
        openings = self._openings([*licences, *code[:20]], diff)
        return lines >= _BULK / 3 and self._owners.all_name_others(openings)

    def _scaffolded(self, diff: Diff) -> Iterator[str]:
        """A runner or a component begins as a template. Later changes to it are the user's."""
        if self._components:
            yield from filter(self._components.match, diff.created)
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
        texts = dict(zip(paths, self._openings(paths, diff), strict=True))
        owners = self._owners
        for path in licences:
            folder, licence = path[: path.rfind("/") + 1], texts[path]
            below = (texts[file] for file in large if file.startswith(folder))
            if owners.is_strangers_licence(licence) or any(
                owners.is_licensed_apart(licence, text) for text in below
            ):
                yield folder
        for path in large:
            if library := owners.library_at(path, texts[path]):
                yield library
            elif owners.is_strangers_licence(texts[path]):
                yield path

    def _openings(self, paths: list[str], diff: Diff) -> list[str]:
        versions = [diff.versions.get(path, ("", ""))[1] for path in paths]
        return [read_text(each or b"")[:2000] for each in read_objects(self._folder, versions)]


def is_a_sweep(changes: Sequence[Change]) -> bool:
    """Whether many files each had lines replaced one for one, as by a formatter or a search."""
    if len(changes) < _SWEPT_FILES:
        return False
    return sum(added == deleted for _, added, deleted in changes) >= 0.9 * len(changes)
