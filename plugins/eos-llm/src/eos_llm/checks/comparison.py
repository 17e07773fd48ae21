"""All that the checks notice about one sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

from eos_llm._messages import tr
from eos_llm.checks.names import is_named, names
from eos_llm.checks.numbers import figures, is_given
from eos_llm.checks.roles import stronger_roles
from eos_llm.checks.words import Span, lacking, phrases


@dataclass(frozen=True)
class Comparison:
    """Every span stands in the sentence, except that those `dropped` stand in their source."""

    numbers: tuple[Span, ...]
    """Figures that no source gives."""
    names: tuple[Span, ...]
    """Names that neither a source nor the context has."""
    roles: tuple[Span, ...]
    """Words that claim a larger part than the sources do."""
    added: tuple[Span, ...]
    """All the words that the sources lack, those above included. None overlaps another."""
    dropped: tuple[Span, ...]

    @property
    def overstates(self) -> bool:
        """Whether it has a new number, a new name or a stronger role."""
        return bool(self.numbers or self.names or self.roles)

    def reasons(self) -> list[str]:
        """A sentence for the user about each new number, new name and stronger role."""
        kinds = (
            (tr.mark("The source does not give the figure “{words}”."), self.numbers),
            (tr.mark("The source does not name “{words}”."), self.names),
            (tr.mark("“{words}” claims a larger part than the source does."), self.roles),
        )
        return list(dict.fromkeys(tr(told, words=s.text) for told, spans in kinds for s in spans))


def compare(sentence: str, sources: Sequence[str], *, context: str = "") -> Comparison:
    """Compare a sentence with the texts that it rests on.

    `context` is what else is known of them, such as their record's title, role, dates and
    technologies. It gives names, figures and job titles, and its words are never `dropped`.
    """
    known = [*sources, context]
    numbers = [f.span for f in figures(sentence) if not is_given(f, sources, context)]
    roles = stronger_roles(sentence, sources, context)
    counted = [*roles, *(figure.span for figure in figures(sentence))]
    unknown = [
        name.span
        for name in names(sentence)
        if not is_named(name, known) and not any(map(name.span.overlaps, counted))
    ]
    return Comparison(
        numbers=tuple(numbers),
        names=phrases(sentence, unknown),
        roles=tuple(roles),
        added=phrases(sentence, _missing(sentence, sources)),
        dropped=tuple(
            span for source in sources for span in phrases(source, _missing(source, [sentence]))
        ),
    )


def _missing(text: str, others: Sequence[str]) -> list[Span]:
    """What the others lack. A figure or a name that is only spelled another way is not lacking."""
    absent = [figure.span for figure in figures(text) if not is_given(figure, others)]
    found = [figure.span for figure in figures(text)]
    found += [name.span for name in names(text) if is_named(name, others)]
    return [*absent, *(word.span for word in lacking(text, others, found=found))]
