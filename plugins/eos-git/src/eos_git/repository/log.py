"""Read commits, and who their authors are, from git."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from eos_git.repository import git
from eos_git.repository.commits import Commit, Person
from eos_git.repository.text import decode

_FORMAT = "%x00".join(["", "%H %T %at %ad %P", "%an <%ae>", "%cn <%ce>", "%B", ""])
_CO_AUTHOR = re.compile(
    r"^[ \t]*co-authored-by:[ \t]*([^<>\n]*?)[ \t]*(?:<([^<>\n]*)>.*)?$", re.I | re.M
)
_LONGEST_SUBJECT = 1000
# Room for a squash to list the subjects that it replaced.
_LONGEST_BODY = 4000

# A stash, or the backup that a rewrite leaves, is no part of the history.
EVERY_REF = ("--ignore-missing", "--branches", "--tags", "--remotes", "HEAD")


def read_commits(folder: Path, revisions: Sequence[str], lines: Iterable[str] = ()) -> list[Commit]:
    """Every commit that `revisions` reach, newest first. `lines` are for `--stdin`."""
    stream = git.fields(
        folder,
        "rev-list",
        "--date-order",
        "--encoding=UTF-8",
        "--date=short",
        f"--format={_FORMAT}",
        *revisions,
        "--",
        lines=lines,
    )
    commits = []
    for _, header, author, committer, message in zip(*[stream] * 5, strict=False):
        sha, tree, time, date, *parents = header.decode().split(" ")
        subject, body = _split_message(decode(message))
        trailers = _CO_AUTHOR.findall(body)
        co_authors = tuple(Person(*found) for found in trailers if any(found)) if trailers else ()
        commits.append(
            Commit(
                sha,
                tree,
                parents if parents[0] else [],
                _person(author),
                int(time or 0),
                date,
                subject,
                body[:_LONGEST_BODY],
                _person(committer),
                co_authors,
            )
        )
    return commits


def commits_touching(folder: Path, revisions: Sequence[str], subfolder: str) -> set[str]:
    """The SHAs of the commits that changed anything in `subfolder`."""
    listing = ("rev-list", "--full-history", "--no-merges", *revisions)
    return set(git.run(folder, *listing, "--", f":(top,literal){subfolder}/").decode().split())


def read_taggers(folder: Path) -> dict[str, Person]:
    """Who made each annotated tag, by its name."""
    listing = ("for-each-ref", "--format=%(refname:strip=2) %(taggername) %(taggeremail)")
    rows = (line.partition(b" ") for line in git.run(folder, *listing, "refs/tags").splitlines())
    return {decode(name): _person(tagger) for name, _, tagger in rows if tagger.strip()}


def _split_message(message: str) -> tuple[str, str]:
    """Git joins the whole first paragraph into the subject; only a wrapped sentence should be."""
    subject, _, body = message.strip().partition("\n")
    rest, _, after = body.partition("\n")
    if len(subject) > 50 and rest[:1].isascii() and rest[:1].islower() and after[:1] in ("", "\n"):
        subject, body = f"{subject} {rest}", after
    return subject.strip()[:_LONGEST_SUBJECT], body.strip()


@lru_cache(maxsize=4096)
def _person(written: bytes) -> Person:
    name, _, email = decode(written).rpartition("<")
    return Person(name.strip(), email.removesuffix(">"))


def read_mailmap(folder: Path, people: Iterable[Person]) -> dict[Person, Person]:
    """Who each of `people` is, according to the repository's `.mailmap`."""
    asked = list(people)
    if not asked:
        return {}
    answers = git.run(folder, "check-mailmap", "--stdin", lines=map(str, asked)).splitlines()
    return dict(zip(asked, map(_person, answers), strict=True))
