"""The line on a terminal that progress is redrawn in. Whatever else is printed wipes it first."""

import sys


class _ProgressLine:
    def __init__(self) -> None:
        self._drawn = False

    def draw(self, text: str) -> None:
        # Wrapping is off, and the cursor goes back to the start, so the next line replaces this.
        sys.stderr.write(f"\r\x1b[K\x1b[?7l{text}\x1b[?7h\r")
        sys.stderr.flush()
        self._drawn = True

    def wipe(self) -> None:
        if self._drawn:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()
            self._drawn = False


progress_line = _ProgressLine()
