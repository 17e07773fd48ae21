"""What an import has to say besides its drafts."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from eos_core import NextStep, Notice
from eos_core.repos import Repository
from eos_git._messages import tr
from eos_git.history.authorship import History
from eos_git.history.people import likely_aliases, spelled
from eos_git.history.reading import Reading
from eos_git.reimport.earlier import Earlier
from eos_git.reimport.marks import commit_id
from eos_git.reimport.rewrites import Rewrites
from eos_git.repository.commits import Commit, Person

Level = Literal["info", "warning", "error"]


@dataclass(frozen=True)
class User:
    """Who the user is taken to be in one clone."""

    identities: Sequence[str]
    """What counts as them."""
    hints: Sequence[Person]
    """What suggests that an author is them, and proves nothing: their name in git, for one."""
    chosen: bool
    """They named the authors for this import, so it doesn't read the profile's."""

    def offer(self, name: str, text: str, level: Level, authors: dict[Person, int]) -> Notice:
        """A notice that lets the user say that some of `authors`, in the clone `name`, are them."""
        labels = {
            author.identity: tr.plural(
                "{who}, {n} commit in {name}",
                "{who}, {n} commits in {name}",
                n,
                who=author,
                name=name,
            )
            for author, n in authors.items()
        }
        steps = tuple(
            NextStep(tr("If you are {who}", who=author.name), self._flags(author), again=True)
            for author in list(authors)[:3]
        )
        return Notice(text, level, steps=steps, candidates={} if self.chosen else labels)

    def _flags(self, author: Person) -> tuple[str, ...]:
        named = [*(() if self.chosen else self.identities), author.identity]
        return tuple(word for each in named for word in ("--author", spelled(each)))


def no_match(name: str, history: History, user: User, *, alone: bool) -> Notice:
    """Why nothing was imported, with the authors to choose from: the likeliest first."""
    level: Level = "error" if alone else "warning"
    if any(commit.author in history.me for commit in history.commits):
        if history.subfolder:
            text = tr(
                "{name}: no commit of yours changed {path}.", name=name, path=history.subfolder
            )
        else:
            text = tr(
                "{name}: your only commits there are merges, so nothing was imported.", name=name
            )
        return Notice(text, level)
    authors = history.other_authors()
    given = (Person("", text) if "@" in text else Person(text, "") for text in user.identities)
    ranked = [person for person, _ in authors.most_common()]
    likely = likely_aliases([*user.hints, *given], ranked)
    listed = list(dict.fromkeys([*likely, *ranked]))[: 10 if alone else 3]
    rows = [f"{person} ({authors[person]:,})" for person in listed]
    table = "".join(f"\n  {row}" for row in rows) if alone else ", ".join(rows)
    if user.identities:
        text = tr(
            "{name} has no commits by {who}, so nothing was imported. Its main authors: {authors}",
            name=name,
            who=", ".join(user.identities),
            authors=table,
        )
    else:
        text = tr(
            "{name} was not imported, because git has no address for you. "
            "Its main authors: {authors}",
            name=name,
            authors=table,
        )
    offered = likely or (listed if alone else [])
    return user.offer(name, text, level, {person: authors[person] for person in offered})


def about_aliases(name: str, history: History, user: User) -> Iterator[Notice]:
    authors = history.other_authors()
    ranked = [person for person, _ in authors.most_common()]
    if aliases := likely_aliases([*history.me, *user.hints], ranked)[:5]:
        text = tr(
            "{name}: these authors may be you too, and were left out: {authors}.",
            name=name,
            authors=", ".join(f"{person} ({authors[person]:,})" for person in aliases),
        )
        yield user.offer(name, text, "info", {person: authors[person] for person in aliases})


def about_unmerged(name: str, commits: Sequence[Commit], level: Level) -> Iterator[Notice]:
    if commits:
        text = tr.plural(
            "{name}: {n} commit of yours is only on another branch, and was left out: “{subject}”.",
            "{name}: {n} commits of yours are only on other branches, and were left out, "
            "such as “{subject}”.",
            len(commits),
            name=name,
            subject=commits[-1].subject[:100],
        )
        step = NextStep(tr("To read every branch"), ("--all-branches",), again=True)
        yield Notice(text, level, steps=(step,))


def about_gaps(name: str, reading: Reading) -> Iterator[Notice]:
    if reading.clone.shallow:
        yield Notice(
            tr(
                "{name} is a shallow clone, so your earlier commits are missing. "
                "Run `git fetch --unshallow` there, and import it again.",
                name=name,
            )
        )
    if reading.uncounted:
        text = tr(
            "{name}: the clone lacks files of {count} of your commits, "
            "so their size is a rough figure. Nothing was fetched.",
            name=name,
            count=f"{reading.uncounted:,}",
        )
        yield Notice(text, "info")


def about_links(name: str, hosted: Repository | None) -> Iterator[Notice]:
    if hosted and not hosted.forge:
        host = hosted.host
        text = tr(
            "{name}: {host} is not a known forge, so its commits have no links.",
            name=name,
            host=host,
        )
        step = NextStep(tr("If it is a GitLab"), ("config", "set", "git.forges", f"{host}=gitlab"))
        yield Notice(text, "info", steps=(step,))


def about_dropped(name: str, count: int) -> Iterator[Notice]:
    if count:
        text = tr.plural(
            "{name}: {n} new commit is a rewrite of work that you dropped, and stays out.",
            "{name}: {n} new commits are rewrites of work that you dropped, and stay out.",
            count,
            name=name,
        )
        yield Notice(text, "info")


def about_lost(name: str, earlier: Sequence[Earlier], rewrites: Rewrites) -> Iterator[Notice]:
    """A forge keeps the commits of a deleted branch, so only those without a link are lost."""
    lost = Counter(
        (record.id, claim.id, claim.text)
        for record in earlier
        for sha, claim in record.holders.items()
        if sha in rewrites.gone and sha not in rewrites.successors and sha in record.unlinked
    )
    for (record_id, claim_id, claim), count in lost.items():
        text = tr(
            '{name}: {count} of the commits under "{claim}" left the history, '
            "and nothing seems to replace them.",
            name=name,
            count=f"{count:,}",
            claim=claim,
        )
        yield Notice(text, steps=_dropping(record_id, claim_id))


def about_reverts(
    name: str, earlier: Sequence[Earlier], reverted: Collection[str]
) -> Iterator[Notice]:
    """A claim is the user's once it is imported, so one whose work is gone is only pointed out."""
    gone = set(map(commit_id, reverted))
    for record in earlier:
        for claim in record.claims:
            if (
                claim.evidence
                and gone.issuperset(claim.evidence)
                and not (claim.routine or claim.about)
            ):
                text = tr('{name}: "{claim}" has since been reverted.', name=name, claim=claim.text)
                yield Notice(text, steps=_dropping(record.id, claim.id))


def _dropping(record_id: str, claim_id: str) -> tuple[NextStep]:
    return (NextStep(tr("To drop the claim"), ("claim", "drop", record_id, claim_id)),)
