"""Read what the user's commits did in one clone."""

import heapq
from collections.abc import Callable, Iterator

from eos_git.history.authorship import History
from eos_git.history.branches import find_branches
from eos_git.history.not_written import Provenance, is_a_sweep
from eos_git.history.owners import Owners
from eos_git.history.reverts import find_reverted
from eos_git.history.technologies import Technologies
from eos_git.repository.changes import Changes, Diff
from eos_git.repository.clone import Clone
from eos_git.repository.commits import Change, Commit
from eos_git.repository.file_kinds import OPENING, FileKinds, Kind, is_licence, says_generated
from eos_git.repository.text import read_text
from eos_git.repository.tree import Tree

# Only large files can sway the order of claims, so only those are opened to see who wrote them.
_OPENED_FILES, _SMALLEST_OPENED, _LARGEST_WRITTEN = 400, 2_000, 1_000_000


class Reading:
    """The user's work in one clone, or in the subfolder that its history is limited to.

    Without `diffs`, which take most of the time, every commit comes with no changes.
    """

    def __init__(
        self,
        project: str,
        clone: Clone,
        history: History,
        progress: Callable[[int, int], None],
        *,
        diffs: bool,
    ) -> None:
        self.clone, self.history, self.has_diffs = clone, history, diffs
        self._progress = progress
        self.tree = Tree(clone.folder, history.commits[0].sha, history.subfolder)
        licences = [path for path in self.tree.sizes if is_licence(path) and "/" not in path]
        names = (part for person in history.me for part in person)
        owners = Owners(project, names, map(read_text, self.tree.read(licences).values()))
        self.kinds = _file_kinds(self.tree, owners)
        self.source_files = [path for path in self.tree.sizes if self.kinds[path] is Kind.CODE]
        self.branches = find_branches(history.commits)
        self.reverted = find_reverted(history.commits, self.branches)
        self.provenance = Provenance(clone.folder, self.tree, self.kinds, owners)
        # `changes` fills the rest, for each commit before it yields that commit.
        self.technologies = Technologies(clone.folder, self.tree)
        self.not_written: set[str] = set()
        """The SHAs of the commits that only copy, generate or reformat."""
        self.contents: dict[str, str] = {}
        """What each commit left in the file that it added most to, by SHA."""
        self.roots: dict[str, Diff] = {}
        """All the changes of each commit that has no parent."""
        self.uncounted = 0
        """How many commits have files that a partial clone lacks."""

    def changes(self) -> Iterator[tuple[Commit, list[Change]]]:
        """Each of the user's commits with the changes that they wrote, in any order. Call it once.

        Git works ahead while the caller handles a commit, and no change is kept.
        """
        mine = self.history.mine
        # Where a shallow clone ends, a commit seems to add the whole project.
        wanted = {
            c.sha: c for c in mine if self.has_diffs and (c.parents or not self.clone.shallow)
        }
        changes = Changes(self.clone.folder, list(wanted), self.history.subfolder)
        for done, diff in enumerate(changes, 1):
            if done % 200 == 0:
                self._progress(done, len(wanted))
            yield wanted[diff.sha], self._written(wanted[diff.sha], diff)
        self.uncounted = changes.uncounted
        yield from ((commit, []) for commit in mine if commit.sha not in wanted)

    def _written(self, commit: Commit, diff: Diff) -> list[Change]:
        sha, written = commit.sha, self.provenance.written(commit, diff)
        self.contents[sha] = diff.main_content
        if not commit.parents:
            self.roots[sha] = diff
        if diff.versions and not written:
            self.not_written.add(sha)
        # A sweep may be real work, but shows no skill in the languages that it passed through.
        if sha not in self.reverted and not is_a_sweep(written):
            self.technologies.note(commit, written, diff)
        if len(written) == len(diff.changes):
            return written
        # A lock file weighs nothing, but shows what sort of commit this is.
        return written + [c for c in diff.changes if self.kinds[c[0]] is Kind.NOT_WRITTEN]


def _file_kinds(tree: Tree, owners: Owners) -> FileKinds:
    kinds = FileKinds(read_text(tree.read([".gitattributes"]).get(".gitattributes", b"")))
    large = [
        path
        for path, size in tree.sizes.items()
        if size >= _SMALLEST_OPENED and kinds[path] >= Kind.TEST
    ]
    largest = heapq.nlargest(_OPENED_FILES, large, key=tree.sizes.__getitem__)
    starts = tree.read((p for p in largest if tree.sizes[p] <= _LARGEST_WRITTEN), limit=OPENING)
    kinds.mark_not_written(p for p in largest if p not in starts or says_generated(starts[p]))
    found = (owners.library_at(path, start.decode("latin-1")) for path, start in starts.items())
    if libraries := tuple(filter(None, found)):
        kinds.mark_not_written(path for path in tree.sizes if path.startswith(libraries))
    return kinds
