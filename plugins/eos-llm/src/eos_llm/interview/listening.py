"""What the model makes of one answer, and how that differs from the answer."""

from __future__ import annotations

from dataclasses import dataclass

from pydantic import BaseModel

from eos_core import CLAIM_FIELDS
from eos_core.repos import is_chinese
from eos_llm._prompts import load_prompt
from eos_llm.checks import Comparison, compare
from eos_llm.interview.questions import Question
from eos_llm.providers.budget import as_json
from eos_llm.providers.model import Model
from eos_llm.providers.structured import ask_structured

_LONGEST_QUESTION = 200


class _Claim(BaseModel):
    field: str = ""
    text: str


class _Reply(BaseModel):
    claims: list[_Claim] = []
    follow_up: str | None = None


@dataclass(frozen=True)
class Response:
    claims: list[tuple[str, str]]
    """Fields and texts that may replace the answer. Empty if there is nothing to propose."""
    comparison: Comparison
    """Of all the claims together, since together they replace the answer."""
    follow_up: Question | None


def respond(model: Model, heading: str, piece: str, question: Question, answer: str) -> Response:
    """`piece` is the wording of the piece of work that the question is about, if there is one."""
    asked = f"“{piece}” {question.text}" if piece else question.text
    form = load_prompt("interview-form").render()
    prompt = load_prompt("interview").render(
        heading=heading[:400], question=as_json(asked), answer=as_json(answer), form=form
    )
    messages = [{"role": "user", "content": prompt}]
    reply = ask_structured(model, messages, _Reply, max_tokens=900, form=form)
    fields = {
        " ".join(claim.text.split()): claim.field if claim.field in CLAIM_FIELDS else question.field
        for claim in reply.claims
        if claim.text.strip()
    }
    claims = [(field, text) for text, field in fields.items()]
    proposed = " ".join(text if text[-1] in ".。!！?？" else f"{text}." for text in fields)
    unchanged = [text.rstrip(".。") for text in fields] == [answer.rstrip(".。")]
    if unchanged or is_chinese(proposed) != is_chinese(answer):  # A translation can't be compared.
        claims = []
    context = f"{heading}\n{piece}"
    follow_up = _follow_up(" ".join((reply.follow_up or "").split()), context, question, answer)
    return Response(claims, compare(proposed, [answer], context=context), follow_up)


def _follow_up(text: str, context: str, question: Question, answer: str) -> Question | None:
    """A question that names a number or a tool would put it into the user's mouth."""
    if question.follow_up or not text.endswith(("?", "？")) or len(text) > _LONGEST_QUESTION:
        return None
    if text in question.text or text in load_prompt("interview-form").text:
        return None
    comparison = compare(text, [answer], context=context)
    if comparison.numbers or comparison.names or is_chinese(text) != is_chinese(answer):
        return None
    return question.model_copy(update={"follow_up": text})
