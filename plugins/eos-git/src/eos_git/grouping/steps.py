"""Weigh one commit: what it says, what it touched, and how much of that was written by hand."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from eos_core.repos import Subject, clean_subject, is_routine, parse_subject
from eos_git.history.branches import Branch
from eos_git.history.reading import Reading
from eos_git.history.releases import ReleaseTag
from eos_git.repository.commits import Change, Commit
from eos_git.repository.file_kinds import FileKinds, Kind, is_pipeline, lists_dependencies
from eos_history import Intent, Modules, intent_of, is_changelog, topic_words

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
_HABIT_MONTHS = 4
_SMALL_CHORE = 15
_SMALL_UPDATE = 40
_UPDATE = re.compile(
    r"(?i)(?:up(?:dat|grad)|downgrad|(?:un)?pin)\w*(?: \S+){1,4}|(?:升级|更新).{1,30}"
)
_CLASS_NAME = re.compile(r"[A-Z][a-z]+(?:[A-Z][a-z]+)+")
_SETTING_UP = re.compile(r"(?i)add|set ?up|creat|introduc|automat|migrat|switch|新增|添加|增加")
_CODE, _TEST, _PAPERWORK = Kind.CODE, Kind.TEST, Kind.PAPERWORK
# Code that comes with tests changes behaviour, which a count of lines undersells.
_TESTED = 1.3
# Forges name a reviewer as co-author for one accepted suggestion.
_CO_AUTHORED = 0.25


class Title(NamedTuple):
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
    """The files that matter most in it, the largest first, each with its part of `size`."""
    size: float
    """Roughly, in lines of new code."""
    home: str
    """The file that it is about: code before tests, and tests before documents."""
    routine: bool
    branch: Branch | None
    authored: bool
    """False when the user is only named as a co-author."""
    changes_code: bool
    edits_changelog: bool
    module: str = ""
    """The module of `home`, in lower case: `UserService.java` and `user.html` share one."""
    release: ReleaseTag | None = None

    @property
    def release_position(self) -> float:
        """Work that is not released yet comes after every release."""
        return self.release.position if self.release else math.inf


def read_title(subject: str) -> Title:
    subject = _AMENDS.sub("", subject) if "! " in subject else subject
    parts = parse_subject(subject)
    text, routine = clean_subject(subject).removesuffix(" wip"), is_routine(subject)
    words = frozenset() if routine else topic_words(parts.text)
    return Title(text, parts.scope.lower(), intent_of(parts.kind, parts.text), words, routine)


def weigh_all(reading: Reading, releases: Mapping[str, ReleaseTag]) -> list[Step]:
    """A step for each of the user's commits, oldest first."""
    history, weighed = reading.history, {}
    for commit, changes in reading.changes():
        branch, authored = reading.branches.get(commit.sha), commit.author in history.me
        weighed[commit] = weigh(commit, changes, reading.kinds, branch, authored=authored)
        # "Add zlib" is still something done, though none of its lines count.
        if commit.sha in reading.not_written and weighed[commit].title.intent is not Intent.FEATURE:
            weighed[commit].routine = True
    steps = [weighed[commit] for commit in history.mine]
    modules = Modules(reading.source_files)
    for step in steps:
        step.module, step.release = modules[step.home].lower(), releases.get(step.commit.sha)
    _mark_support(steps, reading.kinds)
    mute_habits(steps)
    return steps


def weigh(
    commit: Commit,
    changes: Sequence[Change],
    kinds: FileKinds,
    branch: Branch | None = None,
    *,
    authored: bool = True,
) -> Step:
    title = read_title(commit.subject)
    subject = parse_subject(commit.subject)
    tickets = subject.tickets
    for line in _TICKET_LINE.findall(commit.body):
        tickets += parse_subject(line).tickets

    files, size, home, new = _measure(changes, kinds)
    if not authored:
        size *= _CO_AUTHORED
    routine = (
        (title.routine and (new < _TOO_NEW_FOR_ROUTINE or _is_revert(subject)))
        or (bool(changes) and not files and title.intent is not Intent.FEATURE)
        or (size < _SMALL_UPDATE and _is_chore(subject, changes, size))
    )
    if _names_only_classes(subject.text, title, files):
        title = title._replace(words=frozenset())
    if not title.words and not routine:
        title = _from_body(commit.body) or title
    code = bool(home) and kinds[home] >= Kind.MARKUP
    changelog = any(is_changelog(path) for path, _, _ in changes)
    return Step(
        commit, title, tickets, files, size, home, routine, branch, authored, code, changelog
    )


def _names_only_classes(text: str, title: Title, files: Mapping[str, float]) -> bool:
    """ "Update BorrowService" names a file, as surely as if it had the extension."""
    if title.intent is not Intent.CHANGE or not (names := _CLASS_NAME.findall(text)):
        return False
    are_files = all(any(f"{name}." in path for path in files) for name in names)
    return are_files and not topic_words(_CLASS_NAME.sub(" ", text))


def _is_revert(subject: Subject) -> bool:
    """What a revert puts back was written earlier, and perhaps by someone else."""
    return subject.kind == "revert" or subject.text.lower().startswith("revert")


def _is_chore(subject: Subject, changes: Sequence[Change], size: float) -> bool:
    """Upkeep that only its files give away: "Update parser" may mean a package or a module."""
    if _UPDATE.fullmatch(subject.text) and any(lists_dependencies(path) for path, _, _ in changes):
        return True
    if size >= _SMALL_CHORE:
        return False
    if subject.kind == "ci" or (changes and all(is_pipeline(path) for path, _, _ in changes)):
        return not (subject.kind == "feat" or _SETTING_UP.match(subject.text))
    return subject.kind in ("chore", "style")


def _mark_support(steps: Sequence[Step], kinds: FileKinds) -> None:
    """ "Add X" in the docs alone adds no X, unless documents are what this author makes."""
    if 3 * sum(step.changes_code for step in steps) > len(steps):
        for step in steps:
            if step.home and kinds[step.home] in (Kind.PROSE, Kind.TEST):
                step.title = step.title._replace(intent=Intent.SUPPORT)


def mute_habits(steps: Sequence[Step]) -> None:
    """A subject that its author types month after month, such as "coding", names no one work."""
    months = defaultdict(set)
    for step in steps:
        if 0 < len(step.title.words) <= 2:
            months[step.title.text].add(step.commit.date[:7])
    for step in steps:
        if len(months.get(step.title.text, ())) >= _HABIT_MONTHS:
            step.title = step.title._replace(words=frozenset(), intent=Intent.CHANGE)


def _measure(
    changes: Sequence[Change], kinds: FileKinds
) -> tuple[dict[str, float], float, str, float]:
    """A step's `files`, `size` and `home`, and by how much it added more than it rewrote."""
    written = []
    new = gone = 0.0
    for path, added, deleted in changes:
        if (kind := kinds[path]) <= _PAPERWORK:
            continue
        # Rewritten and deleted lines count for less, so that sweeping edits don't lead.
        if added >= deleted:
            lines = added - 0.72 * deleted
        else:
            lines = 0.25 * added + 0.03 * deleted
            gone += kind * min(deleted - added, _MOST_LINES)
        new += kind * min(added - 2 * deleted, _MOST_LINES)
        written.append((kind * (0.5 + min(lines, _MOST_LINES)), kind, path))
    written.sort(reverse=True)
    files = {}
    code = rest = 0.0
    home, home_kind, tested = "", 0.0, False
    for size, kind, path in written[:_MOST_FILES]:
        files[path] = size
        if kind is _CODE:
            code += size
        else:
            rest += size
            tested = tested or kind is _TEST
        if kind > home_kind:
            home, home_kind = path, kind
    if rest > _MOST_BESIDES_CODE:
        rest = _MOST_BESIDES_CODE + math.sqrt(rest - _MOST_BESIDES_CODE)
    # Code that only moved between files was not written here.
    size = max(code + rest - 0.7 * gone, 0.3 * (code + rest))
    return files, size * _TESTED if code and tested else size, home, new


def _from_body(body: str) -> Title | None:
    """Under a subject such as "update", the first line below may say what was done."""
    first, _, rest = body.partition("\n")
    if len(first) > 100 or re.match(r"[\w-]+: |This reverts|\(cherry", first) or rest[:1].isalpha():
        return None
    title = read_title(re.sub(r"^\d[.、)] ?", "", first))
    return title if len(title.words) >= 2 else None
