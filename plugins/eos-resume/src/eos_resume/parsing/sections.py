"""Cut a resume at its section headings."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from eos_resume.language.characters import ends_sentence, has_han, width
from eos_resume.language.dates import find_period, has_range
from eos_resume.language.headings import PERSONAL, SKIPPED, heading_kind, likely_kind
from eos_resume.language.vocabulary import is_place, names_entry
from eos_resume.layout.lines import Line, Style

_Look = tuple[Style, bool]
"""How a line is set: its style, and whether it is in capitals."""


@dataclass
class Section:
    title: str
    kind: str | None
    """None when the heading says nothing that we know."""
    lines: list[Line] = field(default_factory=list)


def split_sections(lines: list[Line]) -> list[Section]:
    """The sections in order. The first has no title, and holds what precedes any heading."""
    headings = _find_headings(lines)
    headings = _headings_by_prominence(lines, headings) | headings
    sections = [Section("", None)]
    for index, line in enumerate(lines):
        if index not in headings:
            sections[-1].lines.append(line)
            continue
        title, kind = headings[index]
        if not _is_translation(title, kind, sections[-1]):
            sections.append(Section(title.rstrip(":： "), kind))
        if title != line.text:
            # A heading in the margin shares its row with the first line of the section.
            sections[-1].lines.append(replace(line, cells=line.cells[1:], lead=""))
    return sections


def _is_translation(title: str, kind: str | None, above: Section) -> bool:
    """Whether a heading only repeats the one just above it, in the other language."""
    is_translation = has_han(title) != has_han(above.title) and kind == above.kind
    return is_translation and kind is not None and len(above.lines) <= 2


def _find_headings(lines: list[Line]) -> dict[int, tuple[str, str | None]]:
    """Words alone don't make a heading: "Projects" can also be a label inside a job.

    So the lines that read like headings show how this resume's headings look, and the look then
    decides, for them and for headings in words that we don't know.
    """
    known = {index: found for index, line in enumerate(lines) if (found := _known_heading(line))}
    if not known:
        return {}
    titles: defaultdict[_Look, set[tuple[str, str]]] = defaultdict(set)
    for index, found in known.items():
        titles[_look(lines[index])].add(found)
    usual = max(titles, key=lambda look: (_weight(titles[look]), look[0].size))
    repeats = Counter(known.values())
    headings: dict[int, tuple[str, str | None]] = {}
    subheadings: set[_Look] = set()
    for index, (title, kind) in known.items():
        line, look = lines[index], _look(lines[index])
        is_label = title.endswith((":", "：")) or repeats[title, kind] > 1 or title != line.text
        above = next(reversed(headings), None)
        if above is not None and index - above <= 2 and _is_emphasised(look) and not is_label:
            subheadings |= {look} if not any(map(_has_range, lines[above:index])) else set()
        is_within = above is not None and headings[above][1] not in (PERSONAL, SKIPPED)
        if above is None and kind == PERSONAL and not is_label:
            is_heading = True
        elif look == usual:
            is_weak = repeats[title, kind] > 1 or (
                is_label and not (line.gap or _is_emphasised(look))
            )
            is_heading = not (is_weak and is_within and kind in (PERSONAL, SKIPPED))
        elif is_within and kind in (PERSONAL, SKIPPED) and _entries_follow(lines, index, known):
            is_heading = look[0].size > usual[0].size and repeats[title, kind] == 1
        else:
            is_second_set = _is_emphasised(look) and (
                _weight(titles[look]) > 4 or look in subheadings
            )
            # A sidebar has headings of its own, in smaller type than those of the main column.
            is_second_set |= look[0].size > 0 and above is not None and _look(lines[above]) == look
            is_set_off = look[1] and line.gap >= 1 and " " in title
            is_heading = _is_as_prominent(look, usual, is_label) or (
                (is_second_set or is_set_off) and not is_label
            )
        if is_heading:
            headings[index] = (title, kind)
    return headings | _headings_by_look(lines, headings, usual)


def _has_range(line: Line) -> bool:
    return not line.bullet and has_range("\t".join(line.cells))


def _entries_follow(lines: list[Line], index: int, known: Container[int]) -> bool:
    """Whether more entries come before the next heading, as they do after "Coursework"."""
    below = takewhile(lambda at: at not in known, range(index + 1, len(lines)))
    return any(_has_range(lines[at]) for at in below)


def _known_heading(line: Line) -> tuple[str, str] | None:
    if line.bullet and not (line.style.bold or line.style.level or line.text.isupper()):
        return None
    for title in (line.text, line.cells[0]):
        if kind := heading_kind(title):
            return title, kind
    return None


def _look(line: Line) -> _Look:
    return line.style, line.cells[0].isupper() and line.cells[0].isascii()


def _is_emphasised(look: _Look) -> bool:
    return bool(look[0].bold or look[0].level or look[0].size or look[1])


def _weight(titles: set[tuple[str, str]]) -> int:
    """How strongly these titles suggest real headings: labels rarely name the main sections."""
    kinds = {kind for title, kind in titles}
    return sum(3 if kind in ("work", "education") else 1 for kind in kinds)


def _is_as_prominent(look: _Look, usual: _Look, is_label: bool) -> bool:
    """Whether a line in another look is as prominent as the usual headings."""
    (style, capitals), (usual_style, usual_capitals) = look, usual
    if usual_style.level and style.level:
        return style.level <= usual_style.level
    if is_label:
        return style.size > usual_style.size
    if usual_style.level:
        return capitals and style.size >= usual_style.size
    if style.size > usual_style.size * 1.05 or style.level:
        return True
    as_large = style.size >= usual_style.size * 0.93
    return (
        as_large
        and style.bold >= usual_style.bold
        and (capitals >= usual_capitals or usual_style.size > 0)
    )


def _headings_by_look(
    lines: list[Line], headings: dict[int, tuple[str, str | None]], usual: _Look
) -> dict[int, tuple[str, str | None]]:
    """Other lines in the look of the headings, unless entries have that look too."""
    looks = {_look(lines[index]) for index in headings}
    looks = {
        look for look in looks if look == usual or _is_as_prominent(look, usual, is_label=False)
    }
    alike: defaultdict[_Look, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        if index not in headings and _look(line) in looks and not line.bullet:
            alike[_look(line)].append(index)
    first, found = min(headings, default=0), {}
    for look, indexes in alike.items():
        later = [index for index in indexes if index > first]
        misfits = sum(
            index - 1 in headings
            or _look(lines[index - 1]) == look
            or not _could_be_heading(lines[index])
            or _names_entry(lines[index])
            for index in later
        )
        is_plain = not (look[0].size or look[0].level or look[0].bold)
        is_own_look = _is_emphasised(look) and misfits <= len(later) // 5 and not is_plain
        for index in indexes:
            line = lines[index]
            if not _could_be_heading(line) or not _is_emphasised(look):
                continue
            kind = likely_kind(line.cells[0])
            is_set_off = line.gap > 0 and index - 1 not in headings and len(line.cells) == 1
            is_known = is_own_look and (kind or index > first)
            # Where titles look like headings, the upper of two such lines is the heading.
            is_above_title = (
                not is_plain and index > 1 and _stands_above_title(lines, index, headings)
            )
            if is_known or is_above_title or (is_plain and is_set_off and kind):
                found[index] = (line.cells[0], kind)
    return found


def _stands_above_title(lines: list[Line], index: int, headings: Container[int]) -> bool:
    above, line, *below = lines[index - 1 : index + 4]
    if not below or index - 1 in headings or index + 1 in headings or len(line.cells) > 1:
        return False
    is_first = _look(above) != _look(line) and below[0].style == line.style
    is_bare = not (names_entry(line.text) or line.lead or line.links)
    return is_first and is_bare and _looks_differ(below) and any(map(_has_range, below))


def _looks_differ(header: list[Line]) -> bool:
    """A header that is all in one look shows nothing about where it starts."""
    return len(header) > 1 and header[1].style != header[0].style and not header[1].bullet


def _headings_by_prominence(
    lines: list[Line], known: dict[int, tuple[str, str | None]]
) -> dict[int, tuple[str, str | None]]:
    """Headings in no words that we know, found by their look alone.

    Their look outranks that of the dated lines, and they don't come one to each range of dates,
    as titles do.
    """
    dated = [at for at, line in enumerate(lines) if _has_range(line)]
    if not dated or any(at < dated[0] and kind != PERSONAL for at, (_, kind) in known.items()):
        return {}
    alike: defaultdict[_Look, list[int]] = defaultdict(list)
    for index, line in enumerate(lines[1:], 1):
        alike[_look(line)].append(index)
    for look in sorted(alike, key=_prominence, reverse=True):
        indexes = alike[look]
        if len(indexes) < 2 or not _is_emphasised(look) or indexes[0] > dated[0]:
            continue
        if not all(_could_be_heading(lines[at]) and not _names_entry(lines[at]) for at in indexes):
            continue
        counts = [
            bisect_left(dated, stop) - bisect_left(dated, start)
            for start, stop in pairwise([*indexes, len(lines)])
        ]
        outranks = _prominence(look) > _prominence(_look(lines[dated[0]]))
        if (outranks or any(at in known for at in indexes)) and 2 * counts.count(1) <= len(counts):
            return {at: (lines[at].cells[0], likely_kind(lines[at].cells[0])) for at in indexes}
    return {}


def _prominence(look: _Look) -> tuple[float, ...]:
    style, capitals = look
    return -(style.level or 7), style.size, capitals, style.bold


def _names_entry(line: Line) -> bool:
    title = line.cells[0]
    return not likely_kind(title) and (names_entry(title) or is_place(title))


def _could_be_heading(line: Line) -> bool:
    title = line.cells[0]
    is_short = 2 < width(title) <= 50 and not ends_sentence(title)
    return is_short and find_period(line.text[:200]) is None
