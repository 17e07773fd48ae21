"""Choose what of a record a model is shown, and write it as a tool's result."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from eos_llm.brief.looking.pieces import PROSE, Piece, Record
from eos_llm.providers.budget import as_json, clip, tokens

# In tokens. A finding is printed whole, though the model may have seen only its start.
_LONG_PIECE = 200
_DETAIL = 40
_FRAME = 40


def whole_size(record: Record, limit: int) -> int:
    """The tokens that the whole record takes. Counting stops once it is past `limit`."""
    size = _FRAME + tokens(as_json(_head(record, whole=True)))
    for piece in record.pieces:
        if size > limit:
            break
        size += _size(piece, whole=True)
    return size


def cut(record: Record, best_first: Iterable[Piece], allowed: int) -> list[Piece]:
    """As many of the pieces as fit in `allowed` tokens, and at least one."""
    left = allowed - _FRAME - tokens(as_json(_head(record, whole=False)))
    chosen: list[Piece] = []
    for piece in best_first:
        if (size := _size(piece, whole=False)) <= left or not chosen:
            chosen.append(piece)
            left -= size
    return chosen


def written(record: Record, shown: Mapping[str, Piece], *, whole: bool) -> dict[str, Any]:
    """`shown` has the pieces by their handles."""
    result = _head(record, whole=whole)
    for handle, piece in shown.items():
        item = _item(handle, piece, whole=whole)
        if piece.field == "title":
            result["record"] = item
        elif piece.field in PROSE:
            result[piece.field] = item
        else:
            result.setdefault(piece.field, []).append(item)
    if not whole:
        result["pieces_left_out"] = len(record.pieces) - len(shown)
    return result


def _head(record: Record, *, whole: bool) -> dict[str, Any]:
    head = {"id": record.id, "title": record.title, **record.facts}
    if whole:
        return head
    return {k: v[:8] if isinstance(v, list) else clip(v, 60) for k, v in head.items()}


def _item(handle: str, piece: Piece, *, whole: bool) -> dict[str, str]:
    item = {"handle": handle, "text": piece.text if whole else clip(piece.text, _LONG_PIECE)}
    if piece.claim:
        item["proof"] = piece.proof
    if piece.date:
        item["date"] = piece.date if whole else piece.date[:4]
    if piece.detail:
        item["detail"] = piece.detail if whole else clip(piece.detail, _DETAIL)
    if whole and piece.field == "evidence" and piece.evidence[0].location != piece.text:
        item["location"] = piece.evidence[0].location
    return item


def _size(piece: Piece, *, whole: bool) -> int:
    return tokens(as_json(_item("c10", piece, whole=whole))) + 1
