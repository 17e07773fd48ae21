"""Long work on a thread of its own, which a page follows, stops, and finds again after a reload."""

import contextvars
import dataclasses
import logging
import secrets
import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from fastapi import APIRouter

from eos_core import CancelledError, ConflictError, Context, EosError, Notice, Progress
from eos_web._messages import tr
from eos_web._replies import Json
from eos_web._workbench.notices import error_json, notices_json

Result = TypeVar("Result")


class Job(Generic[Result]):
    def __init__(self, ctx: Context, work: Callable[[Context], Result], asked: Any = None) -> None:
        """`asked` goes back to the page, which shows a result only beside the form that made it."""
        self.id = secrets.token_hex(8)
        self._asked = asked
        self.state = "running"
        self._ctx = ctx
        self.result: Result | None = None
        self.stop = threading.Event()
        self._error: EosError | None = None
        self._notices: list[Notice] = []
        self._steps: list[Progress] = []
        self._latest: Progress | None = None
        own = ctx.child(on_event=self._hear, cancelled=self.stop.is_set)
        in_this_language = contextvars.copy_context().run
        self.thread = threading.Thread(
            target=in_this_language, args=(self._run, own, work), daemon=True
        )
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
            "asked": self._asked,
            "state": state,
            "stopping": state == "running" and self.stop.is_set(),
            "progress": latest and dataclasses.asdict(latest),
            "steps": [dataclasses.asdict(step) for step in list(self._steps)],
            "notices": notices_json(self._ctx, list(self._notices)),
            "error": error and error_json(self._ctx, error),
            # Never early: the page would draw it twice, and lose what was ticked in between.
            "result": show(self.result) if state == "done" and self.result is not None else None,
        }


def unexpected(error: Exception) -> EosError:
    return EosError(
        tr("Something unexpected went wrong ({error}).", error=f"{type(error).__name__}: {error}"),
        tr("The terminal that runs `eos web` shows where."),
    )


class Slot(Generic[Result]):
    """Holds the latest job of one kind. `show` turns its result into JSON."""

    def __init__(self, show: Callable[[Result], Any]) -> None:
        self._show = show
        self._starting = threading.Lock()
        self.job: Job[Result] | None = None

    def start(self, ctx: Context, work: Callable[[Context], Result], asked: Any = None) -> Json:
        with self._starting:
            if self.job and self.job.state == "running":
                raise ConflictError(
                    tr("The last one is still running."), tr("Wait for it, or stop it.")
                )
            self.job = Job(ctx, work, asked)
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
