"""`eos checkin`. It only shows and asks: the two actions do the choosing and the saving."""

import datetime
from typing import Annotated, Any

import typer

from eos_checkin import _showing as show
from eos_checkin._agenda import agenda
from eos_checkin._deciding import decide
from eos_checkin._keyboard import Keyboard, Stop
from eos_checkin._messages import tr
from eos_checkin._shapes import (
    PIECES,
    Agenda,
    AgendaOptions,
    Decision,
    NewWork,
    OpenQuestion,
    Outcome,
)
from eos_core import Context, NextStep, UsageError, parse_date, terminal
from eos_core.terminal import note, say, style

_KEYS = {
    "k": ("keep", tr.mark("keep")),
    "r": ("reword", tr.mark("reword")),
    "p": ("pin", tr.mark("pin")),
    "h": ("hide", tr.mark("hide")),
    "d": ("drop", tr.mark("drop")),
}


def checkin(
    ctx: Context,
    pieces: Annotated[
        int, typer.Option(min=0, metavar="N", help="Show at most this many pieces of work.")
    ] = PIECES,
    date: Annotated[
        str | None,
        typer.Option("--date", metavar="DAY", help="The day of the check-in. By default, today."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print what waits as JSON, and ask nothing.")
    ] = False,
) -> None:
    """Go through the week's new work, and say what came of it. Each answer is saved at once."""
    options = AgendaOptions(pieces=pieces, date=_day(date))
    if as_json:
        terminal.print_json(_agenda(ctx, options).model_dump(mode="json"))
        return
    keyboard = Keyboard()
    if keyboard.silent:
        show.overview(_agenda(ctx, options))
        return
    sitting = _Sitting(ctx, options, keyboard)
    try:
        sitting.run()
    except (Stop, KeyboardInterrupt) as stop:
        note()
        say(tr("Stopped. What you decided is saved, and the rest waits for the next check-in."))
        raise typer.Exit(130 if isinstance(stop, KeyboardInterrupt) else 0) from None


def _day(text: str | None) -> datetime.date:
    if text is None:
        return datetime.date.today()
    if len(day := parse_date(text)) < len("2024-01-31"):
        raise UsageError(tr("--date needs a whole day, such as 2024-01-31."))
    return datetime.date.fromisoformat(day)


def _agenda(ctx: Context, options: AgendaOptions) -> Agenda:
    return agenda(options, ctx.child(view=ctx.owner_view()))


class _Sitting:
    def __init__(self, ctx: Context, options: AgendaOptions, keyboard: Keyboard) -> None:
        self._ctx, self._options, self._keyboard = ctx, options, keyboard

    def run(self) -> None:
        waits = _agenda(self._ctx, self._options)
        if not (waits.work or waits.questions or waits.links):
            show.overview(waits)
            return
        for work in waits.work:
            self._go_through(work)
        if waits.work:  # A pinned piece is now worth a question, and a dropped one is gone.
            waits = _agenda(self._ctx, self._options)
        for question in waits.questions:
            self._ask(question)
        for link in waits.links:
            self._offer(link)
        say()
        say(style(tr("The check-in is done."), "green"))
        if left := len(waits.work) + waits.more_records:
            say(tr.plural("{n} record still waits.", "{n} records still wait.", left))
            note(f"  {NextStep(tr('To go on'), ('checkin',))}")

    def _save(self, **fields: Any) -> Outcome:
        ctx = self._ctx.child(view=self._ctx.owner_view())
        outcome = decide(Decision(date=self._options.date, **fields), ctx)
        say("    ", style(outcome.message, "green"))
        return outcome

    def _go_through(self, work: NewWork) -> None:
        """One step for each piece, and a last one for the rest. `u` goes a step back."""
        show.heading(work)
        pieces = [(theme.name, piece) for theme in work.themes for piece in theme.pieces]
        done: list[Outcome] = []
        revision: str | None = work.revision
        while (at := len(done)) < len(pieces) + bool(work.rest):
            others = {"s": tr("later"), **({"u": tr("undo")} if done else {})}
            if at < len(pieces):
                theme, piece = pieces[at]
                if theme != (pieces[at - 1][0] if at else ""):
                    show.theme(theme)
                show.piece(piece, f"{at + 1}/{len(pieces)}")
                own = {k: tr(label) for k, (_, label) in _KEYS.items() if k != "h" or work.public}
                key = self._keyboard.choose({**own, **others}, "k")
            else:
                show.rest(work)
                # Enter never publishes work that was not shown.
                unseen = work.public and work.rest and work.rest.pieces
                key = self._keyboard.choose({"k": tr("confirm"), **others}, "s" if unseen else "k")
            if key == "s":
                return
            fields: dict[str, Any] = {"decision": "confirm"}
            if key == "u":
                last = done.pop()
                fields = {"decision": "undo", "claim": last.claim, "operation": last.operation}
            elif at < len(pieces):
                fields = {"decision": _KEYS[key][0], "claim": piece.claim}
                if key == "r":
                    fields["text"] = self._keyboard.write(piece.text)
                    if len(fields["text"]) < 2:  # Nothing, or a stray key.
                        continue
            outcome = self._save(experience=work.experience, revision=revision, **fields)
            revision = outcome.revision
            done += [] if key == "u" else [outcome]

    def _ask(self, question: OpenQuestion) -> None:
        show.question(question)
        note("    ", style(tr("Type a sentence, or press Enter to pass."), "dim"))
        saved = self._save(
            decision="answer",
            kind=question.kind,
            experience=question.experience,
            claim=question.claim,
            text=self._keyboard.write(),
        )
        choices = {"y": tr("show it in public"), "n": tr("keep it private")}
        if saved.can_publish and self._keyboard.choose(choices, "n") == "y":
            self._save(decision="publish", experience=saved.experience, claim=saved.claim)

    def _offer(self, link: dict[str, Any]) -> None:
        show.link(link)
        choices = {"y": tr("link them"), "n": tr("not the same work"), "s": tr("later")}
        if (key := self._keyboard.choose(choices, "s")) != "s":
            self._save(decision="link" if key == "y" else "refuse", link=link["id"])


app = terminal.app(checkin)
