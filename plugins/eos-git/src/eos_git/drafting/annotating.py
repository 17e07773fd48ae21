"""Say what the repository shows of each piece of work: its theme, weight, reason and result."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from eos_git.drafting.wording import module_title
from eos_git.grouping.pieces import Piece
from eos_git.grouping.steps import Step, Title, read_title
from eos_git.history.changelog import Note, read_changelog
from eos_git.history.reading import Reading
from eos_git.repository.commits import Commit
from eos_git.repository.file_kinds import Kind
from eos_git.repository.text import read_text
from eos_history import (
    Intent,
    Label,
    Project,
    Work,
    agreement,
    explanation,
    intent_of,
    is_tentative,
    label,
    measured_result,
    sentences,
    topic_words,
    without_hedge,
)

_DOCUMENT = re.compile(
    r"(?i)(?:.*/)?(?:docs?|documentation|manual|wiki)/.*\.(?:mdx?|rst)|[^/]+\.(?:md|rst)"
)
_MOST_DOCUMENTS = 300
# A commit that writes more entries than this is writing up a release, and not its own change.
_MOST_OWN_ENTRIES = 3
_LONGEST_TITLE = 120
_LEAST_AGREEMENT = 0.6
_MUCH_LARGER = 1.5


class Quote(NamedTuple):
    """Some of the user's own words, and the commit that has them."""

    text: str
    commit: Commit


class Annotation(NamedTuple):
    title: str
    label: Label
    detail: Quote | None
    result: Quote | None


def annotate(
    pieces: Mapping[Piece, str], steps: Sequence[Step], reading: Reading, name: str
) -> dict[Piece, Annotation]:
    """`pieces` are all those of a record, each with the theme that it has already, if any."""
    pieces = dict(sorted(pieces.items(), key=lambda each: each[0].began))
    editing = [step.commit for step in steps if step.edits_changelog]
    notes = _notes_by_piece(read_changelog(reading, editing), list(pieces))
    titles = {piece: _title(piece, notes.get(piece, ())) for piece in pieces}
    works = [
        Work(
            title=title.text if title.words else "",
            date=min([step.commit.date for step in piece.steps]),
            size=piece.effort,
            intent=title.intent,
            scope=title.scope,
            path=piece.largest.home,
            announced=sum([len(note.entry.text) for note in notes.get(piece, ())]),
            theme=pieces[piece],
        )
        for piece, title in titles.items()
    ]
    labels = label(works, _project(reading, name))
    uses = Counter(word for piece in pieces for word in piece.title.words)
    return {
        piece: Annotation(
            work.title or module_title(piece),
            found,
            _detail(piece, work.title, notes.get(piece, ()), uses),
            _result(piece, notes.get(piece, ())),
        )
        for piece, work, found in zip(pieces, works, labels, strict=True)
    }


def _project(reading: Reading, name: str) -> Project:
    paths, kinds = reading.tree.sizes, reading.kinds
    documents = [path for path in paths if _DOCUMENT.fullmatch(path) and kinds[path] is Kind.PROSE]
    nearest = sorted(documents, key=lambda path: path.count("/"))[:_MOST_DOCUMENTS]
    texts = {path: read_text(content) for path, content in reading.tree.read(nearest).items()}
    return Project(name, reading.source_files, texts)


def _notes_by_piece(notes: Sequence[Note], pieces: Sequence[Piece]) -> dict[Piece, list[Note]]:
    """Tie each entry to one piece: by a number that both name, or by the commit that wrote it."""
    if not notes:
        return {}
    named: dict[str, list[Piece]] = defaultdict(list)
    by_commit = {}
    for piece in pieces:
        for step in piece.steps:
            by_commit[step.commit] = piece if step.changes_code and not step.routine else None
            for ticket in step.tickets:
                named[ticket].append(piece)
        if piece.pull_request:
            named[f"#{piece.pull_request}"].append(piece)
    written = Counter(note.written_by for note in notes)
    tied: dict[Piece, list[Note]] = defaultdict(list)
    for note in notes:
        writer = note.written_by
        candidates = [piece for ticket in sorted(note.entry.tickets) for piece in named[ticket]]
        if writer:
            # An issue may be worked on for several releases, and an entry tells of the latest.
            candidates = [p for p in candidates if p.steps[0].commit.time <= writer.time]
            latest = max((p.largest.release_position for p in candidates), default=0)
            candidates = [p for p in candidates if p.largest.release_position == latest]
            if written[writer] <= _MOST_OWN_ENTRIES and (own := by_commit.get(writer)):
                candidates = candidates or [own]
        if candidates:
            tied[max(candidates, key=lambda piece: piece.effort)].append(note)
    return tied


def _title(piece: Piece, notes: Sequence[Note]) -> Title:
    """Shipped work is not titled "WIP" or "Prototype", nor by a small commit beside such a one."""
    title, chief = piece.title, piece.largest
    own_size = sum([step.size for step in piece.steps if step.title is title])
    is_main = chief.size > _MUCH_LARGER * own_size and not piece.pull_request
    hedged = chief.title if is_main and is_tentative(chief.title.text) else title
    if hedged.words and not is_tentative(hedged.text):
        return title
    if piece.release and (bare := without_hedge(hedged.text)) != hedged.text:
        plain = read_title(bare)
        if plain.words and not (plain.routine or is_tentative(plain.text)):
            return plain._replace(scope=hedged.scope, intent=Intent.FEATURE)
    if not title.words or is_tentative(title.text):
        firsts = (sentences(explanation(entry.text))[:1] for entry, by in notes if by)
        told = [text for first in firsts for text in first if len(text) <= _LONGEST_TITLE]
        if len(told) == 1:
            text = told[0].rstrip(".。")
            return Title(text, title.scope, intent_of("", text), topic_words(text), routine=False)
    return hedged if title.intent is Intent.SUPPORT else title


def _detail(piece: Piece, title: str, notes: Sequence[Note], uses: Counter[str]) -> Quote | None:
    """The user's explanation of what the title says. `uses` counts the words of all titles.

    One issue can have several entries, and one piece several commits. A wrong quotation is worse
    than none, so a text that is not the body under the title must be plainly about the same thing.
    """
    if not (notes or any(step.commit.body for step in piece.steps)):
        return None
    own = [step for step in piece.steps if step.authored and not step.routine]
    # `_title` may have taken the words of another commit, whose body then explains them.
    heading = piece.title if title in ("", piece.title.text) else piece.largest.title
    titled = [step for step in own if step.title is heading]
    for step in titled:
        if said := explanation(step.commit.body, title):
            return Quote(said, step.commit)
    tickets = {f"#{piece.pull_request}", *(each for step in titled for each in step.tickets)}
    commits = [step.commit for step in titled or own]
    texts = [
        (entry.text, by) for entry, by in notes if by and (by in commits or tickets & entry.tickets)
    ]
    texts += [(s.commit.body, s.commit) for s in own if s.commit.body and s not in titled]
    if not (texts and (words := topic_words(title))):
        return None
    rarest = min(uses[word] for word in words)
    telling = {word for word in words if uses[word] <= 2 * rarest}
    fit: dict[float, list[Quote]] = defaultdict(list)
    for text, by in texts:
        said = explanation(text, title)
        mends = intent_of("", said.partition(" ")[0]) is Intent.FIX
        if telling & topic_words(said) and not (mends and piece.title.intent is Intent.FEATURE):
            fit[agreement(title, said)].append(Quote(said, by))
    best = max(fit, default=0)
    # Where two texts agree equally, the title doesn't tell which it is.
    is_plain = best >= _LEAST_AGREEMENT and len({quote.text for quote in fit[best]}) == 1
    return fit[best][0] if is_plain else None


def _result(piece: Piece, notes: Sequence[Note]) -> Quote | None:
    """The first measured outcome in the user's own words, under the title if there is one."""
    own = [step for step in piece.steps if step.authored and not step.routine]
    own.sort(key=lambda step: step.title is not piece.title)
    texts = [(step.commit.body, step.commit) for step in own]
    texts += [(entry.text, by) for entry, by in notes if by]
    texts += [(step.title.text, step.commit) for step in own]
    for text, by in texts:
        if text and (said := measured_result(text)):
            return Quote(said, by)
    return None
