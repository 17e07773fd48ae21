"""Turn the lines of a resume into its entries, and account for the lines that are left."""

import re
from dataclasses import replace

from eos_resume import _vocabulary as words
from eos_resume._boundaries import Block, split_entries
from eos_resume._dates import When, in_order, is_duration
from eos_resume._doubts import doubts_about, guessed_types, not_understood
from eos_resume._employers import follow_order, follow_places, follow_types, share_employers
from eos_resume._fields import backwards
from eos_resume._header import PROJECT_KINDS, is_column_titles, period_of, read_header
from eos_resume._headings import PERSONAL, SKIPPED
from eos_resume._introduction import introduction, is_contact
from eos_resume._lines import Line, urls_in, width
from eos_resume._prose import is_dated_header, is_prose
from eos_resume._resume import Bullet, Entry, Resume
from eos_resume._sections import Section, split_sections
from eos_resume._stray_dates import period_below

_STACK = re.compile(
    r"(?i)(?:(?:key )?tech(?:nologies|nology)?(?: stack| used)?|stack|tools(?: used)?|environment"
    r"|built with|技术栈|技術棧|使用技术|主要技术|开发环境|开发工具|技术选型)\s*[:：]\s*(.+)"
)
_LABEL = re.compile(
    r"(?i)(?:(?:key |job )?(?:responsibilities|achievements|accomplishments|description|duties)"
    r"|(?:工作|项目|主要)?(?:内容|描述|职责|业绩|成果|简介))\s*[:：]?"
)


def read_lines(lines: list[Line]) -> Resume:
    resume = Resume()
    resume.name, resume.headline = introduction(lines)
    introduced = f"{resume.name} {resume.headline}"
    for section in split_sections(lines):
        if not section.title:
            left = _read_opening(section, resume)
        elif section.kind in (PERSONAL, SKIPPED):
            left = _read_skipped(section, resume)
        else:
            left = _read_section(section, resume)
        if left := [line for line in left if line.text not in introduced]:
            resume.unread.append(not_understood(section, left))
    return resume


def refine_type(entry: Entry, heading: str = "") -> str:
    """The type of experience, from the kind of its section and the words of its header."""
    if entry.type == "work" and words.INTERNSHIP.search(f"{entry.role} {entry.context}"):
        return "internship"
    is_study = words.SCHOOL.search(entry.organization) and words.DEGREE.search(entry.role)
    if entry.type == "work" and is_study and not words.ROLE.search(entry.role):
        return "education"
    if entry.type != "project":
        return entry.type
    header = f"{heading} {entry.name} {entry.context}".lower()
    for pattern, kind in (
        (words.COMPETITION.pattern, "competition"),
        ("open[- ]source|开源", "open_source"),
        ("capstone|graduation project|final[- ]year project|毕业设计", "graduation_project"),
        (
            "(?:course|class|academic|university|school) projects?|课程(?:设计|项目)",
            "course_project",
        ),
    ):
        if re.search(pattern, header):
            return kind
    return "personal"


def _read_opening(section: Section, resume: Resume) -> list[Line]:
    """What precedes any heading: contact details, or the whole of a resume that has none."""
    start = _first_entry(section.lines)
    top = [line for line in section.lines[:start] if not any(map(is_contact, line.cells))]
    rest = [line for line in section.lines[start:] if line.text != resume.name]
    return top + _read_section(replace(section, lines=rest), resume)


def _read_skipped(section: Section, resume: Resume) -> list[Line]:
    """Jobs can follow a summary, skills or awards, under a heading that we could not see."""
    lines = section.lines
    start = _first_entry(lines)
    resume.skipped += [section.title] if start else []
    dated = [at for at in range(start, len(lines)) if is_dated_header(lines[at])]
    headers = [" ".join(line.text for line in lines[max(start, at - 2) : at + 2]) for at in dated]
    if section.kind == PERSONAL:
        are_entries = any(words.ROLE.search(text) or words.SCHOOL.search(text) for text in headers)
    else:
        # Awards and courses have dates and name schools too, but don't tell of work in a role.
        are_entries = any(
            words.ROLE.search(text) and sum(line.bullet for line in lines[at : at + 5]) > 1
            for at, text in zip(dated, headers, strict=True)
        )
    if are_entries:
        return _read_section(Section(section.title, None, lines[start:]), resume)
    resume.skipped += [section.title] if lines and not start else []
    return [lines[at] for at in dated] if section.kind == PERSONAL else []


def _first_entry(lines: list[Line]) -> int:
    """Where the first header with a range of dates begins, or the end if there is none."""
    dated = next((at for at, line in enumerate(lines) if is_dated_header(line)), None)
    if dated is None:
        return len(lines)
    # Where every paragraph has space above it, as in Markdown, a space ends nothing.
    is_spaced = all(line.gap >= 0.5 for line in lines[1:] if not line.bullet)
    start = dated
    while start > max(0, dated - 2):
        above, line = lines[start - 1 : start + 1]
        is_apart = line.gap >= 0.5 and not is_spaced and above.style == line.style
        if is_apart or above.bullet or is_prose(above) or is_contact(above.cells[0]):
            break
        start -= 1
    return start


def _read_section(section: Section, resume: Resume) -> list[Line]:
    """Add the section's entries to the resume, and return the lines that made none."""
    kind = section.kind or "other"
    left, blocks = split_entries(
        [line for line in section.lines if not is_column_titles(line)], kind
    )
    entries: list[tuple[Entry, Block]] = []
    for block in blocks:
        entry = _entry(block, _kind_of(block, section.kind))
        if entries and _is_rest_of(entry, *entries[-1]):
            block = Block(entries[-1][1].header + block.header, block.body)
            entries[-1] = (_entry(block, entry.type), block)
        elif entry.title and _is_believable(entry, block, section.kind, bool(entries)):
            entries.append((entry, block))
        else:
            left += block.header + block.body
    follow_order(entries)
    follow_places([entry for entry, _ in entries])
    resume.unread += [doubt for pair in entries for doubt in doubts_about(*pair)]
    if entries and section.kind is None:
        resume.unread.append(guessed_types(section))
        follow_types([entry for entry, _ in entries])
    for entry in share_employers(entries):
        entry.type = refine_type(entry, section.title)
        if not in_order(entry.when.start, entry.when.end):
            resume.unread.append(backwards(entry.title, entry.when))
            entry.when = When()
        resume.entries.append(entry)
    return left


def _is_believable(entry: Entry, block: Block, kind: str | None, follows_entry: bool) -> bool:
    """The less a heading vouches for an entry, the more the entry has to show for itself."""
    if re.search(r"\w@\w+\.|^[\W\d]{1,2}$", entry.title):
        return False
    if kind is None:
        is_alike = follows_entry and entry.when != When() and words.names_entry(entry.title)
        return is_alike or any(map(is_dated_header, block.header))
    if entry.name or entry.when != When():
        return True
    if kind == "education":
        return bool(words.SCHOOL.search(entry.title) or words.DEGREE.search(entry.title))
    style = block.header[0].style
    is_titled = kind != "other" and bool(style.bold or style.level)
    is_named = words.ROLE.search(entry.title) or words.names_organization(entry.title)
    return is_titled or bool(is_named or entry.bullets or any(map(period_of, block.header)))


def _is_rest_of(entry: Entry, above: Entry, block: Block) -> bool:
    """Whether a role with dates and nothing else is followed by its employer and its bullets."""
    is_bare = bool(above.role) and not (above.organization or above.name or block.body)
    return is_bare and bool(entry.organization) and not entry.role and entry.when == When()


def _kind_of(block: Block, heading: str | None) -> str:
    """The kind that the heading gives, unless there is none or the entry plainly belies it."""
    text = " ".join(line.text for line in block.header)
    is_school, is_degree, is_role = (
        bool(sign.search(text)) for sign in (words.SCHOOL, words.DEGREE, words.ROLE)
    )
    if heading is None:
        is_study = is_school and (is_degree or not is_role)
        return "education" if is_study else "work" if is_role else "other"
    is_job = is_role and not (is_school or is_degree) and any(line.bullet for line in block.body)
    return "work" if heading == "education" and is_job else heading


def _entry(block: Block, kind: str) -> Entry:
    aside = [text for line in block.header + block.body for text in line.aside]
    header = [line for line in block.header if not is_prose(line)]
    body = [line for line in block.header if is_prose(line)] + block.body
    if body and body[0] is block.header[0]:
        name, summary = _name_and_summary(body[0])
        header, body = [name, *header], [*summary, *body[1:]]
    # A row of a table can hold the description as well.
    body[:0] = [Line([cell]) for line in header for cell in line.cells[1:] if width(cell) > 120]
    header = [
        replace(line, cells=line.cells[:1] + [c for c in line.cells[1:] if width(c) <= 120])
        for line in header
    ]
    entry = read_header(header, aside, kind)
    if entry.when == When():
        entry.when = period_below(body)
    prose = [entry.description] if entry.description else []
    has_bullets = any(line.bullet for line in body)
    for line in body:
        links = list(dict.fromkeys(line.links + urls_in(line.text)))
        stack = _STACK.match(line.text)
        if stack:
            entry.technologies += [name for name in words.split_list(stack[1]) if width(name) < 30]
        if line.bullet:
            entry.bullets.append(Bullet(line.text, links))
            continue
        entry.links += links
        if words.is_technology_list(line.text) and not stack and not is_prose(line):
            entry.technologies += words.split_list(line.text)
        elif not has_bullets and _is_unmarked_bullet(line, body, kind):
            entry.bullets.append(Bullet(line.text, links))
        elif not (line.text in links or is_duration(line.text) or _LABEL.fullmatch(line.text)):
            prose.append(line.text)
    entry.description = "\n".join(prose)
    return entry


def _is_unmarked_bullet(line: Line, body: list[Line], kind: str) -> bool:
    """A job told in several separate sentences is a list, even with no marks before them."""
    if kind in (*PROJECT_KINDS, "education") or _STACK.match(line.text):
        return False
    return is_prose(line) and width(line.text) > 20 and sum(map(is_prose, body[:8])) > 1


def _name_and_summary(line: Line) -> tuple[Line, list[Line]]:
    """Split an entry that is a single line, like "Name: what it does"."""
    text = line.text
    cut = re.search(r": |：| [–—-] ", text)
    at = cut.start() if cut and cut.start() < 90 else len(line.lead)
    if not at:
        return (line, []) if len(text) <= 400 else (Line([text[:80] + "…"]), [Line([text])])
    summary = text[at:].lstrip(":：–—-,， ")
    rest = [Line([summary])] if summary else []
    return replace(line, cells=[text[:at]]), rest
