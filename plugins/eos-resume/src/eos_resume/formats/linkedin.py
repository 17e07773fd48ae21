"""Read the CSV files of LinkedIn's data export. Each is known by its columns, not its name."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from eos_core import EosError
from eos_resume._messages import tr
from eos_resume.formats.fields import add_prose, field_key, set_date, set_period
from eos_resume.language.achievements import ACHIEVEMENT_TYPES
from eos_resume.language.characters import clean
from eos_resume.resume import Entry, Resume, in_language_of, refine_type

FILES = (
    "profile",
    "positions",
    "education",
    "projects",
    "volunteering",
    "honors",
    "certifications",
    "publications",
    "patents",
)
"""The files that are read. The rest of an export, such as its messages, is never opened."""
OTHER_FILES = ("courses", "languages", "skills")

_START, _END = ("startedon", "startdate"), ("finishedon", "enddate", "endedon")
_DATE = ("issuedon", "publishedon", *_START, "filedon")
_KINDS = [
    ("work", {"companyname", "title"}),
    ("volunteer", {"companyname", "role"}),
    ("education", {"schoolname"}),
    ("profile", {"firstname", "lastname", "headline"}),
    ("certificate", {"name", "authority"}),
    ("publication", {"name", "publishedon"}),
    ("publication", {"title", "filedon"}),  # Patents.
    ("award", {"title", "issuedon"}),
    ("project", {"title", "description", "url"}),
]
_NOTE_LINES = 30
_WORD_OR_YEAR = re.compile(r"[^\W\d_]|\b(?:19|20)\d\d\b")


@dataclass(frozen=True)
class Table:
    kind: str
    columns: list[str]
    separator: str
    header_line: int
    text: str


def find_table(text: str) -> Table | None:
    """The table in `text`, below any notes and with any separator, if it is one of LinkedIn's."""
    lines = text.split("\n", _NOTE_LINES)
    for number, line in enumerate(lines[:_NOTE_LINES]):
        for separator in ",;\t|，；":
            cells = next(csv.reader([line[:2000].replace("\0", "")], delimiter=separator), [])
            columns = [field_key(cell) for cell in cells]
            kind = next((kind for kind, needed in _KINDS if needed <= {*columns}), None)
            is_dated = kind == "profile" or {*_DATE, *_END} & {*columns}
            if kind and is_dated:
                return Table(kind, columns, separator, number + 1, "\n".join(lines[number + 1 :]))
    return None


def read_table(table: Table, resume: Resume) -> None:
    resume.origin = "linkedin"
    for number, row in _rows(table):
        if table.kind == "profile":
            resume.name = clean(f"{row.get('firstname', '')} {row.get('lastname', '')}")
            resume.headline = clean(row.get("headline", ""))
            return
        entry = _named(row, table.kind)
        # A note or a total under the table has words in its first cell, and at most counts beside.
        is_note = not any(_WORD_OR_YEAR.search(row.get(each, "")) for each in table.columns[1:])
        if not entry.title or (is_note and table.kind in ("work", "volunteer")):
            text = clean(" ".join(row.values()))[:100]
            resume.unread.append(
                tr(
                    "Line {number} is not a whole entry, so it is left out: “{text}”",
                    number=number,
                    text=text,
                )
            )
            continue
        _set_dates(entry, row, table, resume)
        entry.context, entry.place = clean(row.get("cause", "")), clean(row.get("location", ""))
        entry.links = [clean(row["url"])] if row.get("url") else []
        for column in ("description", "notes", "activities"):
            add_prose(entry, row.get(column, ""))
        entry.type = refine_type(entry)
        resume.entries.append(entry)


def _set_dates(entry: Entry, row: dict[str, str], table: Table, resume: Resume) -> None:
    end = clean(_first(row, _END))
    if table.kind not in ACHIEVEMENT_TYPES:
        has_end = not {*_END}.isdisjoint(table.columns)
        set_period(entry, clean(_first(row, _START)), end if has_end else None, resume)
        return
    set_date(entry, clean(_first(row, _DATE)), resume)
    if end:
        with in_language_of(entry):
            entry.description = tr("Expires {date}", date=end)


def _first(row: dict[str, str], columns: tuple[str, ...]) -> str:
    return next((row[column] for column in columns if row.get(column)), "")


def _named(row: dict[str, str], kind: str) -> Entry:
    if kind in ("project", *ACHIEVEMENT_TYPES):
        issuer = _first(row, ("authority", "publisher", "issuer"))
        return Entry(kind, clean(_first(row, ("title", "name"))), clean(issuer))
    roles = (
        clean(row.get(column, "")) for column in ("title", "role", "degreename", "fieldofstudy")
    )
    organization = clean(_first(row, ("companyname", "schoolname")))
    return Entry(kind, organization=organization, role=", ".join(filter(None, roles)))


def _rows(table: Table) -> Iterator[tuple[int, dict[str, str]]]:
    named = [column for column in table.columns if column]
    if repeated := next((column for column in named if named.count(column) > 1), None):
        raise EosError(
            tr(
                "line {number}: two columns are both named {name}",
                number=table.header_line,
                name=repr(repeated),
            ),
            hint=tr("Delete or rename one of them."),
        )
    # Spaces after a closing quote are harmless, but would stop the strict reader.
    text = re.sub(rf'" +(?=[{table.separator}\n]|\Z)', '"', table.text)
    reader = csv.reader(
        io.StringIO(text), delimiter=table.separator, skipinitialspace=True, strict=True
    )
    number = table.header_line + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(table.columns) :]):
                raise csv.Error(tr("more cells than the header has"))
            is_header = [field_key(cell[:40]) for cell in cells] == table.columns
            if any(cell.strip() for cell in cells) and not is_header:
                yield (
                    number,
                    {key: cell.strip() for key, cell in zip(table.columns, cells, strict=False)},
                )
            number = table.header_line + reader.line_num + 1
    except csv.Error as error:
        raise EosError(
            tr("line {number}: the row cannot be read ({cause})", number=number, cause=error),
            hint=tr("Text that holds a separator or a quote must be in a pair of double quotes."),
        ) from None
