"""The one retrieval, behind search, briefs, stories, MCP and the workbench."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from eos_search.finding.correcting import corrected
from eos_search.finding.matching import Match, falls_in, matches_of, view_period
from eos_search.finding.ranking import Finding, Found, Ranker, best_pieces, order
from eos_search.index.entries import ROUTINE
from eos_search.index.store import Index
from eos_search.question.concepts import Concept
from eos_search.question.reading import Question, read_question
from eos_text import Topic

_FEW = 3  # A question with fewer whole answers gets the partial ones after them.
_MOST_CORRECTIONS = 4  # A query with more unknown words than this holds no mere slip.


@dataclass
class Retrieval:
    question: Question
    findings: list[Finding] = field(default_factory=list)
    """The best first. One claim may have several."""
    looked_for: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    """What the first finding lacks or, with none, what the view lacks."""
    corrected: str | None = None


def retrieve(text: str, index: Index, topics: Sequence[Topic], limit: int) -> Retrieval:
    question = read_question(text, index, topics)
    found = {concept: matches_of(concept, index) for concept in question.concepts}
    result = Retrieval(question, corrected=_correct(text, question, found))
    period, needed = question.period, _needed(question)
    result.looked_for = [c.text for c in needed] + ([period.text] if period else [])
    admits = _admitting(question, index)
    in_period = falls_in(period, index) if period else admits

    def both(entry: int) -> bool:
        return admits(entry) and in_period(entry)

    if needed:
        result.findings = _findings(question, needed, found, both, limit)
    elif question.asked or period:
        result.findings = best_pieces(index, index.entries, both, limit)
    elif question.excluded:
        result.findings = [Finding(e.start, 0) for e in index.entries.values() if both(e.start)]
    if period and needed and not (result.findings or question.asked):
        lacking = Concept(period.text, ())
        others = _findings(question, needed, found, admits, limit)
        result.findings = [each._replace(missing=(*each.missing, lacking)) for each in others]
    result.findings.sort(key=order(index))
    if result.findings:
        result.missing = [concept.text for concept in result.findings[0].missing]
    else:
        absent = [concept.text for concept in needed if not found[concept]]
        result.missing, result.corrected = absent or result.looked_for, None
    return result


def _needed(question: Question) -> list[Concept]:
    concepts = [concept for concept in question.concepts if concept.role != "bonus"]
    telling = [concept for concept in concepts if concept.role != "general"]
    return telling if question.asked and telling else concepts


def _correct(text: str, question: Question, found: dict[Concept, dict[int, Match]]) -> str | None:
    """Replaces the concepts that are slips, and returns the text as it was meant."""
    index, typed = question.lexicon.index, text
    unknown = [concept for concept in _needed(question) if not found[concept]]
    if not 0 < len(unknown) <= _MOST_CORRECTIONS:
        return None
    holders = [set(map(index.record, matches)) for matches in found.values() if matches]
    likely = set.intersection(*holders) if holders else set()
    for concept in sorted(unknown, key=lambda concept: concept.span, reverse=True):
        if meant := corrected(concept, question.lexicon, likely):
            question.concepts[question.concepts.index(concept)] = meant
            found[meant] = matches_of(meant, index)
            del found[concept]
            text = text[: concept.span[0]] + meant.text + text[concept.span[1] :]
    return None if text == typed else text


def _admitting(question: Question, index: Index) -> Callable[[int], bool]:
    unwanted = {index.record(e) for each in question.excluded for e in matches_of(each, index)}
    if period := view_period(index):
        in_view = falls_in(period, index)
        return lambda entry: index.record_of[entry] not in unwanted and in_view(entry)
    return lambda entry: index.record_of[entry] not in unwanted


def _findings(
    question: Question,
    needed: list[Concept],
    found: Found,
    admits: Callable[[int], bool],
    limit: int,
) -> list[Finding]:
    ranker = Ranker(question.lexicon.index, found, admits)
    findings = ranker.answers(needed, limit) if question.asked else ranker.typed_first(needed)
    real = sum(question.lexicon.index.standings[each.entry] != ROUTINE for each in findings)
    if len(needed) == 1 or (real >= _FEW if question.asked else findings):
        return findings
    return findings + _partial_findings(question, needed, found, ranker)


def _partial_findings(
    question: Question, needed: list[Concept], found: Found, ranker: Ranker
) -> list[Finding]:
    shares = {concept: _share(concept, bool(found[concept])) for concept in needed}
    names = {concept for concept in needed if concept.role == "name"}
    telling = {concept for concept in needed if concept.role != "general"} or set(needed)
    shares_held = []
    for finding in ranker.findings(needed, partial=True):
        held = set(needed).difference(finding.missing)
        share = sum(shares[concept] for concept in held) / sum(shares.values())
        if question.asked:
            # It must be about the question's subject: one of its names, and most of the rest.
            enough = (share > 0.5 or len(names) > 1) and (not names or bool(held & names))
        else:
            words = {concept for concept in held & telling if len(concept.text) > 1}
            enough = bool(words) and 3 * len(held & telling) >= len(telling)
        if enough and finding.missing:
            shares_held.append((share, finding))
    best = max((share for share, _ in shares_held), default=0)
    return [
        finding._replace(score=finding.score * share**2)
        for share, finding in shares_held
        if share >= 0.7 * best
    ]


def _share(concept: Concept, is_found: bool) -> float:
    """How much of the subject it is. The more particular, the more; what is absent is rare."""
    if concept.role == "general":
        return 0.25
    if concept.incidental:
        return 1
    if concept.role == "name" or (concept.role == "word" and concept.listed):
        return 3
    return (2 if concept.role == "topic" else 1) + (not is_found)
