"""`eos interview`."""

from typing import Annotated

import typer

from eos_core import Context, Experience, NextStep, Source, UsageError, terminal
from eos_core.terminal import note, say
from eos_llm._answers import Answers
from eos_llm._messages import tr


def interview(
    ctx: Context,
    reference: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="Leave it out for a new experience.")
    ] = None,
) -> None:
    """Draw out one experience by conversation, a question at a time.

    Each answer is saved as you give it, and the same command goes on where you stopped. With no
    model set, it asks fixed questions. Answers may be piped in, one to a line.
    """
    from eos_llm.interview.conversation import Conversation
    from eos_llm.providers.model import Model, is_configured

    id = ctx.archive.get(reference).id if reference else None
    answers = Answers()
    if not answers.available():
        raise UsageError(
            tr("An interview needs a terminal, or answers on stdin."),
            tr("Pipe in one answer to a line, or use `eos add-item`."),
        )
    model = Model.configured(ctx) if is_configured(ctx) else None
    id = id or _resume_or_begin(ctx, answers)
    if model:
        note(
            tr(
                "This record's heading, the work asked about and your answers are sent to {model}.",
                model=model.name,
            )
        )
    else:
        note(tr("No model is set, so the questions are fixed and your answers are kept as typed."))
    note(tr("Enter skips a question, and /quit stops for now."))
    short = ctx.archive.short_ids([id])[id]
    finished = False
    try:
        finished = Conversation(ctx, id, model, answers).run()
    except typer.Abort:
        note()  # Ctrl-D is one more way to stop.
    finally:
        if not finished:
            note(tr("Your answers are saved."))
            note("  ", str(NextStep(tr("To go on"), ("interview", short))))
    if answers.unused:
        note(
            tr.plural(
                "{n} line of the input went unused.",
                "{n} lines of the input went unused.",
                answers.unused,
            )
        )
    if finished:
        record = ctx.archive.get(id)
        say(tr("Saved {id}  {title}", id=short, title=record.title))
        if record.status == "draft":
            note(tr("It is a draft."))
            note("  ", str(NextStep(tr("To review"), ("show", short))))
            note("  ", str(NextStep(tr("To accept it"), ("confirm", short))))


def _resume_or_begin(ctx: Context, answers: Answers) -> str:
    from eos_llm.interview.conversation import QUIT
    from eos_llm.interview.progress import unfinished

    if id := unfinished(ctx):
        title = ctx.archive.get(id).title
        if answers.confirm(
            tr("Go on with the interview about {title}?", title=title), default=True
        ):
            return id
    title = answers.ask(tr("What shall we call this experience?"))
    if not title or title.lower() in QUIT:
        raise typer.Abort
    return ctx.archive.add(Experience(title=title, source=Source(origin="interview"))).id


app = terminal.app(interview)
