"""Read a row of table cells or of text boxes, where dates stand beside what they date."""

from eos_resume.language.characters import ends_sentence, width
from eos_resume.language.dates import is_now, is_period
from eos_resume.language.headings import heading_kind
from eos_resume.language.vocabulary import names_entry
from eos_resume.layout.lines import Line


def is_heading(line: Line) -> bool:
    return not line.bullet and heading_kind(line.text) is not None


def read_across(cells: list[list[Line]]) -> list[Line]:
    """The lines of one row. What the narrow cells say joins the first line of the main one."""
    if len(cells) > 1 and len(cells[0]) == 1 and is_heading(cells[0][0]):
        return cells[0] + read_across(cells[1:])
    in_turn = [line for cell in cells for line in cell]
    if len(cells) < 2 or any(map(is_heading, in_turn)):
        return in_turn
    if len(cells) == 2 and (dealt := _deal_dates(*cells) or _deal_dates(*reversed(cells))):
        return dealt
    full = [cell for cell in cells if len(cell) > 3 or not all(map(_is_short, cell))]
    dated = [cell for cell in cells if any(is_period(text) for line in cell for text in line.cells)]
    if len(dated) == 1 and len(dated[0]) > 2 and all(map(_is_short, dated[0])):
        # A whole header in one cell, on either side of its body.
        return dated[0] + [line for cell in cells if cell is not dated[0] for line in cell]
    if len(full) > 1 or len(dated) > 1:
        return in_turn
    main = full[0] if full else next((one for one in cells if not is_period(one[0].text)), cells[0])
    beside = [line for cell in cells if cell is not main for line in cell]
    texts = [text for line in beside for text in line.cells]
    if len(texts) > 1 and is_period(" ".join(texts[:2])):
        texts[:2] = [" ".join(texts[:2])]
    first = main[0]
    first.gap = max(first.gap, 0.5)
    first.links += [link for line in beside for link in line.links]
    if _is_short(first) or not (dated or (not first.bullet and names_entry(" ".join(texts)))):
        (first.aside if first.bullet else first.cells).extend(texts)
        return main
    # The main cell is all body, so the narrow ones are the header.
    return [Line(texts, beside[0].style, gap=first.gap, links=first.links), *main]


def _deal_dates(dates: list[Line], content: list[Line]) -> list[Line]:
    """A column of dates, spaced out with blank lines to stand level with a column of entries."""
    if len(dates) < 2 or not all(is_period(line.text) or is_now(line.text) for line in dates):
        return []
    titles = [line for line in content if line.style == content[0].style and not line.bullet]
    if len(titles) > len(dates):
        titles = [line for line in titles if line.gap or line is content[0]]
    if len(titles) != len(dates):
        return []
    for title, date in zip(titles, dates, strict=True):
        title.cells.append(date.text)
    return content


def _is_short(line: Line) -> bool:
    return not line.bullet and width(line.text) <= 70 and not ends_sentence(line.text)
