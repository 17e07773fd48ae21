"""Choose what of a record a model is shown, and write it as a tool's result."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from eos_llm._brief.budget import as_json, clip, tokens
from eos_llm._brief.pieces import PROSE, Cited, Piece, Record
from eos_llm._brief.relevance import Question

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n+")
# With fewer matches than this, the record's leading claims make up the number.
_FEWEST = 6
_LONG_PIECE = 200
_FRAME = 40


def ranked(record: Record, question: Question) -> list[tuple[float, Piece]]:
    """The record's pieces, the best first. Evidence that only repeats a claim is left out."""
    claimed = {piece.text for piece in record.pieces if piece.is_claim}
    pieces = [p for p in record.pieces if p.field != "evidence" or p.text not in claimed]
    scores = question.scores([piece.text for piece in pieces])
    weighed = [(score * standing(p), p) for score, p in zip(scores, pieces, strict=True)]
    return sorted(weighed, key=lambda pair: (-pair[0], -standing(pair[1])))


def standing(piece: Piece) -> float:
    """Between equal matches, a result leads, and then the better proved claim."""
    if not piece.is_claim or piece.routine:
        return 0.6 if piece.field == "evidence" else 0.7
    proved = {"verified": 0.06, "linked": 0.03, "self-reported": 0.0}[piece.proof]
    return 1 + proved + (0.1 if piece.field == "result" else 0)


def whole_size(record: Record, limit: int) -> int:
    """The tokens that the whole record takes. Counting stops once it is past `limit`."""
    size = _FRAME + tokens(as_json(_head(record, whole=True)))
    for piece in record.pieces:
        if size > limit:
            break
        size += _size(piece, whole=True)
    return size


def cut(record: Record, question: Question, allowed: int) -> list[Piece]:
    """The pieces that bear most on the question and fit in `allowed` tokens."""
    left = allowed - _FRAME - tokens(as_json(_head(record, whole=False)))
    chosen: list[Piece] = []
    for score, piece in ranked(record, question):
        if left < _FRAME or (not score and len(chosen) >= _FEWEST):
            break
        piece = shortened(piece, question, min(_LONG_PIECE, left - _FRAME // 2))
        if (size := _size(piece, whole=False)) <= left:
            chosen.append(piece)
            left -= size
    return chosen


def written(record: Record, shown: Sequence[Cited], *, whole: bool) -> dict[str, Any]:
    result = _head(record, whole=whole)
    for cited in shown:
        item = _item(cited.handle, cited.piece, whole=whole)
        if cited.piece.field in PROSE:
            result[cited.piece.field] = item
        else:
            result.setdefault(cited.piece.field, []).append(item)
    if not whole:
        result["pieces_left_out"] = len(record.pieces) - len(shown)
    return result


def shortened(piece: Piece, question: Question, allowed: int = _LONG_PIECE) -> Piece:
    """Of a long piece, the passage that opens with its best sentence."""
    text = piece.text
    if tokens(text) <= _LONG_PIECE:
        return piece
    starts = [0, *(match.end() for match in _SENTENCE_END.finditer(text))]
    scores = question.scores([text[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)])
    start = starts[scores.index(max(scores))]
    passage = clip(text[start:], allowed)
    if passage != text[start:] and (ends := list(_SENTENCE_END.finditer(passage))):
        passage = passage[: ends[-1].start()] + " …"
    return replace(piece, text=("… " if start else "") + passage)


def _head(record: Record, *, whole: bool) -> dict[str, Any]:
    head = {"id": record.id, "title": record.title, **record.facts}
    if whole:
        return head
    return {k: v[:8] if isinstance(v, list) else clip(v, 60) for k, v in head.items()}


def _item(handle: str, piece: Piece, *, whole: bool) -> dict[str, str]:
    item = {"handle": handle, "text": piece.text}
    if piece.is_claim:
        item["proof"] = piece.proof
    if whole and piece.date:
        item["date"] = piece.date
    if whole and piece.field == "evidence" and piece.evidence[0].location != piece.text:
        item["location"] = piece.evidence[0].location
    return item


def _size(piece: Piece, *, whole: bool) -> int:
    return tokens(as_json(_item("c10", piece, whole=whole)))
