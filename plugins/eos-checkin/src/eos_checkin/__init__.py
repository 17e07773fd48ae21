"""Go through the week's new work, and say what came of it."""

from collections.abc import Iterator

from eos_core import Action, Command, hookimpl


@hookimpl
def eos_commands() -> Iterator[Command]:
    yield Command(
        name="checkin",
        summary="Go through the week's new work, and say what came of it.",
        target="eos_checkin._cli:app",
    )


@hookimpl
def eos_actions() -> Iterator[Action]:
    yield Action(
        name="checkin",
        summary="List the new work and the questions that wait for a check-in.",
        target="eos_checkin._agenda:agenda",
        options="eos_checkin._shapes:AgendaOptions",
    )
    yield Action(
        name="checkin-decide",
        summary="Save one decision or answer of a check-in.",
        target="eos_checkin._deciding:decide",
        options="eos_checkin._shapes:Decision",
        read_only=False,
    )
