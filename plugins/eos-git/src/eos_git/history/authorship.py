"""Tell the user's commits from other people's."""

from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

from eos_git.history import people
from eos_git.repository.commits import Commit, Person
from eos_git.repository.log import commits_touching, read_commits, read_mailmap


class History:
    """The commits that `revisions` reach, told apart by whether `identities` name their author.

    With a `subfolder`, only the commits that changed it count as anyone's work.
    """

    def __init__(
        self, folder: Path, revisions: Sequence[str], identities: Sequence[str], subfolder: str = ""
    ) -> None:
        self.subfolder = subfolder
        self.commits = read_commits(folder, revisions)
        """Everyone's, with merges, newest first."""
        everyone = {person for c in self.commits for person in (c.committer, *c.people)}
        self._identities = identities
        self._mailmap = read_mailmap(
            folder, everyone and {*everyone, *people.addresses(identities)}
        )
        self.me = people.matching(identities, self._mailmap) & everyone
        """The user, in each of the ways that the commits write them."""
        self.work = [commit for commit in self.commits if not commit.is_merge]
        """Everyone's commits but merges, newest first."""
        if subfolder:
            touching = commits_touching(folder, revisions, subfolder)
            self.work = [commit for commit in self.work if commit.sha in touching]
        self.mine = sorted(filter(self.is_mine, reversed(self.work)), key=lambda c: c.time)
        """The user's part of `work`, oldest first."""

    def is_me(self, person: Person) -> bool:
        """Also for someone whom no commit names, such as the maker of a tag."""
        return person in self.me or bool(people.matching(self._identities, {person: person}))

    def is_mine(self, commit: Commit) -> bool:
        return commit.author in self.me or not self.me.isdisjoint(commit.co_authors)

    def is_shared(self, commit: Commit) -> bool:
        """Whether another human had a hand in it."""
        if commit.author in self.me and not commit.co_authors:
            return False
        return any(p not in self.me and not people.is_robot(p) for p in commit.people)

    def identities_met(self) -> list[str]:
        """Identities that match the user's commits again, and nobody else's."""
        met = {person for commit in self.mine for person in commit.people} & self.me
        others = {person for commit in self.commits for person in commit.people} - self.me
        shared = {"", *(people.fold(person.email) for person in others)}
        return sorted({p.name if people.fold(p.email) in shared else str(p) for p in met})

    def leave_out(self, shas: Collection[str]) -> None:
        """Keep some of the user's commits from being imported."""
        self.mine = [commit for commit in self.mine if commit.sha not in shas]

    def other_authors(self) -> Counter[Person]:
        """How many commits each other human wrote, by proper name."""
        counts = Counter(self._mailmap[c.author] for c in self.work if c.author not in self.me)
        return Counter({p: count for p, count in counts.items() if not people.is_robot(p)})
