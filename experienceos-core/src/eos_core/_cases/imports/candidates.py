"""Identities that may be the user's: which to ask about, and the answers."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from eos_core._base.events import Notice
from eos_core._base.files import read_if_present, write_atomically
from eos_core._base.ids import digest
from eos_core._context import Context

_NOT_ME = "not-me"
"""In `state/`: a digest of each identity that the user said isn't theirs."""


def _refused(ctx: Context) -> set[bytes]:
    return set((read_if_present(ctx.folders.state / _NOT_ME) or b"").split())


def _token(identity: str) -> bytes:
    return digest(identity.casefold()).encode()


def open_candidates(ctx: Context, notices: Iterable[Notice]) -> dict[str, str]:
    """The notices' `candidates` that the user has not yet said yes or no to, with their labels."""
    answered = _refused(ctx) | set(map(_token, ctx.profile.identities))
    found: dict[str, str] = {}
    for notice in notices:
        for identity, label in notice.candidates.items():
            if _token(identity) not in answered:
                found.setdefault(identity, label)
    return found


def without_refused(ctx: Context, notices: Iterable[Notice]) -> Iterator[Notice]:
    """Stop offering the authors of whom the user has said that they are someone else."""
    refused = _refused(ctx)
    for notice in notices:
        if not (notice.candidates and refused.issuperset(map(_token, notice.candidates))):
            yield notice
        elif notice.level != "info":
            yield replace(notice, steps=(), candidates={})


def answer_candidates(ctx: Context, asked: Collection[str], mine: Collection[str]) -> None:
    """Add `mine` to the profile, and never ask about the others again."""
    if mine:
        ctx.settings.set("profile.identities", [*ctx.profile.identities, *mine])
    if others := {_token(identity) for identity in asked if identity not in mine}:
        write_atomically(ctx.folders.state / _NOT_ME, b"\n".join(sorted(_refused(ctx) | others)))
