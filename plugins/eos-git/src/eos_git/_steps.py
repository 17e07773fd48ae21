"""Weigh one commit: what it says, what it touched, and how much of that was written by hand."""

import heapq
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from eos_core.repos import clean_subject, is_routine, parse_subject
from eos_git._branches import Branch
from eos_git._commits import Change, Commit
from eos_git._files import FileKinds, Kind
from eos_git._subjects import Intent, intent_of, topic_words

_AMENDS = re.compile(r"(?:(?:fixup|squash|amend)! )+")
_TICKET_LINE = re.compile(
    r"(?im)^(?:(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?|part of|issue|jira|ticket):? )"
    r".{1,60}$"
)
# Past this, a file is more likely pasted or dumped than written.
_MOST_LINES = 400
_MOST_FILES = 25
# Documents, settings and data come in bulk: past this, more of them adds little.
_MOST_BESIDES_CODE = 150
# Whatever its subject says, a commit that adds this much is no upkeep.
_TOO_NEW_FOR_ROUTINE = 120
_SMALL_CHORE = 15
# Code that comes with tests changes behaviour, which a count of lines undersells.
_TESTED = 1.3
# Forges name a reviewer as co-author for one accepted suggestion.
_CO_AUTHORED = 0.25


@dataclass(slots=True, frozen=True)
class Title:
    """Some of the author's words that could head a claim."""

    text: str
    scope: str
    intent: Intent
    words: frozenset[str]
    """Empty when the text tells nothing, as with "wip" or "Update app.py"."""
    routine: bool


@dataclass(slots=True, eq=False)
class Step:
    """One of the user's commits, ready to be grouped."""

    commit: Commit
    title: Title
    tickets: tuple[str, ...]
    files: dict[str, float]
    """The files that matter most in it, each with its part of `size`."""
    size: float
    """Roughly, in lines of new code."""
    home: str
    """The file that it is about: code before tests, and tests before documents."""
    routine: bool
    branch: Branch | None


def read_title(subject: str) -> Title:
    subject = _AMENDS.sub("", subject) if "! " in subject else subject
    parts = parse_subject(subject)
    text, routine = clean_subject(subject).removesuffix(" wip"), is_routine(subject)
    words = frozenset() if routine else topic_words(parts.text)
    # "Add filters" says too little without the scope that came with it.
    if parts.scope and 0 < len(words) <= 2 and parts.scope.lower() not in text.lower():
        text = f"{text} ({parts.scope})"
    return Title(text, parts.scope.lower(), intent_of(parts.kind, parts.text), words, routine)


def weigh(
    commit: Commit,
    changes: Sequence[Change],
    kinds: FileKinds,
    branch: Branch | None = None,
    *,
    authored: bool = True,
) -> Step:
    """`authored` is false when the user is only named as a co-author."""
    title = read_title(commit.subject)
    subject = parse_subject(commit.subject)
    tickets = subject.tickets
    for line in _TICKET_LINE.findall(commit.body):
        tickets += parse_subject(line).tickets

    files: dict[str, float] = {}
    new = 0.0
    for path, added, deleted in changes:
        worth = kinds[path].value
        if worth > Kind.PAPERWORK.value:
            # Rewritten and deleted lines count for less, so that sweeping edits don't lead.
            lines = max(added - deleted, 0) + 0.25 * min(added, deleted) + 0.03 * deleted
            files[path] = worth * (0.5 + min(lines, _MOST_LINES))
        new += worth * (min(added, _MOST_LINES) - 2 * min(deleted, _MOST_LINES))
    if len(files) > _MOST_FILES:
        files = dict(heapq.nlargest(_MOST_FILES, files.items(), key=lambda item: item[1]))
    code = sum(size for path, size in files.items() if kinds[path] is Kind.CODE)
    rest = sum(files.values()) - code
    size = code + min(rest, _MOST_BESIDES_CODE) + math.sqrt(max(rest - _MOST_BESIDES_CODE, 0))
    # Code that only moved between files was not written here.
    gone = sum(kinds[c.path].value * min(max(c.deleted - c.added, 0), _MOST_LINES) for c in changes)
    size = max(size - 0.7 * gone, 0.3 * size)
    if {Kind.CODE, Kind.TEST} <= {kinds[path] for path in files}:
        size *= _TESTED
    if not authored:
        size *= _CO_AUTHORED
    home = max(files, key=lambda path: (kinds[path].value, files[path]), default="")

    routine = (
        (title.routine and new < _TOO_NEW_FOR_ROUTINE)
        or (subject.kind in ("chore", "style") and size < _SMALL_CHORE)
        or (bool(changes) and not files and title.intent is not Intent.FEATURE)
    )
    if not title.words and not routine:
        title = _from_body(commit.body) or title
    return Step(commit, title, tickets, files, size, home, routine, branch)


def _from_body(body: str) -> Title | None:
    """Under a subject such as "update", the first line below may say what was done."""
    first, _, rest = body.partition("\n")
    if len(first) > 100 or re.match(r"[\w-]+: |This reverts|\(cherry", first) or rest[:1].isalpha():
        return None
    title = read_title(re.sub(r"^\d[.、)] ?", "", first))
    return title if len(title.words) >= 2 else None
