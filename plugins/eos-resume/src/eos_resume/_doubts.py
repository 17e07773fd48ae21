"""Say where the reading may have gone wrong, so that a bad one never passes for a good one."""

from eos_resume._boundaries import Block
from eos_resume._dates import When, is_period
from eos_resume._lines import Line
from eos_resume._prose import is_dated_header
from eos_resume._resume import Entry
from eos_resume._sections import Section

_QUOTED_LINES = 12


def not_understood(section: Section, lines: list[Line]) -> str:
    return f"Not understood {_place(section)}: {_quoted(lines)}"


def guessed_types(section: Section) -> str:
    return f"The entries {_place(section)} were found by their dates. Check their types."


def doubts_about(entry: Entry, block: Block) -> list[str]:
    """Dates that were left over are the surest sign of two entries read as one."""
    spare = [line for line in block.body if not line.bullet and is_dated_header(line)]
    if entry.when == When():
        spare += [line for line in block.body if is_period(line.text) and line not in spare]
    spare += [Line([fact]) for fact in entry.context.split(" · ") if is_period(fact)]
    if not spare:
        return []
    return [f"“{entry.title}” holds dates that may be its own or another entry's: {_quoted(spare)}"]


def _place(section: Section) -> str:
    return f"under “{section.title}”" if section.title else "before the first heading"


def _quoted(lines: list[Line]) -> str:
    texts = (line.text for line in lines[:_QUOTED_LINES])
    shown = " / ".join(f"“{text if len(text) <= 100 else text[:99] + '…'}”" for text in texts)
    more = len(lines) - _QUOTED_LINES
    return f"{shown} and {more} more lines" if more > 0 else shown
