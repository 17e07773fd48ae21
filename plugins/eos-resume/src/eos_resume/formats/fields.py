"""Read the fields of a structured resume, which people and spreadsheets fill in loosely."""

import re
from itertools import pairwise

from eos_core import MONTH_NAMES, EosError, parse_date
from eos_resume._messages import tr
from eos_resume.language.characters import bullet_length, clean, ends_sentence, has_han, urls_in
from eos_resume.language.dates import When, find_period, in_order, is_now, is_period
from eos_resume.resume import Bullet, Entry, Resume, backwards

_BLANKS = ("", "-", "–", "—", "n/a", "na", "null", "none")
_IN_A_RANGE = re.compile(rf"(?i)\W?\d|q[1-4]|(?:{'|'.join(f'{m[:3]}|{m}' for m in MONTH_NAMES)})\b")
_LIST_OPENING = re.compile(r"(?:^|[.:!。：])\s*([-–—*+·•●▪]|1[.)、](?!\d))(?=\s*[^\W\d]|\s)")


def field_key(name: str) -> str:
    """`Started On`, `started_on` and `startedOn` are one name."""
    return re.sub(r"[\W_]", "", name.lower())


def set_period(entry: Entry, start: str, end: str | None, resume: Resume) -> None:
    """Date the entry. A date that can't be read is left out and reported, never guessed.

    A blank `end` is how these formats say that it goes on. With None the end is unknown.
    """

    def read(text: str) -> str | None:
        if text.lower() in _BLANKS or is_now(text):
            return None
        try:
            return parse_date(re.sub(r"^(\d{4})\.0$", r"\1", text))  # A year from a spreadsheet.
        except EosError as error:
            found = find_period(text) if is_period(text) else None
            date = found.when.start if found and not found.is_range else None
            if date is None or (len(date) == 4 and len(re.findall(r"\d+", text)) == 3):
                outcome = tr("Only {date} is kept.", date=date) if date else tr("It is left out.")
                resume.unread.append(f"“{entry.title}”: {error.message} {outcome}")
            return date

    first, last = read(start), read(end or "")
    if not in_order(first, last):
        resume.unread.append(backwards(entry.title, When(first, last)))
        return
    entry.is_ongoing_by_default = bool(first) and end is not None and end.lower() in _BLANKS
    entry.when = When(first, last, entry.is_ongoing_by_default or is_now(end or ""))


def set_date(entry: Entry, date: str, resume: Resume) -> None:
    """Date an award, a certificate or a publication, which has one date and never goes on."""
    set_period(entry, date, None, resume)
    entry.when = When(entry.when.start, entry.when.start)


def add_prose(entry: Entry, text: str) -> None:
    """Sort free text into bullets and description. LinkedIn runs the lines of a list together."""
    prose = [entry.description] if entry.description else []
    for row in _rows(text):
        mark = bullet_length(row)
        if not (line := clean(row[mark:])):
            continue
        if mark:
            entry.bullets.append(Bullet(line, urls_in(line)))
        else:
            prose.append(line)
            entry.links += urls_in(line)
    entry.description = "\n".join(prose)


def _rows(text: str) -> list[str]:
    rows = re.split(r"\n|(?<=\s)(?=[•●▪➢✓])|(?<=  )(?=[-*] )", text)
    # Where the items have rows of their own, a dash within one is only a dash.
    if sum(bullet_length(row) > 0 for row in rows) > 1:
        return rows
    return [item for row in rows for item in _run_together(row)]


def _run_together(row: str) -> list[str]:
    """Cut "- Wrote X - Ran Y" or "1. Wrote X 2. Ran Y" at the mark that its list opens with."""
    opening = _LIST_OPENING.search(row)
    if opening is None:
        return [row]
    cuts, mark = [0, opening.start(1)], opening[1]
    if mark == "-" and " – " in row and " -" not in row[opening.end() :]:
        mark = "–"  # Word and phones lengthen each hyphen that stands between two words.
    is_numbered = mark[0] == "1"
    pattern = rf"\d+{re.escape(mark[1:])}(?!\d)" if is_numbered else re.escape(mark)
    for found in re.finditer(rf"(?<=[\s.;。；]){pattern}" if mark not in "•●▪" else pattern, row):
        item, rest = row[cuts[-1] : found.start()], row[found.end() :]
        if found.start() <= cuts[-1] or item.count("(") > item.count(")"):
            continue
        if found[0][:-1] == str(len(cuts)) if is_numbered else _is_mark(found[0], item, rest):
            cuts.append(found.start())
    items = [row[start:stop] for start, stop in pairwise([*cuts, len(row)])]
    if len(items) == 2:
        return [row]
    return [
        items[0],
        *(f"- {item[len(mark) + (is_numbered and at > 8) :]}" for at, item in enumerate(items[1:])),
    ]


def _is_mark(mark: str, item: str, rest: str) -> bool:
    """Whether a dash opens the next item, and doesn't join a range or two parts of this one."""
    if mark not in "-–—" or ends_sentence(item.rstrip()):
        return True
    following = rest.split(f" {mark} ")[0].strip()
    last, first = item.split()[-1], following.partition(" ")[0]
    is_range = all(_IN_A_RANGE.match(word) for word in (last, first)) or is_now(first)
    is_phrase = " " in following or has_han(following)
    opens_alike = following[:1].islower() == item[1:].lstrip()[:1].islower()
    return is_phrase and opens_alike and not is_range
