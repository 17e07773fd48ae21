"""A home of its own for each test, a context on it, and the command line in process."""

import contextlib
import io
import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from eos_core._base.events import Notice, Progress
from eos_core._context import Context
from eos_core.cli._starting.main import run


@dataclass(frozen=True)
class Result:
    """The exit code and the output of one command."""

    code: int
    out: str
    err: str

    def json(self) -> Any:
        return json.loads(self.out)


class _Keyboard(io.StringIO):
    def isatty(self) -> bool:
        return True


class Cli:
    """Runs `eos` on one home. Put hook modules or objects in `plugins` to add them by name."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.plugins: dict[str, object] = {}

    def __call__(
        self, *arguments: object, code: int | None = 0, answers: Sequence[str] | None = None
    ) -> Result:
        """Fails the test unless it exits with `code`. `answers` are typed at its prompts."""
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n") for _ in range(2))
        typed = "".join(f"{answer}\n" for answer in answers or ())
        stdin, sys.stdin = sys.stdin, io.StringIO() if answers is None else _Keyboard(typed)
        try:
            with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
                status = run(["--home", str(self.home), *map(str, arguments)], self.plugins)
        finally:
            sys.stdin = stdin
        result = Result(status, _text(out), _text(err))
        if code is not None and status != code:
            pytest.fail(f"eos {arguments} exited {status}, not {code}\n{result.out}{result.err}")
        return result


def _text(stream: "io.TextIOWrapper[io.BytesIO]") -> str:
    stream.flush()
    return stream.buffer.getvalue().decode("utf-8", "replace")


@pytest.fixture
def home(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """A home that doesn't exist yet. Child processes use it too, and all speak English."""
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("EXPERIENCEOS_HOME", str(tmp_path / "eos-home"))
    return tmp_path / "eos-home"


@pytest.fixture
def events() -> list[Notice | Progress]:
    """The notices and progress that `ctx` has reported."""
    return []


@pytest.fixture
def ctx(home: Path, events: list[Notice | Progress]) -> Context:
    """A context on the test's home."""
    return Context(home, on_event=events.append)


@pytest.fixture
def eos(home: Path) -> Cli:
    """The command line, on the test's home."""
    return Cli(home)
