"""Errors that are shown to the user as a message, without a traceback."""

from collections.abc import Iterable


class EosError(Exception):
    """Says what happened. `hint` says what to do next."""

    exit_code = 1

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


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
    return f"Did you mean {close[0]!r}?" if close else None


def explain_os_error(error: OSError, doing: str) -> EosError:
    import errno

    hints = {
        errno.ENOSPC: "Free some disk space and try again.",
        errno.EROFS: "The disk is read-only. Make it writable, or choose another place.",
        errno.EACCES: "Check the permissions, and that no other program holds the file.",
    }
    where = f" ({error.filename})" if error.filename else ""
    return EosError(f"{doing}: {error.strerror or error}{where}", hints.get(error.errno or 0))
