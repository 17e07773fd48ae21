"""What an import has to say besides its drafts."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from eos_core import EosError, Notice
from eos_core.repos import Repository
from eos_git._claims import commit_id
from eos_git._commits import Person
from eos_git._earlier import Earlier
from eos_git._people import likely_aliases
from eos_git._reading import History
from eos_git._rewrites import Rewrites

_HOW = "Name yourself with --author, or once for all with `eos config set profile.identities`."


def no_match(
    name: str, history: History, identities: Sequence[str], profile: Person, *, briefly: bool
) -> EosError:
    """Why nothing was imported, with the authors to choose from: the likeliest first."""
    if history.me:
        return EosError(f"{name}: your only commits there are merges, so nothing was imported.")
    authors = history.other_authors()
    guesses = [
        profile,
        *(Person("", text) if "@" in text else Person(text, "") for text in identities),
    ]
    likely = likely_aliases(guesses, authors)
    listed = dict.fromkeys([*likely, *(person for person, _ in authors.most_common())])
    rows = [
        f"{person} ({authors[person]:,}{', perhaps you' if person in likely else ''})"
        for person in list(listed)[: 3 if briefly else 10]
    ]
    whose = f"no commits by {' or '.join(identities)}" if identities else "git has no identity set"
    if briefly:
        return EosError(f"{name} was skipped: {whose}. Its main authors: {', '.join(rows)}.")
    table = "".join(f"\n  {row}" for row in rows)
    return EosError(f"{name}: {whose}, so nothing was imported. Its main authors:{table}\n{_HOW}")


def about_aliases(name: str, history: History, profile: Person) -> Iterator[Notice]:
    authors = history.other_authors()
    if aliases := likely_aliases([*history.me, profile], [p for p, _ in authors.most_common()]):
        listed = ", ".join(f"{person} ({authors[person]:,})" for person in aliases[:5])
        yield Notice(
            f"{name}: these authors may be you too, and were left out: {listed}. "
            "If so, add each with --author, or to profile.identities.",
            "info",
        )


def about_links(name: str, hosted: Repository | None) -> Iterator[Notice]:
    if hosted and not hosted.forge:
        yield Notice(
            f"{name}: {hosted.host} is not a known forge, so its commits have no links. "
            f"To name its kind: eos config set git.forges {hosted.host}=gitlab",
            "info",
        )


def about_lost(name: str, earlier: Sequence[Earlier], rewrites: Rewrites) -> Iterator[Notice]:
    """A forge keeps the commits of a deleted branch, so only those without a link are lost."""
    lost = [
        claim.text
        for record in earlier
        for sha, claim in record.holders.items()
        if sha in rewrites.gone and sha not in rewrites.successors and sha in record.unlinked
    ]
    for text, count in Counter(lost).items():
        yield Notice(
            f'{name}: {count:,} of the commits under "{text}" left the history, and nothing '
            "seems to replace them. `eos edit` removes them, and `eos claim drop` the claim."
        )


def about_reverts(
    name: str, earlier: Sequence[Earlier], reverted: Collection[str]
) -> Iterator[Notice]:
    """A claim is the user's once it is imported, so one whose work is gone is only pointed out."""
    gone = set(map(commit_id, reverted))
    for claim in (claim for record in earlier for claim in record.claims):
        if claim.evidence and not claim.routine and gone.issuperset(claim.evidence):
            yield Notice(
                f'{name}: "{claim.text}" has since been reverted. `eos claim drop` removes it.'
            )
