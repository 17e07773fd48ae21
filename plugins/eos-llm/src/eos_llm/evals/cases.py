"""The packaged cases, which are model-labelled, and the synthetic archive that they ask about."""

from __future__ import annotations

import hashlib
from importlib.resources import files

from pydantic import BaseModel, ConfigDict, TypeAdapter

from eos_core import EosError, Experience
from eos_llm._messages import tr
from eos_llm.brief.results import PauseReason
from eos_llm.providers.replay import RecordedTurn


class Expected(BaseModel):
    model_config = ConfigDict(extra="forbid")

    tools: list[str]
    statements: list[str]
    draft: list[str] = []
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
    draft: bool = False
    turns: list[RecordedTurn]
    expect: Expected


def load_cases() -> list[Case]:
    return TypeAdapter(list[Case]).validate_json(_verified("cases.json"))


def load_records() -> list[Experience]:
    return TypeAdapter(list[Experience]).validate_json(_verified("records.json"))


def load_relevant() -> dict[str, list[str]]:
    """For each question, the pieces that bear on it."""
    return TypeAdapter(dict[str, list[str]]).validate_json(_verified("relevant.json"))


def _verified(name: str) -> bytes:
    """A score means nothing if the cases were changed, so each file must match the manifest."""
    data, manifest = _read(name), _read("manifest.sha256").decode().splitlines()
    if f"{hashlib.sha256(data).hexdigest()}  {name}" not in manifest:
        raise EosError(
            tr("The eval's {name} does not match its manifest.", name=name),
            tr("Reinstall eos-llm."),
        )
    return data


def _read(name: str) -> bytes:
    return (files("eos_llm.evals") / "data" / name).read_bytes()
