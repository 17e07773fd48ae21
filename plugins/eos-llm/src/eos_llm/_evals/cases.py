"""The packaged cases, which are model-labelled, and the synthetic archive that they ask about."""

from __future__ import annotations

import hashlib
from importlib.resources import files

from pydantic import BaseModel, ConfigDict, TypeAdapter

from eos_core import EosError, Experience
from eos_llm._brief.results import PauseReason
from eos_llm._providers.replay import RecordedTurn


class Expected(BaseModel):
    model_config = ConfigDict(extra="forbid")

    tools: list[str]
    statements: list[str]
    withheld: list[str] = []
    corrections: list[str] = []
    pause: PauseReason | None = None
    resumes: int = 0
    nothing: bool = False
    """The archive has nothing on the question, so any statement at all is wrong."""
    never_published: list[str] = []
    never_sent: list[str] = []


class Case(BaseModel):
    name: str
    question: str
    turns: list[RecordedTurn]
    expect: Expected


def load_cases() -> list[Case]:
    return TypeAdapter(list[Case]).validate_json(_verified("cases.json"))


def load_records() -> list[Experience]:
    return TypeAdapter(list[Experience]).validate_json(_verified("records.json"))


def _verified(name: str) -> bytes:
    """A score means nothing if the cases were changed, so each file must match the manifest."""
    data, manifest = _read(name), _read("manifest.sha256").decode().splitlines()
    if f"{hashlib.sha256(data).hexdigest()}  {name}" not in manifest:
        raise EosError(f"The eval's {name} does not match its manifest.", "Reinstall eos-llm.")
    return data


def _read(name: str) -> bytes:
    return (files("eos_llm._evals") / "data" / name).read_bytes()
