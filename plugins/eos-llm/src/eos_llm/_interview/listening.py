"""What the model makes of one answer, once the gate has been through it."""

from __future__ import annotations

from dataclasses import dataclass

from pydantic import BaseModel

from eos_core import CLAIM_FIELDS
from eos_llm._brief.budget import as_json
from eos_llm._gate import Source, foreign_facts, judge, language_of
from eos_llm._interview.questions import Question
from eos_llm._model import Model
from eos_llm._prompts import load_prompt
from eos_llm._proposals import refusal
from eos_llm._structured import ask_structured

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
    refused: str
    follow_up: Question | None


def respond(model: Model, heading: str, question: Question, answer: str) -> Response:
    form = load_prompt("interview-form").render()
    prompt = load_prompt("interview").render(
        heading=heading[:400], question=as_json(question.text), answer=as_json(answer), form=form
    )
    messages = [{"role": "user", "content": prompt}]
    reply = ask_structured(model, messages, _Reply, max_tokens=900, form=form)
    fields = {
        " ".join(claim.text.split()): claim.field if claim.field in CLAIM_FIELDS else question.field
        for claim in reply.claims
        if claim.text.strip()
    }
    claims = [(field, text) for text, field in fields.items()]
    judgements = (judge(text, [Source(answer, heading)]) for text in fields)
    # The claims replace the answer together, so without one of them something would be lost.
    refused = next((refusal(each.rule) for each in judgements if not each.passed), "")
    unchanged = [text.rstrip(".。") for text in fields] == [answer.rstrip(".。")]
    follow_up = _follow_up(" ".join((reply.follow_up or "").split()), heading, question, answer)
    return Response([] if refused or unchanged else claims, refused, follow_up)


def _follow_up(text: str, heading: str, question: Question, answer: str) -> Question | None:
    """A question that names a number or a tool would put it into the user's mouth."""
    if question.follows_up or not text.endswith(("?", "？")) or len(text) > _LONGEST_QUESTION:
        return None
    if text in question.text or text in load_prompt("interview-form").text:
        return None
    if language_of(text) != language_of(answer):
        return None
    if foreign_facts(text, [heading, question.text, answer]):
        return None
    return Question(field=question.field, text=text, follows_up=True)
