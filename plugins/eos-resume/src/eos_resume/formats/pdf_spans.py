"""Gather a PDF page's characters into spans, and find their bullets, typed or drawn."""

from itertools import pairwise, takewhile
from statistics import median

from eos_resume.formats.pdf_glyphs import Dot, Glyph
from eos_resume.language.characters import bullet_length, clean, has_han, is_bullet_mark
from eos_resume.layout.lines import Style
from eos_resume.layout.spans import Span, rows_of

_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)


def spans_of(glyphs: list[Glyph], dots: list[Dot]) -> list[Span]:
    runs = _runs(_with_accents(_without_overprint(glyphs)))
    placed = {
        Span("", run[0].x0, run[-1].x1, median(g.y for g in run), max(g.size for g in run)): run
        for run in runs
    }
    for order, place in enumerate(placed):
        place.order = order
    spans: list[Span] = []
    for row in rows_of(list(placed)):
        merged: list[list[Glyph]] = []
        for place in row:
            if merged and -2 < place.x0 - merged[-1][-1].x1 < 0.6 * place.size:
                merged[-1] += placed[place]
            else:
                merged.append(placed[place])
        for span in _with_bullets(merged, dots):
            span.order = next((place.order for place in row if place.x1 > span.x0), None)
            spans.append(span)
    return spans


def _without_overprint(glyphs: list[Glyph]) -> list[Glyph]:
    """A font with no bold face is made bold by printing each character twice."""
    seen: dict[tuple[str, int, int], Glyph] = {}
    for glyph in glyphs:
        x, y = round(glyph.x0 * 2), round(glyph.y)
        keys = ((glyph.text, near, y) for near in (x, x - 1, x + 1))
        if twin := next((seen[key] for key in keys if key in seen), None):
            twin.bold = True
        elif glyph.text:
            seen[glyph.text, x, y] = glyph
    return list(seen.values())


def _with_accents(glyphs: list[Glyph]) -> list[Glyph]:
    """TeX makes "ü" by printing a loose accent over a "u", just before or just after it."""
    for at, glyph in enumerate(glyphs):
        if accent := _ACCENTS.get(glyph.text):
            middle = (glyph.x0 + glyph.x1) / 2
            for letter in glyphs[at + 1 : at + 2] + glyphs[at - 1 : at]:
                if letter.text.isalpha() and letter.x0 < middle < letter.x1:
                    letter.text, glyph.text = letter.text.replace("ı", "i") + accent, ""
                    break
    return [glyph for glyph in glyphs if glyph.text]


def _runs(glyphs: list[Glyph]) -> list[list[Glyph]]:
    """Follow the order of drawing, which keeps even the closest columns apart."""
    runs: list[list[Glyph]] = []
    spaced = False
    for glyph in glyphs:
        if glyph.text.isspace():
            spaced = True
            continue
        last = runs[-1][-1] if runs else None
        size = max(last.size, glyph.size) if last else 0
        if last and abs(glyph.y - last.y) < 0.5 * size and -size < glyph.x0 - last.x1 < 0.95 * size:
            if spaced and glyph.x0 - last.x1 > 0.05 * size:
                glyph.text = " " + glyph.text
            runs[-1].append(glyph)
        else:
            runs.append([glyph])
        spaced = False
    return runs


def _with_bullets(row: list[list[Glyph]], dots: list[Dot]) -> list[Span]:
    spans: list[Span] = []
    bullet: float | None = None
    for glyphs in row:
        pieces = _spaced(glyphs)
        text = "".join(pieces)
        if bullet is not None and glyphs[0].x0 - bullet > 4 * glyphs[0].size:
            bullet = None
        if is_bullet_mark(text):
            bullet = glyphs[0].x0
            if len(row) == 1 and text in ("-", "–", "—"):  # Between two dates, one above the other.
                spans.append(_span(glyphs, pieces))
            continue
        if mark := bullet_length(text):
            bullet = glyphs[0].x0
            while mark > 0 and len(glyphs) > 1 and len(pieces[0]) <= mark:
                mark -= len(pieces[0])
                glyphs, pieces = glyphs[1:], pieces[1:]
        span = _span(glyphs, pieces)
        span.bullet = bullet if bullet is not None else _drawn_bullet(span, dots, spans)
        bullet = None
        if span.text:
            spans.append(span)
    return spans


def _drawn_bullet(span: Span, dots: list[Dot], before: list[Span]) -> float | None:
    reach = max(span.x0 - 2.2 * span.size, before[-1].x1 + span.size if before else 0)
    level = [dot for dot in dots if span.y - 0.75 * span.size < dot.y < span.y]
    if any(0 < dot.x0 - span.x1 < span.size for dot in level):
        return None  # Dots on both sides are an ornament.
    near = [dot for dot in level if reach < dot.x0 and dot.x1 < span.x0]
    return max((dot.x0 for dot in near if dot.x1 - dot.x0 < 0.55 * span.size), default=None)


def _spaced(glyphs: list[Glyph]) -> list[str]:
    """Each glyph's text, after a space where it stands further off than the letters do."""
    gaps = [after.x0 - before.x1 for before, after in pairwise(glyphs)]
    tracking = max(0, sorted(gaps)[len(gaps) // 3]) if len(gaps) > 2 else 0
    pieces = [glyphs[0].text]
    for (before, glyph), gap in zip(pairwise(glyphs), gaps, strict=True):
        # Typesetters leave a little air around Chinese characters, where nobody typed a space.
        wide = [not one.text.isascii() and has_han(one.text) for one in (before, glyph)]
        least = 0.3 if all(wide) else 0.13
        is_apart = gap > tracking + least * glyph.size and not glyph.text.startswith(" ")
        pieces.append(" " + glyph.text if is_apart else glyph.text)
    return pieces


def _span(glyphs: list[Glyph], pieces: list[str]) -> Span:
    first = next((glyph for glyph in glyphs if glyph.text.strip().isalnum()), glyphs[0])
    # Small capitals and superscripts are smaller than the type that they are set in.
    size = max(first.size, median(glyph.size for glyph in glyphs))
    style = Style(round(size * 2) / 2, first.bold, first.italic, first.colour)
    text = "".join(pieces)
    bold = sum(1 for _ in takewhile(lambda glyph: glyph.bold, glyphs))
    is_mixed = sum(not glyph.bold and glyph.text.strip().isalnum() for glyph in glyphs) > 1
    is_word_end = bold < len(glyphs) and not (
        pieces[bold][0].isascii() and pieces[bold][0].isalnum()
    )
    lead = clean("".join(pieces[:bold])) if is_mixed and is_word_end else ""
    text = clean(text[:-1] + "-" if text.endswith("\xad") else text)
    y = median(glyph.y for glyph in glyphs)
    return Span(text, glyphs[0].x0, glyphs[-1].x1, y, size, style, lead=lead)
