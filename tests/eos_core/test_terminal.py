import io
import os
import sys

import pytest

from eos_core import Progress, terminal
from eos_core.cli._common.reporter import Reporter

WIPE = "\r\x1b[K"


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def on_screen(monkeypatch):
    def run(write, term="xterm"):
        screen = Screen()
        with monkeypatch.context() as patch:
            patch.setenv("TERM", term)
            patch.setenv("NO_COLOR", "1")
            patch.setattr("typer.get_terminal_size", lambda: os.terminal_size((50, 24)))
            patch.setattr(sys, "stdout", screen)
            patch.setattr(sys, "stderr", screen)
            Reporter()(Progress("Reading", 0, 2))
            write()
        return screen.getvalue()

    return run


@pytest.mark.parametrize(
    "write",
    [
        lambda: terminal.say("1"),
        lambda: terminal.note("1"),
        lambda: terminal.print_json(1),
        lambda: terminal.table([], [["1"]]),
    ],
)
def test_output_never_lands_on_the_progress_line(on_screen, write):
    shown = on_screen(write)
    assert "0/2 Reading" in shown
    assert shown.endswith(f"{WIPE}1\n")


def test_a_dumb_terminal_gets_no_escapes(on_screen):
    assert on_screen(lambda: terminal.note("1"), term="dumb") == "1\n"


def test_a_table_fits_a_narrow_terminal(on_screen):
    shown = on_screen(lambda: terminal.table([], [["a long cell of text"] * 5]))
    assert len(shown.rpartition(WIPE)[2].rstrip()) <= 50
