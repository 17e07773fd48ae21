"""Cuts a document, in Markdown or plain text, into sentences that can be judged one by one."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from eos_text import is_unspaced

Kind = Literal["heading", "item", "prose"]

# What is never closed hides nothing, and each search ends at the next opening.
_HIDDEN = re.compile(
    r"<!--(?:(?!<!--).)*?-->|\A---\n[\w-]+:.*?\n---\n|<!doctype[^<>]*>"
    r"|<(head|style|script)\b(?:(?!<\1\b).)*?</\1>",
    re.DOTALL | re.IGNORECASE,
)
_BREAK = "\u2028"
_BREAKS = (
    (r"(?i)<li\b[^<>]*>(?:<p>)?", f"{_BREAK}- "),
    (r"(?i)<h[1-6]\b[^<>]*>", f"{_BREAK}# "),
    (r"(?i)</?(?:p|div|li|ul|ol|tr|h[1-6])(?:\s[^<>]*)?>|\u2029", _BREAK * 2),
    (r"(?i)<br ?/?>|\v", _BREAK),
    (r"\x1b\[[\d;]*m", ""),
)
_OPENER = re.compile(
    r"\s*(?:>\s*)*(?:(?P<heading>#{1,6}\s+)"
    r"|(?P<item>[-*+–—]\s+(?:\[[ xX]\]\s+)?|\(?\d{1,2}[.)]\s+|\d{1,2}、"
    r"|[(（]?\d{1,2}(?:[)）]|[.．](?=[\u3400-\u9fff]))|[①-⑳]"
    # Word's bullets arrive as a letter or as a symbol font's private characters.
    r"|o\t|[•·‣→★■-◿✓✔❖➢➤\uf000-\uf0ff])"
    r"|[一二三四五六七八九十]、(?![一二三四五六七八九十]))?"
)
_MARKUP = (
    (r"!\[[^\]\n]{0,200}\]\([^)\n]{0,500}\)", ""),
    (r"\[([^\]\n]{0,200})\]\([^)\n]{0,500}\)", r"\1"),
    (r"</?[a-z][a-z0-9]*(?:\s[^<>\n]{0,200})?/?>", " "),
    (r"\*\*|`|(?<!\w)__|__(?!\w)|[\u200b\ufeff\u00ad]", ""),
    (r"(?<![\w*])([*_])(\S[^*_\n]{0,200})\1(?![\w*])", r"\2"),
    (r"\\([^\w\s])", r"\1"),
)
_END = re.compile(r"[。！？]|[.!?][\"')”]?(?=\s+[\"“(]?[A-Z\d\u3400-\u9fff])")
_ABBREVIATION = re.compile(
    r"\b(?:[A-Z]|e\.g|i\.e|vs|approx|No|Inc|Ltd|Co|Corp|Dr|Mr|Ms|Mrs|Prof|St|Sr|Jr|Ph\.D|[BM]\.Sc"
    r"|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\.$"
)
# A line at least this wide may have been wrapped, and a shorter one ended where its writer meant.
_WRAPPED_WIDTH = 60


@dataclass(frozen=True)
class Sentence:
    text: str
    line: int
    kind: Kind


def sentences(document: str) -> list[Sentence]:
    """The sentences of a document without its markup, each with the line on which it starts."""
    visible = _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), document)
    return [sentence for block in _blocks(visible) for sentence in _split(block)]


def _blocks(document: str) -> Iterator[list[Sentence]]:
    """Paragraphs, list items and headings, each as its lines."""
    block: list[Sentence] = []
    for number, raw in _lines(document):
        opener = _OPENER.match(raw)
        marked = opener.lastgroup if opener else None
        text = _plain(raw[opener.end() :] if opener else raw)
        if block and (marked or not text or not _continues(block[-1], text)):
            yield block
            block = []
        if text:
            kind: Kind = "heading" if marked == "heading" else "item" if marked else "prose"
            block.append(Sentence(text, number, block[0].kind if block else kind))
    if block:
        yield block


def _lines(document: str) -> Iterator[tuple[int, str]]:
    """The lines as they are displayed, each with its number in the file."""
    for number, line in enumerate(document.split("\n"), 1):
        for pattern, replacement in _BREAKS:
            line = re.sub(pattern, replacement, line)
        for shown in line.split(_BREAK):
            yield number, shown


def _plain(line: str) -> str:
    for pattern, replacement in _MARKUP:
        line = re.sub(pattern, replacement, line)
    line = " ".join(html.unescape(line).split()).strip("| ")
    return line if re.search(r"[^\W_]", line) else ""


def _continues(previous: Sentence, text: str) -> bool:
    if previous.kind == "heading" or previous.text[-1] in ".!?。！？:：":
        return False
    if (text[0].islower() and not is_unspaced(previous.text[-1])) or previous.text[-1] in ",，、":
        return True
    width = len(previous.text.encode("gb18030", "replace"))
    dangling = re.search(r"\b(?:a|an|the|and|of|to|in|on|for|with|by|from|at)$", previous.text)
    wrapped = width >= _WRAPPED_WIDTH and not (previous.kind == "prose" and text[0].isupper())
    return bool(dangling) or (wrapped and not re.search(r"(?:19|20)\d\d", previous.text + text))


def _split(block: list[Sentence]) -> Iterator[Sentence]:
    pending, line = "", block[0].line
    for part in block:
        start = 0
        for end in _END.finditer(part.text) if part.kind != "heading" else ():
            if not _ABBREVIATION.search(part.text[max(0, end.end() - 10) : end.end()]):
                yield Sentence(_join(pending, part.text[start : end.end()]), line, part.kind)
                pending, line, start = "", part.line, end.end()
        pending = _join(pending, part.text[start:])
    if re.search(r"[^\W_]", pending):
        yield Sentence(pending, line, block[0].kind)


def _join(start: str, rest: str) -> str:
    """Chinese is wrapped with no space at the break."""
    rest = rest.strip()
    tight = not start or not rest or (start[-1] > "\u2fff" and rest[0] > "\u2fff")
    return start + ("" if tight else " ") + rest
