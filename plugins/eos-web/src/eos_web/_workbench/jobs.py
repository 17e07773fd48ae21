"""Long work on a thread of its own, which a page follows, stops, and finds again after a reload."""

import dataclasses
import logging
import secrets
import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from fastapi import APIRouter

from eos_core import CancelledError, ConflictError, Context, EosError, Notice, Progress
from eos_web._replies import Json

Result = TypeVar("Result")


class Job(Generic[Result]):
    def __init__(self, ctx: Context, work: Callable[[Context], Result]) -> None:
        self.id = secrets.token_hex(8)
        self.state = "running"
        self.result: Result | None = None
        self.stop = threading.Event()
        self._error: EosError | None = None
        self._notices: list[Notice] = []
        self._steps: list[Progress] = []
        self._latest: Progress | None = None
        own = ctx.child(on_event=self._hear, cancelled=self.stop.is_set)
        self.thread = threading.Thread(target=self._run, args=(own, work), daemon=True)
        self.thread.start()

    def _hear(self, event: Notice | Progress) -> None:
        """Named steps are all kept. Of a counter that ticks, only the last value is."""
        if isinstance(event, Notice):
            self._notices.append(event)
            return
        self._latest = event
        if event.step:
            self._steps.append(event)

    def _run(self, ctx: Context, work: Callable[[Context], Result]) -> None:
        try:
            self.result = work(ctx)
            self.state = "done"
        except CancelledError:
            self.state = "stopped"
        except EosError as error:
            self._error, self.state = error, "failed"
        except Exception as error:  # A plugin's fault must not leave the page waiting for ever.
            logging.getLogger(__name__).exception("A job failed")
            self._error, self.state = unexpected(error), "failed"

    def to_json(self, show: Callable[[Result], Any]) -> dict[str, Any]:
        state = self.state  # Read first: once it says "done", everything else is final.
        latest, error = self._latest, self._error
        return {
            "id": self.id,
            "state": state,
            "stopping": state == "running" and self.stop.is_set(),
            "progress": latest and dataclasses.asdict(latest),
            "steps": [dataclasses.asdict(step) for step in list(self._steps)],
            "notices": [dataclasses.asdict(notice) for notice in list(self._notices)],
            "error": error and {"detail": error.message, "hint": error.hint},
            # Never early: the page would draw it twice, and lose what was ticked in between.
            "result": show(self.result) if state == "done" and self.result is not None else None,
        }


def unexpected(error: Exception) -> EosError:
    return EosError(
        f"Something unexpected went wrong ({type(error).__name__}: {error}).",
        "The terminal that runs `eos web` shows where.",
    )


class Slot(Generic[Result]):
    """Holds the latest job of one kind. `show` turns its result into JSON."""

    def __init__(self, show: Callable[[Result], Any]) -> None:
        self._show = show
        self._starting = threading.Lock()
        self.job: Job[Result] | None = None

    def start(self, ctx: Context, work: Callable[[Context], Result]) -> Json:
        with self._starting:
            if self.job and self.job.state == "running":
                raise ConflictError("The last one is still running.", "Wait for it, or stop it.")
            self.job = Job(ctx, work)
        return self.status()

    def status(self) -> Json:
        job = self.job
        return Json(job and job.to_json(self._show))

    def stop(self) -> Json:
        if job := self.job:
            job.stop.set()
        return self.status()

    def discard(self) -> Json:
        self.stop()
        self.job = None
        return self.status()

    def close(self) -> None:
        """Give the job a moment to keep what it has learnt, as Ctrl-C does in a terminal."""
        if job := self.job:
            job.stop.set()
            job.thread.join(timeout=3)

    def router(self, prefix: str) -> APIRouter:
        """The routes that every kind of job has. The caller adds the one that starts it."""
        router = APIRouter(prefix=prefix)
        router.get("")(self.status)
        router.delete("")(self.discard)
        router.post("/stop")(self.stop)
        return router
