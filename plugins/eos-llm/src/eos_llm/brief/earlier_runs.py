"""Open a finished run that was stored as the model's replies, with no record of its choice."""

from __future__ import annotations

from pydantic import ValidationError

from eos_llm.brief.answering import Answer
from eos_llm.brief.looking.library import Library
from eos_llm.brief.runs import Checkpoint, Choice
from eos_llm.checks import content_keys


def choice_in_replies(checkpoint: Checkpoint, library: Library) -> Choice:
    """Its handles can't be traced, so each statement leads to the piece that has most of its words.

    Its suggestions are left out, since nothing tells whether they quote what is now hidden.
    """
    records = filter(None, map(library.get, checkpoint.records))
    pieces = [(content_keys(piece.text), piece) for record in records for piece in record.pieces]
    chosen: dict[str, str] = {}
    for turn in checkpoint.turns if pieces else ():
        text = str(turn.message.get("content") or "")
        try:
            answer = Answer.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
        except ValidationError:
            continue
        for words in (content_keys(statement.text or "") for statement in answer.statements):
            keys, piece = max(pieces, key=lambda pair: (len(words & pair[0]), -len(pair[0])))
            if 2 * len(words & keys) > len(words):
                chosen[piece.key] = piece.digest
    return Choice(findings={f"c{n}": key for n, key in enumerate(chosen, 1)}, seen=chosen)
