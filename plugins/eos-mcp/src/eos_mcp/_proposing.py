"""The one thing that an agent may write: a new draft."""

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from eos_core import Draft, Experience, edits, revision_of


class ProposedClaim(BaseModel):
    text: str = Field(max_length=2000, description="One thing that was done, stated plainly.")
    field: Literal["contribution", "challenge", "solution", "result"] = "contribution"
    date: str | None = Field(None, description="YYYY, YYYY-MM or YYYY-MM-DD, if known.")
    evidence: list[Annotated[str, Field(max_length=2000)]] = Field(
        [], max_length=200, description="URLs, or commits' full SHAs."
    )


def draft_of(agent: str, fields: dict[str, Any], claims: list[ProposedClaim]) -> Draft:
    """Its key is its content: a repeated call adds nothing, and no call reaches another record."""
    experience = Experience(id="proposed", title="Untitled")
    for key, value in fields.items():
        if value is not None:
            edits.set_field(experience, key, value)
    for proposed in claims:
        claim = edits.add_claim(experience, proposed.field, proposed.text, date=proposed.date)
        for location in proposed.evidence:
            is_sha = re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", location)
            edits.link(experience, f"git:{location}" if is_sha else location, claim=claim.id)
    key = "mcp:" + revision_of(experience.model_dump_json().encode())
    return Draft([key], experience, whole=True, model=agent)
