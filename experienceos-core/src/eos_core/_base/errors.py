"""Errors that are shown to the user as a message, without a traceback."""

from collections.abc import Iterable

from eos_core._base.events import NextStep
from eos_core._base.messages import tr

_OS_REASONS = (
    tr.mark("File exists"),
    tr.mark("File name too long"),
    tr.mark("Is a directory"),
    tr.mark("No space left on device"),
    tr.mark("No such file or directory"),
    tr.mark("Not a directory"),
    tr.mark("Operation not permitted"),
    tr.mark("Permission denied"),
    tr.mark("Read-only file system"),
)


class EosError(Exception):
    """Says what happened. `hint` says what to do next, and `steps` say it as commands."""

    exit_code = 1

    def __init__(
        self, message: str, hint: str | None = None, steps: Iterable[NextStep] = ()
    ) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.steps = tuple(steps)


class UsageError(EosError):
    """An argument or a value that the user gave is wrong."""

    exit_code = 2


class NotFoundError(EosError):
    """No such record, claim or capability."""


class ConflictError(EosError):
    """The record changed after it was read."""


class CancelledError(EosError):
    """Whoever started the work asked for it to stop."""

    exit_code = 130


def did_you_mean(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    close = get_close_matches(word.lower(), list(known), n=1)
    return tr("Did you mean {word!r}?", word=close[0]) if close else None


def os_reason(error: OSError) -> str:
    """The system's reason for an error, which Python gives in English, in the current language."""
    return tr(error.strerror) if error.strerror in _OS_REASONS else error.strerror or str(error)


def explain_os_error(error: OSError, doing: str) -> EosError:
    import errno

    hints = {
        errno.ENOSPC: tr("Free some disk space and try again."),
        errno.EROFS: tr("The disk is read-only. Make it writable, or choose another place."),
        errno.EACCES: tr("Check the permissions, and that no other program holds the file."),
    }
    why = os_reason(error) + (f" ({error.filename})" if error.filename else "")
    return EosError(tr("{doing}: {why}", doing=doing, why=why), hints.get(error.errno or 0))
