"""The brief that needs no model: the claims that match a question best, word for word."""

from __future__ import annotations

from eos_llm._brief.excerpts import shortened, standing
from eos_llm._brief.judging import quoted
from eos_llm._brief.library import WEAK, Library, score_pieces
from eos_llm._brief.pieces import Cited, Piece, Record
from eos_llm._brief.relevance import Question
from eos_llm._brief.results import Brief

Match = tuple[float, Piece, Record]

NO_MODEL = "No model is set, so this brief quotes the claims that match the question best."
_RECORDS = 8
_QUOTES = 6
_QUOTES_FROM_ONE_RECORD = 4


def quoting_brief(library: Library, question: str) -> Brief:
    matches = best_matches(library, question)
    notes = [NO_MODEL]
    if matches:
        texts = [f"{match.record.heading}; {match.piece.text}" for match in matches]
        if absent := Question(question).missing_from(texts)[:6]:
            notes.append(f"None of them mentions “{'” or “'.join(absent)}”.")
    return Brief(question=question, statements=list(map(quoted, matches)), notes=notes)


def best_matches(library: Library, question: str) -> list[Cited]:
    asked = Question(question)
    records = library.search(question)[:_RECORDS]
    scored = []
    for record, (heading, *scores) in zip(records, score_pieces(records, asked), strict=True):
        # A question may name the record rather than any of its claims, or name nothing at all.
        about = heading if asked.words else 1.0
        claimed = {piece.text for piece in record.pieces if piece.is_claim}
        own = [
            (score + about * standing(piece) / 2, piece, record)
            for score, piece in zip(scores, record.pieces, strict=True)
            if piece.field != "evidence" or (score and piece.text not in claimed)
        ]
        own = _without_repeats(sorted(own, key=lambda match: -match[0]))
        scored += own[:_QUOTES_FROM_ONE_RECORD]
    scored.sort(key=lambda match: -match[0])
    return [
        Cited(f"q{number}", shortened(piece, asked), record)
        for number, (score, piece, record) in enumerate(scored[:_QUOTES], 1)
        if score > WEAK * scored[0][0]
    ]


def _without_repeats(best_first: list[Match]) -> list[Match]:
    """Leave out evidence that already stands under a claim which matches about as well."""
    claims: dict[str, float] = {}
    for score, piece, _ in best_first:
        for link in piece.evidence if piece.is_claim else ():
            claims.setdefault(link.location, score)
    return [
        (score, piece, record)
        for score, piece, record in best_first
        if piece.field != "evidence" or claims.get(piece.evidence[0].location, 0) < 0.75 * score
    ]
