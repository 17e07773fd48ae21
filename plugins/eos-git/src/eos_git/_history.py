"""Read commits, and who their authors are, from git."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from eos_git import _git
from eos_git._commits import Commit, Person
from eos_git._text import decode

_FORMAT = "%x00".join(["", "%H %T %at %ad %P", "%an <%ae>", "%B", ""])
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
    stream = _git.fields(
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
    for _, header, author, message in zip(stream, stream, stream, stream, strict=False):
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
                co_authors,
            )
        )
    return commits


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
    answers = _git.run(folder, "check-mailmap", "--stdin", lines=map(str, asked)).splitlines()
    return dict(zip(asked, map(_person, answers), strict=True))
