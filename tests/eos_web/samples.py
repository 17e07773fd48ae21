"""Synthetic records, and a third party's plugin."""

import threading
from typing import Literal

from pydantic import BaseModel, Field

from eos_core import (
    Connector,
    Draft,
    Experience,
    Exporter,
    Notice,
    Verdict,
    Verifier,
    build_experience,
    hookimpl,
)


def record(title, **fields):
    return build_experience({"title": title, "status": "active", **fields})


def ledger(**fields):
    given = {
        "id": "exp_ledger",
        "type": "work",
        "organization": "Example Ltd",
        "role": "Engineer",
        "period": {"start": "2021-03", "end": "2023-06"},
        "technology": ["Go", "PostgreSQL"],
        "tags": ["payments"],
        "contribution": [
            {"id": "cl_batch", "text": "Batched the settlement writes", "evidence": ["ev_41"]},
            "Mentored two interns",
        ],
        "result": ["Cut latency by 40%"],
        "evidence": [
            {"id": "ev_41", "location": "https://example.com/pull/41", "description": "Batching"}
        ],
    }
    return record("Ledger service", **{**given, **fields})


class DiaryOptions(BaseModel):
    entries: int = Field(3, ge=1, description="How many entries to read.")
    mood: Literal["calm", "busy"] = "calm"
    labels: list[str] = []
    wait: bool = Field(False, description="Wait for the next entry.")
    owner: str | None = None


class Diary:
    """A connector, an exporter and a network verifier that the workbench has never heard of."""

    @hookimpl
    def eos_connectors(self):
        yield Connector(
            name="diary",
            summary="Entries of a diary.",
            target=f"{__name__}:read_diary",
            options=f"{__name__}:DiaryOptions",
            schemes=("diary",),
        )

    @hookimpl
    def eos_exporters(self):
        yield Exporter(
            name="titles",
            summary="One title on each line.",
            target=f"{__name__}:export_titles",
            suffix=".txt",
            media_type="text/plain",
        )

    @hookimpl
    def eos_verifiers(self):
        yield Verifier(
            name="diary",
            summary="Pages of the diary.",
            target=f"{__name__}:verify_pages",
            claims=lambda evidence: "github.com" not in evidence.location,
            priority=1000,  # The only real verifier that is ever asked has the `hub` to talk to.
            needs_network=True,
        )


def read_diary(source, options, ctx):
    if source == "crash":
        raise RuntimeError("the diary is torn")
    numbers = range(1, options.entries + 1)
    claims = [
        {
            "id": f"cl_{n:04}",
            "text": f"Entry {n} was {options.mood}",
            "evidence": [f"ev_{n}"],
            "routine": n % 3 == 0,
        }
        for n in numbers
    ]
    evidence = [{"id": f"ev_{n}", "location": f"https://example.com/page/{n}"} for n in numbers]
    experience = Experience(
        title=source, tags=options.labels, contribution=claims, evidence=evidence
    )
    yield Draft(keys=[f"diary:{source}"], experience=experience)
    if options.owner:
        yield Notice("The diary names its owner.", "info", {"profile.name": options.owner})
    while options.wait:
        ctx.progress("Waiting for the next entry", 1, 2)
        threading.Event().wait(0.02)


def export_titles(view, options, ctx):
    return "".join(f"{summary.title}\n" for summary in view.summaries()).encode()


def verify_pages(citations, ctx):
    for citation in citations:
        gone = citation.evidence.location.endswith("/gone")
        yield Verdict(citation, "broken" if gone else "ok", "no such page" if gone else "", True)
