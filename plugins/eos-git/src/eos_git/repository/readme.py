"""Take a project's description from its README, in the README's own words."""

import html
import re
from collections.abc import Iterable, Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from eos_core import HAN
from eos_git.repository.text import Read, read_text

_README = re.compile(
    r"(?i)(\.github/|docs/)?readme([._-][a-z]{2}(?:[_-][a-z]+)?)??(?:\.(?:md|markdown|rst|txt|adoc))?"
)
_HAN = re.compile(f"[{HAN}]")
_LONGEST = 400
_OPENING = 20_000
# Below such a heading, a README no longer says what the project is.
_INSTRUCTIONS = re.compile(
    r"(?i)\W*(?:install|usage|getting started|quick ?start|setup|set up|requirements|prerequisites|"
    r"licen[sc]e|contribut|development|available scripts|project setup|recommended ide|how to|"
    r"安装|使用|快速|环境|运行|部署|许可)"
)
_ASIDES = re.compile(
    r"(?i)\W*(?:table of contents|contents|sponsors?|notes?\b|目录|赞助|友情|公告)"
)
_NOT_A_DESCRIPTION = re.compile(
    r"(?i)bootstrapped with|generated (?:with|using|by)|this template (?:should|provides)|"
    r"^\[!\w+\]|^(?:note|warning|todo|copyright)\b|^\||special thanks|^以下是 ?gitee"
)


def describe_project(paths: Iterable[str], read: Read) -> str:
    """The README's first paragraph of prose. Empty if there is none."""
    readme = _find_readme(paths)
    content = read([readme]).get(readme) if readme else None
    return _describe(readme, read_text(content)) if readme and content else ""


def _find_readme(paths: Iterable[str]) -> str | None:
    """The README that a forge would show: at the top before elsewhere, untranslated first."""
    found = [match for path in paths if (match := _README.fullmatch(path))]
    found.sort(key=lambda match: (bool(match[1]), bool(match[2]), match[0]))
    return found[0][0] if found else None


def _describe(path: str, text: str) -> str:
    """The first paragraph that is prose, past any title, badges and links. Empty if none is."""
    text = text[:_OPENING]
    text = re.sub(r"(?s)\A---\n.*?\n---\n", "", text)
    if not path.lower().endswith((".md", ".markdown")):
        text = _as_markdown(text)
    for paragraph in _paragraphs(text):
        length = len(paragraph.split()) + len(_HAN.findall(paragraph)) / 2
        if length >= 3 and not _NOT_A_DESCRIPTION.search(paragraph):
            return _shortened(paragraph)
    return ""


def _as_markdown(text: str) -> str:
    """Enough of reStructuredText and AsciiDoc to find the first paragraph."""
    text = re.sub(r"(?m)^\.\. .*\n(?:[ \t]+.*\n|\n)*|^(?::[\w -]+:|image::?).*\n", "\n", text)
    text = re.sub(r"(?m)^(?:([=~^*#+-])\1{2,}\n)?(.+)\n([=~^*#+-])\3{2,}$", r"\n# \2\n", text)
    text = re.sub(r"(?m)^=+ ", "# ", text)
    text = re.sub(r"`([^`<]+?)\s*(?:<[^>]*>)?`__?|\|[\w -]+\|_?", r"\1", text)
    return re.sub(r"(?<=[^\W_])_(?=[\s.,]|$)", "", text)


def _paragraphs(markdown: str) -> Iterator[str]:
    tokens = MarkdownIt().enable("table").parse(markdown)
    aside, lists = False, 0
    for before, token in zip([None, *tokens], tokens, strict=False):
        opened = before.type if before else ""
        if token.type.endswith(("_list_open", "_list_close")):
            lists += token.nesting
        elif opened == "heading_open":
            if before is not tokens[0] and _INSTRUCTIONS.match(token.content):
                return
            aside = bool(_ASIDES.match(token.content))
        elif aside or lists:
            continue
        elif token.type == "html_block":
            yield from _html_paragraphs(token.content)
        elif opened == "paragraph_open":
            yield _plain(token.children or [])


def _plain(inline: list[Token]) -> str:
    """A paragraph's words; none if it is a row of links."""
    words, linked, depth = "", 0, 0
    for token in inline:
        if token.type.startswith("link_") or re.match(r"</?a\b", token.content):
            depth += token.nesting or (-1 if token.content.startswith("</") else 1)
        elif token.type in ("text", "code_inline"):
            words += token.content
            linked += len(token.content) if depth else 0
        elif token.type.endswith("break") and not _HAN.match(words[-1:]):
            words += " "
    return "" if linked > 0.6 * len(words.strip()) else " ".join(words.split())


def _html_paragraphs(block: str) -> Iterator[str]:
    block = re.sub(
        r"(?is)<!--.*?(?:-->|$)|<(h\d|script|style|summary|table)\b.*?(?:</\1>|$)", "", block
    )
    for part in re.split(r"(?i)</(?:p|div)>", block):
        unlinked = re.sub(r"(?is)<a\b.*?</a>|<[^>]*>|&\w+;", "", part)
        words = " ".join(html.unescape(re.sub(r"(?i)<br\W*>", " ", part)).split())
        words = " ".join(re.sub(r"<[^>]*>", "", words).split())
        if sum(map(str.isalpha, unlinked)) > 0.4 * sum(map(str.isalpha, words)):
            yield words


def _shortened(paragraph: str) -> str:
    if len(paragraph) <= _LONGEST and not paragraph.endswith((":", "：")):
        return paragraph
    sentences = re.match(r".{20,}(?:[.!?](?= )|[。！？])", paragraph[:_LONGEST])
    if sentences:
        return sentences[0]
    return paragraph.rstrip(":：") if len(paragraph) <= _LONGEST else paragraph[:_LONGEST] + "…"
