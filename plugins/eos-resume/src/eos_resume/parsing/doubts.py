"""Say where the reading may have gone wrong, so that a bad one never passes for a good one."""

from eos_resume._messages import tr
from eos_resume.language.dates import When, is_period
from eos_resume.layout.lines import Line
from eos_resume.parsing.boundaries import Block
from eos_resume.parsing.prose import is_dated_header
from eos_resume.parsing.sections import Section
from eos_resume.resume import Entry

_QUOTED_LINES = 12


def not_understood(section: Section, lines: list[Line]) -> str:
    if section.title:
        return tr(
            "Not understood under “{heading}”: {text}", heading=section.title, text=_quoted(lines)
        )
    return tr("Not understood before the first heading: {text}", text=_quoted(lines))


def guessed_types(section: Section) -> str:
    if section.title:
        return tr(
            "The entries under “{heading}” were found by their dates. Check their types.",
            heading=section.title,
        )
    return tr("The entries before the first heading were found by their dates. Check their types.")


def doubts_about(entry: Entry, block: Block) -> list[str]:
    """Dates that were left over are the surest sign of two entries read as one."""
    spare = [line for line in block.body if not line.bullet and is_dated_header(line)]
    if entry.when == When():
        spare += [line for line in block.body if is_period(line.text) and line not in spare]
    spare += [Line([fact]) for fact in entry.context.split(" · ") if is_period(fact)]
    if not spare:
        return []
    return [
        tr(
            "“{title}” holds dates that may be its own or another entry's: {text}",
            title=entry.title,
            text=_quoted(spare),
        )
    ]


def _quoted(lines: list[Line]) -> str:
    texts = (line.text for line in lines[:_QUOTED_LINES])
    shown = " / ".join(f"“{text if len(text) <= 100 else text[:99] + '…'}”" for text in texts)
    more = len(lines) - _QUOTED_LINES
    if more <= 0:
        return shown
    return tr.plural("{text} and {n} more line", "{text} and {n} more lines", more, text=shown)
