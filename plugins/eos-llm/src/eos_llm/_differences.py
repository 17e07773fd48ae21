"""Shows how a wording differs from its source, the same in `ai audit`, `enrich` and `interview`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from eos_core import phrases
from eos_core.terminal import style
from eos_llm._messages import tr

if TYPE_CHECKING:
    from eos_llm.checks import Comparison, Span


def difference_lines(added: Iterable[str], dropped: Iterable[str]) -> list[str]:
    """The words that came and went, spelled out so that they show without colour too."""
    kinds = (
        (tr.mark("Added: {words}"), added, "green"),
        (tr.mark("Dropped: {words}"), dropped, "red"),
    )
    return [
        style(tr(told, words=listed), colour)
        for told, words, colour in kinds
        if (listed := phrases.listed(f"“{each}”" for each in dict.fromkeys(words)))
    ]


def comparison_lines(comparison: "Comparison") -> list[str]:
    added, dropped = comparison.added, comparison.dropped
    return difference_lines((span.text for span in added), (span.text for span in dropped))


def highlighted(text: str, spans: Iterable["Span"], colour: str) -> list[str]:
    """The parts of a text for `say`, with the spans in colour."""
    parts, at = [], 0
    for span in spans:
        parts += [text[at : span.start], style(span.text, colour)]
        at = span.end
    return [*parts, text[at:]]


def why_withheld(comparison: "Comparison") -> str:
    """Why a proposal that overstates is not offered, in words that don't repeat it."""
    if comparison.numbers:
        return tr("it gave a quantity that you did not")
    if comparison.names:
        return tr("it named something that you did not")
    return tr("it claimed a stronger role than you gave")
