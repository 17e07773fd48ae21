"""Quotes, `OR` and `-`, as Whoosh's parser reads them."""

from collections.abc import Iterator
from typing import Any

from whoosh.qparser import plugins, syntax
from whoosh.qparser.default import QueryParser

from eos_text import tokens

Part = tuple[int, int, str, bool]
"""The start, the end and the text of a word or a phrase, and whether it was quoted."""


def clauses(text: str) -> Iterator[tuple[str, list[Part]]]:
    """Runs of plain `words`, and what Whoosh's parser finds to be `any` of some or `not` wanted."""
    operators = plugins.OperatorsPlugin(
        And=None,
        AndNot=None,
        AndMaybe=None,
        Require=None,
        Or=r"(?<=\s)(OR|\|)(?=\s)",
        Not=r"(?<!\S)-(?=[^\s-])",
    )
    readers: list[Any] = [plugins.WhitespacePlugin, plugins.PhrasePlugin, operators]
    parser = QueryParser("text", None, plugins=readers)
    run: list[Part] = []
    for node in parser.process(text):
        parts = [part for part in _leaves(node) if tokens(part[2])]
        if isinstance(node, syntax.WordNode):
            run += [part for part in parts if part[2] != "OR" or text.strip() == "OR"]
        elif parts:
            if run:
                yield "words", [(run[0][0], run[-1][1], "", False)]
            run = []
            yield "not" if isinstance(node, syntax.NotGroup) else "any", parts
    if run:
        yield "words", [(run[0][0], run[-1][1], "", False)]


def _leaves(node: Any) -> Iterator[Part]:
    if isinstance(node, syntax.GroupNode):
        for child in node:
            yield from _leaves(child)
    elif node.has_text:
        yield node.startchar, node.endchar, node.text, not isinstance(node, syntax.WordNode)
