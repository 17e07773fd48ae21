"""Runs on disk: a folder for each, with its checkpoint and, apart from that, its report."""

from __future__ import annotations

import contextlib
import secrets
from collections.abc import Iterator
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import BaseModel

from eos_core import (
    Context,
    EosError,
    NextStep,
    NotFoundError,
    Notice,
    UsageError,
    write_atomically,
)
from eos_llm._messages import tr
from eos_llm.brief.results import Report, RunSummary


class Turn(BaseModel):
    """A finished request. Of the request only a digest is kept; a resume builds it again."""

    request: str
    prompt_version: str
    message: dict[str, Any]
    finish_reason: str
    tokens: int
    model: str = ""


class Proposal(BaseModel):
    """A sentence that the model wrote for the draft."""

    text: str
    cites: list[str]


class Choice(BaseModel):
    """What a finished run chose. It names pieces, and holds none of their words."""

    findings: dict[str, str] = {}
    """The key of each chosen piece, by its handle and in order."""
    closest: list[str] = []
    seen: dict[str, str] = {}
    """The digest of each piece that the model was shown, by its key."""
    sentences: list[Proposal] = []
    gaps: list[str] = []
    next_actions: list[str] = []
    looked_for: list[str] = []


class Checkpoint(BaseModel):
    question: str
    status: list[str] = []
    include: list[str] = []
    scenario: str = ""
    draft: bool = False
    turns: list[Turn] = []
    records: dict[str, str] = {}
    """The digest of each record that was read."""
    choice: Choice | None = None
    report: Report

    @classmethod
    def new(cls, question: str, **more: Any) -> Checkpoint:
        now = datetime.now(timezone.utc).isoformat(timespec="milliseconds")
        return cls(
            question=question, report=Report(id=secrets.token_hex(4), started_at=now), **more
        )


class Runs:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._folder = ctx.folders.state / "ai" / "runs"

    def save(self, checkpoint: Checkpoint) -> None:
        folder = self._folder / checkpoint.report.id
        write_atomically(folder / "checkpoint.json", checkpoint.model_dump_json().encode())
        report = checkpoint.report.model_dump_json(indent=2).encode()
        write_atomically(folder / "report.json", report, durable=False)

    def load(self, id: str) -> Checkpoint:
        path = self._folder / id / "checkpoint.json"
        try:
            return Checkpoint.model_validate_json(path.read_bytes())
        except (OSError, ValueError):
            hint = tr("Ask the question again, and delete that folder.")
            raise EosError(tr("The checkpoint {path} is damaged.", path=path), hint) from None

    def resolve(self, reference: str) -> str:
        """The id of the one run that starts with `reference`."""
        start = reference.strip().lower()
        ids = [id for id in self._ids() if start and id.startswith(start)]
        if not ids:
            raise NotFoundError(
                tr("There is no run {reference!r}.", reference=reference),
                steps=[
                    NextStep(
                        tr("To see them"),
                        (
                            "ai",
                            "runs",
                        ),
                    )
                ],
            )
        if len(ids) > 1:
            raise UsageError(
                tr("{reference!r} fits {n} runs.", reference=reference, n=len(ids)),
                tr("Give more of the id."),
            )
        return ids[0]

    @contextlib.contextmanager
    def held(self, id: str) -> Iterator[None]:
        """Keep a run to one process. The system frees the lock of one that was killed."""
        lock = self._lock(id)
        if not Path(lock.lock_file).parent.is_dir():  # filelock would make it readable by all.
            write_atomically(Path(lock.lock_file), b"", durable=False)
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            raise EosError(
                tr("Run {id} is still going.", id=id), tr("Wait for it, or stop it first.")
            ) from None
        try:
            yield
        finally:
            lock.release()

    def summaries(self) -> list[RunSummary]:
        """Every run, the newest first."""
        found = []
        for id in self._ids():
            try:
                checkpoint = self.load(id)
            except EosError as error:
                self._ctx.notify(Notice(error.message))
                continue
            report = checkpoint.report
            if report.status == "running" and self._is_abandoned(id):
                report.status, report.pause_reason = "paused", "interrupted"
            found.append(RunSummary(question=checkpoint.question, report=report))
        return sorted(found, key=lambda run: run.report.started_at, reverse=True)

    def _is_abandoned(self, id: str) -> bool:
        try:
            with self._lock(id).acquire(timeout=0):
                return True
        except Timeout:
            return False

    def _lock(self, id: str) -> FileLock:
        return FileLock(self._folder / id / "lock")

    def _ids(self) -> list[str]:
        paths: list[Path] = list(self._folder.glob("*/checkpoint.json"))
        return [path.parent.name for path in paths]
