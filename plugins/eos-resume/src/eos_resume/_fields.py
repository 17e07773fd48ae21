"""Read the fields of a structured resume, which people and spreadsheets fill in loosely."""

import re

from eos_core import EosError, parse_date
from eos_resume._dates import When, find_period, in_order, is_now, is_period
from eos_resume._lines import bullet_length, clean, urls_in
from eos_resume._resume import Bullet, Entry, Resume

_BLANKS = ("", "-", "–", "—", "n/a", "na", "null", "none")


def field_key(name: str) -> str:
    """`Started On`, `started_on` and `startedOn` are one name."""
    return re.sub(r"[\W_]", "", name.lower())


def set_period(entry: Entry, start: str, end: str, resume: Resume) -> None:
    """Date the entry. A date that can't be read is left out and reported, never guessed."""

    def read(text: str) -> str | None:
        if text.lower() in _BLANKS or is_now(text):
            return None
        try:
            return parse_date(re.sub(r"^(\d{4})\.0$", r"\1", text))  # A year from a spreadsheet.
        except EosError as error:
            found = find_period(text) if is_period(text) else None
            date = found.when.start if found and not found.is_range else None
            if date is None or "ambiguous" in error.message:
                outcome = f"Only {date} is kept." if date else "It is left out."
                resume.unread.append(f"“{entry.title}”: {error.message} {outcome}")
            return date

    first, last = read(start), read(end)
    if not in_order(first, last):
        resume.unread.append(backwards(entry.title, When(first, last)))
        return
    entry.when = When(first, last, is_now(end))


def backwards(title: str, when: When) -> str:
    return f"“{title}” ends ({when.end}) before it starts ({when.start}), so it is left undated."


def add_prose(entry: Entry, text: str) -> None:
    """Sort free text into bullets and description. LinkedIn runs the lines of a list together."""
    prose = [entry.description] if entry.description else []
    for row in re.split(r"\n|(?<=\s)(?=[•●▪])|(?<=  )(?=[-*] )", text):
        mark = bullet_length(row)
        if not (line := clean(row[mark:])):
            continue
        if mark:
            entry.bullets.append(Bullet(line, urls_in(line)))
        else:
            prose.append(line)
            entry.links += urls_in(line)
    entry.description = "\n".join(prose)
