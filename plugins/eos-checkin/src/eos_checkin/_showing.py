"""How the parts of a check-in look in a terminal."""

from typing import Any

from eos_checkin._messages import tr
from eos_checkin._shapes import Agenda, NewPiece, NewWork, OpenQuestion
from eos_core import NextStep
from eos_core.terminal import note, say, style


def _line(text: str, limit: int = 200) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def _dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def heading(work: NewWork) -> None:
    audience = tr("public") if work.public else tr("private")
    state = _dotted(tr("new record") if work.draft else None, audience)
    say()
    say(style(_line(work.title), "bold"), "  ", style(state, "yellow" if work.public else "dim"))


def theme(name: str) -> None:
    say(style(_line(name) or tr("Other work"), "blue"))


def piece(piece: NewPiece, mark: str) -> None:
    say(style(f"{mark:>3}", "dim"), " ", _line(piece.text))
    for text in filter(None, (_dotted(piece.date, piece.backing), piece.detail, *piece.story)):
        say("    ", style(_line(text, 150), "dim"))


def rest(work: NewWork) -> None:
    say(style(tr("The rest of {title}", title=_line(work.title)), "blue"))
    for line in work.rest.lines if work.rest else ():
        say("    ", _line(line))
    if work.public:
        say("    ", style(tr("Once confirmed, it appears in your exports."), "yellow"))
    elif work.draft:
        say("    ", tr("Once confirmed, it is no longer a draft. It stays private."))


def question(question: OpenQuestion) -> None:
    say()
    if question.piece:
        say(style(_line(question.piece), "bold"))
        say("    ", style(_dotted(_line(question.title), question.reason), "dim"))
        say("    ", question.text)
    else:
        say(style(question.text, "bold"))


def link(link: dict[str, Any]) -> None:
    say()
    say(style(_line(link["text"]), "bold"), "  ", style(_line(link["title"]), "dim"))
    say("    ", tr("Is this the work behind it?"))
    say("    ", _line(link["source_text"]))
    say("    ", style(_dotted(_line(link["source_title"]), link["date"], link["backing"]), "dim"))


def overview(agenda: Agenda) -> None:
    """Everything at once, for a log or a mail from cron."""
    if not (agenda.work or agenda.questions or agenda.links):
        say(tr("Nothing waits."))
        note(f"  {NextStep(tr('To bring in new work'), ('update',))}")
        return
    for work in agenda.work:
        heading(work)
        for each in work.themes:
            if each.name or len(work.themes) > 1:
                theme(each.name)
            for new in each.pieces:
                piece(new, "-")
        if work.rest:
            rest(work)
    for asked in agenda.questions:
        question(asked)
    for suggested in agenda.links:
        link(suggested)
    say()
    if agenda.more_records:
        say(tr.plural("{n} more record waits.", "{n} more records wait.", agenda.more_records))
    note(tr("There is no terminal to ask on, so nothing was changed."))
