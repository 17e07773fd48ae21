"""Read Markdown, and the HTML that resume templates mix into it."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from mdit_py_plugins.deflist import deflist_plugin

from eos_resume.formats.text import read_text
from eos_resume.language.characters import (
    bullet_length,
    clean,
    ends_open,
    ends_sentence,
    join_wrapped,
    width,
)
from eos_resume.language.dates import find_period
from eos_resume.layout.lines import Line, Style

_BLOCKS = {"p", "div", "li", "tr", "dt", "dd", "blockquote", "section", "center", "summary"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_HIDDEN = {"style", "script", "svg", "title"}
_IGNORED = {
    *("html", "head", "body", "meta", "link", "img", "hr", "table", "thead", "tbody", "dl", "u"),
    *("font", "small", "big", "sup", "sub", "s", "del", "ins", "mark", "kbd", "details", "abbr"),
    *("header", "footer", "main", "article", "aside", "nav", "code", "path", "picture", "source"),
}
_FRONT_MATTER = re.compile(r"\A\s*---\n((?:.*\n){0,80}?)(?:---|\.\.\.)\n")


def read_markdown(text: str) -> list[Line]:
    if (front := _FRONT_MATTER.match(text)) and re.match(r"\s*(?:[\w-]+:|$)", front[1]):
        name = re.search(r"(?m)^(?:name|author): *[\"']?(.+?)[\"']?$", front[1])
        text = (f"{name[1]}\n\n" if name else "") + text[front.end() :]
    text = re.sub(r"(?m)^(#{1,6})(?=[^\x00-\x7f])", r"\1 ", text)
    text = re.sub(r"(?m) \{[#.][\w #.-]{1,60}\}$", "", text)
    reader = _Reader(closed=set(re.findall(r"</([a-z]+)>", text)))
    reader.feed(MarkdownIt("commonmark").enable("table").use(deflist_plugin).render(text))
    reader.close()
    reader.end_line()
    return reader.lines


@dataclass
class _Piece:
    text: str
    bold: bool
    italic: bool
    links: list[str] = field(default_factory=list)


class _Reader(HTMLParser):
    def __init__(self, closed: set[str]) -> None:
        """A tag that is closed somewhere is markup, even if a template made it up."""
        super().__init__()
        self.spans = {"span", "time", *closed} - {*_IGNORED, *_NESTED, "a"}
        self.lines: list[Line] = []
        self.pieces: list[_Piece] = []
        self.depth = dict.fromkeys(("bold", "italic", "list", "hidden", "pre", "row"), 0)
        self.level, self.gap = 0, 0.0
        self.bullet = self.may_wrap = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "a":
            self.pieces.append(_Piece("", False, False, [dict(attrs).get("href") or ""]))
        elif not self._mark(tag, +1):
            # Not HTML, then, but the author's own text, as in List<T>.
            self.handle_data(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        self._mark(tag, -1)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br":
            self._mark(tag, +1)

    def _mark(self, tag: str, step: int) -> bool:
        nested = _NESTED.get(tag)
        if tag in _BLOCKS or tag in _HEADINGS or tag in ("ul", "ol", "pre", "br"):
            self.end_line()
            self.may_wrap = False
            if step > 0 and tag != "br":
                self.gap = 0 if self.depth["list"] or tag in ("ul", "ol", "dd") else 1
            self.level = _HEADINGS.get(tag, 0) if step > 0 else 0
            self.bullet = step > 0 if tag == "li" else self.bullet
        elif tag in ("td", "th") or (tag in self.spans and not self.depth["list"]):
            self.pieces.append(_Piece("\t", False, False))
        elif not nested and tag not in _IGNORED and tag not in self.spans and "-" not in tag:
            return False
        if nested:
            self.depth[nested] = max(0, self.depth[nested] + step)
        return True

    def handle_data(self, data: str) -> None:
        if self.depth["hidden"]:
            return
        if self.depth["pre"]:
            self.lines += read_text(data)
            return
        for number, text in enumerate(data.split("\n")):
            if number and not self.depth["row"]:
                self.may_wrap = self.end_line() or self.may_wrap
            self.pieces.append(_Piece(text, self.depth["bold"] > 0, self.depth["italic"] > 0))

    def end_line(self) -> bool:
        """Close the line in hand, and say whether it had any text."""
        pieces, self.pieces = self.pieces, []
        raw = "".join(piece.text for piece in pieces)
        links = [link for piece in pieces for link in piece.links]
        mark = 0 if self.level else bullet_length(raw)
        cells = [
            cell for part in re.split("[\t\u2003]|\\s{3,}", raw[mark:]) if (cell := clean(part))
        ]
        if not cells:
            if self.lines:
                self.lines[-1].links += links
            return False
        worded = [piece for piece in pieces if re.search(r"\w", piece.text)] or pieces
        is_mixed = worded[0].bold and not all(piece.bold for piece in worded)
        line = Line(
            cells,
            Style(bold=worded[0].bold, italic=worded[0].italic, level=self.level),
            bullet=self.bullet or mark > 0,
            indent=10 * self.depth["list"],
            gap=self.gap,
            lead=clean(worded[0].text) if is_mixed else "",
            links=links,
        )
        if self.may_wrap and not mark and _wraps(self.lines[-1], line):
            above = self.lines[-1]
            above.cells[-1:] = [join_wrapped(above.cells[-1], cells[0]), *cells[1:]]
            above.links += links
        else:
            self.lines.append(line)
        self.bullet, self.gap = False, 0
        return True


_NESTED = {
    **dict.fromkeys(("b", "strong", "dt"), "bold"),
    **dict.fromkeys(("i", "em"), "italic"),
    **dict.fromkeys(("ul", "ol"), "list"),
    **dict.fromkeys(_HIDDEN, "hidden"),
    "pre": "pre",
    "tr": "row",
}


def _wraps(above: Line, below: Line) -> bool:
    """Markdown runs a paragraph's lines together, but authors also stack a header's facts so."""
    if len(above.cells[-1]) > 5000:
        return False
    for line in (above, below):
        found = find_period(line.text[:200])
        if found and found.stands_apart and (found.is_range or width(line.text) < 30):
            return False
    if above.style.bold and not above.lead:
        return False
    if above.bullet or ends_open(above.text) or re.match("[a-z]+(?:[ ,.]|$)(?!\\w+/)", below.text):
        return True
    is_plain = not (below.style.bold or below.style.italic)
    return is_plain and width(above.text) > 60 and not ends_sentence(above.text)
