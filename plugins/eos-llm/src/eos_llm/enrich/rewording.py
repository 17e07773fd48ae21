"""Asks the model for rewordings, and compares each with its claim."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import BaseModel

from eos_core import ClaimView, Context, ExperienceView, redact
from eos_core.repos import is_chinese
from eos_llm._heading import heading_of
from eos_llm._prompts import load_prompt
from eos_llm.checks import Comparison, compare, content_keys
from eos_llm.providers.budget import as_json, tokens
from eos_llm.providers.model import Model
from eos_llm.providers.structured import ask_structured

# Small enough for any context, and for the first proposal to come soon.
_BATCH_TOKENS = 600
_BATCH_CLAIMS = 8


class _Rewording(BaseModel):
    number: int
    text: str


class _Rewordings(BaseModel):
    rewordings: list[_Rewording]


@dataclass(frozen=True)
class Proposal:
    """New words for a claim."""

    claim: ClaimView
    text: str
    comparison: Comparison


def candidates(record: ExperienceView, ctx: Context) -> list[ClaimView]:
    """The claims worth rewording.

    A model's earlier wording is not the user's own, so judging against it would let claims drift.
    One that is hidden, or holds a secret or a local path, is not sent at all.
    """
    hidden = {claim.id for claim in record.claims if claim.private}
    return [
        claim
        for claim in record.claims
        if not (claim.pending or claim.routine or claim.created_by.startswith("ai:"))
        and not hidden & {claim.id, claim.about}
        and redact(claim.text, ctx.profile.email).split() == claim.text.split()
        and tokens(claim.text) <= _BATCH_TOKENS
    ]


def propose(
    record: ExperienceView, claims: list[ClaimView], model: Model, ctx: Context
) -> Iterator[Proposal]:
    """Proposals in the order of the claims. The model is asked only when the next one is needed."""
    heading = redact(heading_of(record), ctx.profile.email)
    form = load_prompt("enrich-form").render()
    for batch in _batches(claims):
        listed = "\n".join(f"{n}. {as_json(claim.text)}" for n, claim in enumerate(batch, 1))
        prompt = load_prompt("enrich").render(heading=heading[:400], claims=listed, form=form)
        messages = [{"role": "user", "content": prompt}]
        reply = ask_structured(model, messages, _Rewordings, max_tokens=1000, form=form)
        texts = {_number(each, batch): " ".join(each.text.split()) for each in reply.rewordings}
        for number, claim in enumerate(batch, 1):
            text = texts.get(number, "")
            if not text or text.rstrip(".。").split() == claim.text.rstrip(".。").split():
                continue
            if is_chinese(text) == is_chinese(claim.text):  # A translation can't be compared.
                yield Proposal(claim, text, compare(text, [claim.text], context=heading))


def _number(rewording: _Rewording, batch: list[ClaimView]) -> int:
    """The claim that a rewording is of. Small models skip one and then number the rest wrongly."""
    keys = content_keys(rewording.text)
    return max(
        range(1, len(batch) + 1),
        key=lambda n: (len(keys & content_keys(batch[n - 1].text)), n == rewording.number),
    )


def _batches(claims: list[ClaimView]) -> Iterator[list[ClaimView]]:
    batch: list[ClaimView] = []
    for claim in claims:
        size = sum(tokens(each.text) for each in [*batch, claim])
        if batch and (len(batch) == _BATCH_CLAIMS or size > _BATCH_TOKENS):
            yield batch
            batch = []
        batch.append(claim)
    if batch:
        yield batch
