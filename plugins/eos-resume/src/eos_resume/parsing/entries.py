"""Turn the lines of a resume into its entries, and account for the lines that are left."""

import re
from dataclasses import replace

from eos_resume.language import vocabulary as words
from eos_resume.language.achievements import types_in_item
from eos_resume.language.characters import urls_in, width
from eos_resume.language.dates import When, in_order, is_duration
from eos_resume.language.headings import PERSONAL, SKIPPED
from eos_resume.layout.lines import Line
from eos_resume.parsing.achievement_lists import take_achievements
from eos_resume.parsing.boundaries import Block, split_entries
from eos_resume.parsing.doubts import doubts_about, guessed_types, not_understood
from eos_resume.parsing.header import PROJECT_KINDS, is_column_titles, period_of, read_header
from eos_resume.parsing.introduction import introduction, is_contact
from eos_resume.parsing.linkedin_profile import profile_jobs
from eos_resume.parsing.neighbours import follow_order, follow_places, follow_types, share_employers
from eos_resume.parsing.prose import is_dated_header, is_prose
from eos_resume.parsing.sections import Section, split_sections
from eos_resume.parsing.stray_dates import period_below
from eos_resume.resume import Bullet, Entry, Resume, backwards, refine_type

_STACK = re.compile(
    r"(?i)(?:(?:key )?tech(?:nologies|nology)?(?: stack| used)?|stack|tools(?: used)?|environment"
    r"|built with|技术栈|技術棧|使用技术|主要技术|开发环境|开发工具|技术选型)\s*[:：]\s*(.+)"
)
_PROJECT = re.compile(r"(?i)(?:project|项目)\s*[:：]\s*(?=\S)")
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
            left = _read_list(_above_name(section, resume.name), resume)
        else:
            achievements, rest = take_achievements(section)
            left = _read_section(replace(section, lines=rest), resume)
            resume.entries += achievements
        if left := [line for line in left if line.text not in introduced]:
            resume.unread.append(not_understood(section, left))
    return resume


def _read_opening(section: Section, resume: Resume) -> list[Line]:
    """What precedes any heading: contact details, or the whole of a resume that has none."""
    start = _first_entry(section.lines)
    top = [line for line in section.lines[:start] if not any(map(is_contact, line.cells))]
    rest = [line for line in section.lines[start:] if line.text != resume.name]
    return top + _read_section(replace(section, lines=rest), resume)


def _above_name(section: Section, name: str) -> Section:
    """The last section of a sidebar runs on into the name at the top of the main column."""
    stop = next(
        (
            at
            for at, line in enumerate(section.lines)
            if line.text == name and line.style.size >= 16
        ),
        None,
    )
    has_entries = any(map(is_dated_header, section.lines[stop:]))
    return section if has_entries else replace(section, lines=section.lines[:stop])


def _read_list(section: Section, resume: Resume) -> list[Line]:
    """Read a summary, skills or awards. Jobs can follow, under a heading that we could not see."""
    lines = section.lines
    start = _first_entry(lines)
    dated = [at for at in range(start, len(lines)) if is_dated_header(lines[at])]
    headers = [" ".join(line.text for line in lines[max(start, at - 2) : at + 2]) for at in dated]
    if section.kind == PERSONAL:
        are_entries = any(words.ROLE.search(text) or words.SCHOOL.search(text) for text in headers)
    else:
        # Awards and courses have dates and name schools too, but don't tell of work in a role.
        are_entries = any(
            words.ROLE.search(text)
            and not (lines[at].bullet or types_in_item(lines[at].text))
            and sum(line.bullet for line in lines[at : at + 5]) > 1
            for at, text in zip(dated, headers, strict=True)
        )
    achievements, rest = take_achievements(
        replace(section, lines=lines[:start] if are_entries else lines)
    )
    left = []
    if are_entries:
        left = _read_section(Section(section.title, None, lines[start:]), resume)
    elif section.kind == PERSONAL:
        left = [lines[at] for at in dated if lines[at] in rest]
    resume.entries += achievements
    if rest and achievements and section.kind == SKIPPED:
        return left + rest
    resume.skipped += [section.title] if rest else []
    return left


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
    if kind == "work" and (jobs := profile_jobs(section.lines)):
        for job, body in jobs:
            _read_body(job, body)
            _add(job, section, resume)
        return []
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
        _add(entry, section, resume)
    return left


def _add(entry: Entry, section: Section, resume: Resume) -> None:
    entry.type = refine_type(entry, section.title)
    if not in_order(entry.when.start, entry.when.end):
        resume.unread.append(backwards(entry.title, entry.when))
        entry.when = When()
    resume.entries.append(entry)


def _is_believable(entry: Entry, block: Block, kind: str | None, follows_entry: bool) -> bool:
    """Whether this is really an entry. Under an unknown heading that takes more signs."""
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
    """The kind that the heading gives, unless there is none or the entry plainly differs."""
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
    entry = _project_of_a_job(header, aside, kind) or read_header(header, aside, kind)
    if entry.when == When():
        entry.when = period_below(body)
    _read_body(entry, body)
    return entry


def _project_of_a_job(header: list[Line], aside: list[str], kind: str) -> Entry | None:
    """`Project: Ledger` among the jobs or degrees is no position, unless it names a role too."""
    label = header and kind in ("work", "education") and _PROJECT.match(header[0].cells[0])
    if not label or any(words.ROLE.search(line.text) for line in header):
        return None
    named = replace(header[0], cells=[header[0].cells[0][label.end() :], *header[0].cells[1:]])
    return replace(read_header([named, *header[1:]], aside, "project"), type="other")


def _read_body(entry: Entry, body: list[Line]) -> None:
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
        elif not has_bullets and _is_unmarked_bullet(line, body, entry.type):
            entry.bullets.append(Bullet(line.text, links))
        elif not (line.text in links or is_duration(line.text) or _LABEL.fullmatch(line.text)):
            prose.append(line.text)
    entry.description = "\n".join(prose)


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
