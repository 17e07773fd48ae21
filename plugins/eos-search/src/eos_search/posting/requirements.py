"""Tell a posting's requirements from its company blurb, benefits and legal text."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from eos_core import HAN, technologies
from eos_search.posting import wording
from eos_text import tokens, topics, topics_in

_BULLET = re.compile(
    r"(?:[-*+–—>o] |[•·●○◦▪■□◆◇►▶➢✓✔✅★☆・\uf000-\uf8ff]|-(?=[^\W\d])|\(cid:\d+\)"
    r"|[(（]?\d{1,2}(?:[)）、．]|\.(?!\d ))|[①-⑳]) *"
)
# Chinese postings are often pasted with a whole numbered list on one line.
_INLINE_ITEM = re.compile(r"(?<=[；;。：:】])\s*(?=[(（]?\d{1,2}(?:[、)）．]|\.(?!\d)))|\s(?=[•●])")
_LABEL = re.compile(r"【([^】]{1,12})】[:：]?(.*)|([^:：.。,，]{2,45})[:：](.*)")
_SENTENCE_END = re.compile(r"(?<!e\.g\.)(?<!i\.e\.)(?<!\b[A-Z]\.)(?<=[.!?])\s+(?=[A-Z\d])|[。；！]")
_UNFINISHED = re.compile(r"(?:[,，、(（/&]|\b(?:and|or|of|with|in|to|the|an?|for|as|on))$")
_HEADING_WIDTH, _WRAPPED_WIDTH, _LONGEST_SENTENCE = 50, 60, 600


class Requirement(NamedTuple):
    text: str
    optional: bool
    duty: bool
    """It says what the job is, in a posting that has a list of requirements besides."""


class _Line(NamedTuple):
    text: str
    bullet: bool = False
    heading: str | None = None
    """The kind of section that it opens."""
    apart: bool = False
    """A blank line stands before it."""


def requirements_in(posting: str) -> list[Requirement]:
    blocks = list(_blocks(_lines(posting)))
    has_list = any(section == "required" for section, _ in blocks)
    found: dict[str, Requirement] = {}
    for section, lines in blocks:
        for sentence in _asking(section, lines, has_list=has_list):
            optional = section == "optional" or bool(wording.OPTIONAL.search(sentence))
            text = sentence.rstrip(" .;,，")
            duty = has_list and section not in ("required", "optional")
            found.setdefault(text.casefold(), Requirement(text, optional, duty))
    if not found and len(blocks) == 1 and len(blocks[0][1]) == 1:  # A line of skills, as typed.
        found = {s: Requirement(s, False, False) for s in _sentences(blocks[0][1]) if _names(s)}
    return [each for each in found.values() if tokens(each.text)]


def _blocks(lines: Iterable[_Line]) -> Iterator[tuple[str, list[_Line]]]:
    """Each list and each run of lines, with the kind of section that it stands in."""
    section = "prose"
    block: list[_Line] = []
    for line in lines:
        turns = block and (line.bullet != block[-1].bullet or (line.apart and not line.bullet))
        if block and (line.heading or turns):
            yield section, block
            # A paragraph after a list is no longer under the list's heading.
            if block[-1].bullet and section != "other" and _width(line.text) > _WRAPPED_WIDTH:
                section = "unknown"
            block = []
        section = line.heading or section
        block += [] if line.heading else [line]
    if block:
        yield section, block


def _sentences(lines: list[_Line]) -> list[str]:
    sentences = (each.strip() for line in lines for each in _SENTENCE_END.split(line.text))
    return [part for each in sentences for part in textwrap.wrap(each, _LONGEST_SENTENCE)]


def _asking(section: str, lines: list[_Line], *, has_list: bool) -> list[str]:
    """Under a heading that asks for things, all of it counts. Elsewhere the words must say so."""
    every = _sentences(lines)
    kept = [each for each in every if not _is_boilerplate(each, seeking=not has_list)]
    if section in ("required", "optional", "duties"):
        return kept
    asking = [each for each in kept if wording.ASKS.search(each)]
    if has_list and not (section == "unknown" or (section == "prose" and lines[0].bullet)):
        return []
    is_list = lines[0].bullet or (
        len(lines) > 1 and all(_width(line.text) < _WRAPPED_WIDTH for line in lines)
    )
    if section == "other" or not is_list:
        return asking
    # A list with no heading is all of one kind: skills, or benefits.
    skills = sum(each in asking or _names(each) for each in kept)
    is_skills = skills > len(every) - len(kept) if len(kept) < len(every) else lines[0].bullet
    return kept if is_skills or (len(kept) == len(every) and 3 * skills > len(kept)) else asking


def _names(sentence: str) -> bool:
    return bool(technologies.mentioned(sentence) or topics_in(sentence, topics()))


def _is_boilerplate(sentence: str, *, seeking: bool) -> bool:
    """With `seeking`, "We are looking for…" is all that the posting says of what it wants."""
    if wording.ABOUT_THE_EMPLOYER.match(sentence):
        return not (wording.SEEKS.search(sentence) and (seeking or "experience" in sentence))
    # `Experience with pension systems` names a benefit, but only as its field of work.
    is_skill = re.match(
        r"(?i)(?:\S+ ){0,3}(?:experience|knowledge) (?:with|in|of)\b|熟悉", sentence
    )
    return not is_skill and bool(wording.BOILERPLATE.search(sentence))


def _width(text: str) -> int:
    return len(text) + len(re.findall(f"[{HAN}]", text))


def _lines(posting: str) -> Iterator[_Line]:
    """Headings, items and paragraphs, with the lines that were wrapped put together again."""
    raw = [part for line in posting.splitlines() for part in _INLINE_ITEM.split(line)]
    held: _Line | None = None
    previous, loose_bullet = "", False
    for written in raw:
        text = _without_markup(written)
        bullet = _BULLET.match(text + " ")
        if bullet and not text[bullet.end() :]:
            loose_bullet = True  # Its words are on the next line.
            continue
        text = text[bullet.end() :] if bullet else text
        is_item = bool(bullet or (loose_bullet and text))
        loose_bullet = loose_bullet and not text
        heading, rest = _heading(text, written, is_item)
        if held and text and not (is_item or heading) and _continues(held, previous, written, text):
            gap = "" if re.match(f"[{HAN}]", text) and not held.text[-1].isascii() else " "
            held = held._replace(text=held.text + gap + text)
        else:
            yield from [held] if held else ()
            yield from [_Line(text, heading=heading)] if heading else ()
            held = _Line(rest, is_item, apart=not previous) if rest else None
        previous = text
    yield from [held] if held else ()


def _without_markup(line: str) -> str:
    line = re.sub(r"\x1b\[[\d;]*m", "", line)  # A terminal's colours.
    line = "".join(c for c in line if unicodedata.category(c) not in ("Cf", "Cc") or c == "\t")
    line = re.sub(r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1", line)
    line = re.sub(r"\*\*|(?<!\w)__|__(?!\w)|`|^\s*#+ |^\s*[-=_*|: ]{3,}$|\\(?=\W)", "", line)
    return " ".join(line.split()).strip("| ")


def _continues(held: _Line, previous: str, written: str, text: str) -> bool:
    if _UNFINISHED.search(previous) and not previous.endswith("，"):
        return True
    if previous.endswith((".", "。", "；", ";", "!", "?")):
        return False
    is_long = _width(previous) >= _WRAPPED_WIDTH
    if held.bullet and written[:1].isspace():
        return True
    return is_long and (held.bullet or text[0].islower() or not text[0].isascii())


def _heading(text: str, written: str, is_item: bool) -> tuple[str | None, str]:
    """The kind of section that a line opens, if any, and the text that is left of it."""
    label = _LABEL.fullmatch(text)
    name, rest = (label[1] or label[3], label[2] or label[4] or "") if label else (text, "")
    name, rest = re.sub(r"^[一二三四五六七八九十]、|^\W+", "", name), rest.strip()
    is_marked = written.lstrip().startswith("#") or bool(label and not rest)
    if not name or (is_item and (rest or not is_marked)):
        return None, text
    if _width(name) > (2 * _HEADING_WIDTH if is_marked else _HEADING_WIDTH):
        return None, text
    if is_marked or _is_all_heading(name):
        kinds = (kind for kind, pattern in wording.HEADINGS.items() if pattern.search(name))
        if kind := next(kinds, None):
            # `Location: Berlin` is a fact, and opens no section.
            return (None, "") if rest and kind == "other" else (kind, rest)
    is_title = written.lstrip().startswith(("# ", "## ", "【"))
    return ("unknown" if is_title else None), "" if is_marked else text


def _is_all_heading(name: str) -> bool:
    """`Required skills` is a heading, and `Strong communication skills` is not."""
    if re.match(r"(?:About|ABOUT|Why|WHY|Life at|Working at) ", name):
        return True
    rest = name
    for pattern in wording.HEADINGS.values():
        rest = pattern.sub(" ", rest)
    return rest != name and set(tokens(rest)) <= wording.IN_HEADINGS
