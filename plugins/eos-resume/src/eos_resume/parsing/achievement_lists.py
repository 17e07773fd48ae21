"""Find the awards, certificates and publications of a section.

They come as short items, often one line each and often undated, so the rules for jobs don't fit.
"""

import re
from dataclasses import replace
from itertools import pairwise

from eos_resume.language import vocabulary as words
from eos_resume.language.achievements import (
    ACHIEVEMENT_TYPES,
    may_list_achievements,
    types_in_heading,
    types_in_item,
)
from eos_resume.language.characters import join_wrapped, urls_in, width
from eos_resume.language.dates import is_period
from eos_resume.language.headings import PERSONAL, SKIPPED, heading_kind, names_personal_details
from eos_resume.layout.lines import Line
from eos_resume.parsing.achievement_fields import CREDENTIAL_DETAIL, read_achievement
from eos_resume.parsing.header import period_of, split_outside_brackets
from eos_resume.parsing.introduction import is_contact
from eos_resume.parsing.prose import is_prose
from eos_resume.parsing.sections import Section
from eos_resume.resume import Entry

_LABELLED = re.compile(r"([^:：]{2,40})[:：]\s*(\S.*)")
_NOTHING = re.compile(r"(?i)(?:none|n/a|暂无|无|.*\brequest)\W*")
_CITATION_NUMBER = re.compile(r"\[\d{1,3}\] ?\w")
_SEMICOLONS = re.compile("[;；]")
# Not the comma: "Winner, Best Paper Award" is one award.
_LIST_MARKS = re.compile("[;；、，]")
_RANK = re.compile(".{0,2}(?:[一二三特]等奖|[金银铜][奖牌]|第.名)")
_COMMAS = re.compile("[;；、,，|｜•·]")
_PLURAL = re.compile(r"(?i)(?:awards|hono(?:u)?rs|ships|cations|cates|papers|patents|articles)$")
# Of the widest line. Letters differ in width, so a count of them is only near.
_FULL_LINE = 0.85


def take_achievements(section: Section) -> tuple[list[Entry], list[Line]]:
    """The section's achievements, and the lines that are none."""
    is_listed = may_list_achievements(section.title)
    holds_entries = section.kind not in (PERSONAL, SKIPPED)
    if holds_entries and not is_listed:
        return [], section.lines
    named = types_in_heading(section.title)
    entries, lines = _take_labelled(section.lines)
    if not is_listed:
        return entries, lines
    if holds_entries:
        found, rest = _take_from_among_entries(lines, named)
        return entries + found, rest
    # Under "Skills & Certificates" or "Achievements", only an item's own words make it one.
    is_mixed = not named or names_personal_details(section.title)
    rest = []
    for types, group in _under_subheadings(lines, named):
        for item in [[line] for line in group] if is_mixed and named else _items(group, types):
            if is_mixed and not types_in_item(" ".join(line.text for line in item[:2])):
                rest += item
            elif not _NOTHING.fullmatch(item[0].text):
                entries += _read(item, types)
    return entries, rest


def _take_labelled(lines: list[Line]) -> tuple[list[Entry], list[Line]]:
    """Lines like "Certifications: A, B", which stand among the skills of many resumes."""
    entries: list[Entry] = []
    rest = []
    for line in lines:
        label = _LABELLED.fullmatch(line.text)
        types = types_in_heading(label[1]) if label and heading_kind(label[1]) == SKIPPED else []
        # After "Writing:" in a list of skills come kinds of writing, not titles.
        if not label or not types or label[1].lower() == "writing":
            rest.append(line)
        elif not _NOTHING.fullmatch(label[2]):
            is_citation = types == ["publication"]
            separator = _SEMICOLONS if is_citation or _SEMICOLONS.search(label[2]) else _COMMAS
            for text in _pieces(label[2], separator):
                entries += _read([Line([text], links=line.links)], types)
    return entries, rest


def _take_from_among_entries(lines: list[Line], named: list[str]) -> tuple[list[Entry], list[Line]]:
    """Under "Education & Awards", an achievement is a line that says so and has no body."""
    entries: list[Entry] = []
    rest: list[Line] = []
    for line, below in pairwise([*lines, Line([""])]):
        is_in_body = line.bullet and any(not above.bullet for above in rest)
        has_body = is_period(below.text) or (
            below.bullet and (not line.bullet or below.indent > line.indent + 2)
        )
        is_degree = words.DEGREE.search(line.text) and words.SCHOOL.search(line.text)
        if {*types_in_item(line.text)} & {*named} and not (is_in_body or has_body or is_degree):
            entries += _read([line], named)
        else:
            rest.append(line)
    return entries, rest


def _under_subheadings(lines: list[Line], named: list[str]) -> list[tuple[list[str], list[Line]]]:
    """The lines under each subheading like "Journal articles", with the types that it names."""
    subheadings = [
        line
        for line, below in pairwise(lines)
        if not period_of(line)
        and len(line.text.split()) <= 4
        and (heading_kind(line.text) or _PLURAL.search(line.text) or line.text[-1] in ":：")
        and (line.style != below.style or line.bullet != below.bullet or line.text[-1] in ":：")
    ]
    styles = {line.style for line in subheadings} - {ln.style for ln in lines if period_of(ln)}
    groups: list[tuple[list[str], list[Line]]] = [(named, [])]
    for line in lines:
        is_set_alike = line.style in styles and (line.style.bold or line.style.size)
        if line in subheadings or (is_set_alike and len(line.text.split()) <= 2):
            groups.append((types_in_heading(line.text) or named, []))
        elif "@" not in line.text or not is_contact(line.text):
            groups[-1][1].append(line)
    return [group for group in groups if group[1]]


def _items(lines: list[Line], types: list[str]) -> list[list[Line]]:
    """The lines of each item: its title, then its issuer, its date or its description."""
    dated = [at for at, line in enumerate(lines) if _has_own_date(line)]
    starts = _starts_by_look(lines) or _starts_by_dates(lines, dated) or _starts_by_space(lines)
    items: list[list[Line]] = []
    for at, line in enumerate(lines):
        item = items[-1] if items else []
        is_second_date = at in dated and not line.bullet and any(map(_has_own_date, item))
        is_next = is_second_date and line.style == item[0].style and not _is_detail(line)
        is_start = not item or is_next or _CITATION_NUMBER.match(line.text)
        if is_start or (at in starts if starts else _opens_item(line, item, types)):
            items.append([line])
        elif _is_wrapped(item, line, lines):
            item[0] = replace(item[0], cells=[join_wrapped(item[0].text, line.text)])
        else:
            item.append(line)
    return items


def _starts_by_look(lines: list[Line]) -> set[int]:
    """The lines that are set like the first, where titles are bullets or stand out."""
    first = lines[0]
    if first.bullet:
        return {at for at, ln in enumerate(lines) if ln.bullet and ln.indent <= first.indent + 2}
    # A bold name among the authors of a citation is no title.
    is_title = first.style.level or first.style.size or not first.lead
    alike = {at for at, line in enumerate(lines) if line.style == first.style and not line.bullet}
    if not is_period(first.text):  # A date may be set like the title that it follows.
        alike -= {at for at, line in enumerate(lines) if is_period(line.text)}
    differs = any(line.style != first.style and not line.lead for line in lines)
    return alike if is_title and differs else set()


def _starts_by_dates(lines: list[Line], dated: list[int]) -> set[int]:
    """Items of two or three lines each, which show by a date on every second or third line."""
    if not dated or (len(dated) == 1 and not is_period(lines[dated[0]].text)):
        return set()
    length, over = divmod(len(lines), len(dated))
    is_regular = not over and all(after - at == length for at, after in pairwise(dated))
    return set(range(0, len(lines), length)) if is_regular and length in (2, 3) else set()


def _starts_by_space(lines: list[Line]) -> set[int]:
    least = min((line.gap for line in lines[1:]), default=0)
    apart = {at for at, line in enumerate(lines) if at and line.gap > least + 0.25}
    return (
        {0, *apart}
        if apart and all(b - a <= 4 for a, b in pairwise([0, *sorted(apart)]))
        else set()
    )


def _opens_item(line: Line, item: list[Line], types: list[str]) -> bool:
    """Where nothing shows the items, each line is one, unless it plainly tells of the last."""
    if line.bullet or _is_detail(line) or (is_period(item[-1].text) and len(item) == 1):
        return False
    if is_period(line.text):
        return is_period(item[0].text)
    is_description = is_prose(line) and not is_prose(item[0]) and not types_in_item(line.text)
    return types == ["publication"] or not is_description


def _is_wrapped(item: list[Line], line: Line, lines: list[Line]) -> bool:
    """In a narrow column of undated titles, the second line of an item is the rest of its title.

    A title that left room for the next word has ended, and its issuer follows.
    """
    is_narrow = line.style.size and all(width(other.text) < 60 for other in (item[0], line))
    is_alike = len(item) == 1 and line.style == item[0].style and not line.bullet
    needed = width(f"{item[0].text} {line.text.partition(' ')[0]}")
    is_full = needed >= _FULL_LINE * max(width(other.text) for other in lines)
    return bool(is_narrow) and is_alike and is_full and not any(map(_has_own_date, lines))


def _is_detail(line: Line) -> bool:
    is_link = any(len(url) > len(line.text) - 12 for url in urls_in(line.text))
    return is_link or CREDENTIAL_DETAIL.match(line.text) is not None


def _has_own_date(line: Line) -> bool:
    found = period_of(line)
    return found is not None and (found.stands_apart or found.begin == 0)


def _read(item: list[Line], named: list[str]) -> list[Entry]:
    """One achievement; or several, from a line whose every piece names one."""
    if len(item) == 1 and len(item[0].cells) == 1 and named != ["publication"]:
        pieces = _pieces(item[0].text, _LIST_MARKS)
        if len(pieces) > 1 and all(
            types_in_item(one) and not _RANK.fullmatch(one) for one in pieces
        ):
            return [e for text in pieces for e in _read([Line([text], links=item[0].links)], named)]
    own = ["publication"] if _CITATION_NUMBER.match(item[0].text) else types_in_item(item[0].text)
    agreed = [kind for kind in named if kind in own]
    # A paper about certified software is still a paper.
    kind = (agreed or (named if named == ["publication"] else own) or named or ACHIEVEMENT_TYPES)[0]
    entry = read_achievement(item, kind)
    return [entry] if entry.name else []


def _pieces(text: str, separator: re.Pattern[str]) -> list[str]:
    """The items of a list in one line. A date or an issuer stays with what precedes it."""
    pieces: list[str] = []
    for piece in filter(
        None, (one.strip(" 。") for one in split_outside_brackets(separator, text))
    ):
        is_issuer = words.names_organization(piece) and not types_in_item(piece)
        if pieces and (is_period(piece) or is_issuer):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    return pieces
