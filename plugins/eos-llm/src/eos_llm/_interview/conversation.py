"""Asks the questions, and saves each answer before anything else is done with it."""

from __future__ import annotations

from eos_core import (
    CLAIM_FIELDS,
    Context,
    EosError,
    Experience,
    NotFoundError,
    UsageError,
    edits,
    redact,
)
from eos_core.terminal import note, style
from eos_llm._answers import Answers
from eos_llm._brief.budget import tokens
from eos_llm._interview import facts, progress
from eos_llm._interview.listening import Response, respond
from eos_llm._interview.questions import Question, plan
from eos_llm._model import Model
from eos_llm._proposals import heading_of

QUIT = ("/quit", "/q", "/exit", "/done")
_LONGEST_SENT = 700  # tokens; with its rewording, a longer answer would overflow a small model


class Conversation:
    def __init__(self, ctx: Context, id: str, model: Model | None, answers: Answers) -> None:
        self._answers = answers
        self._ctx = ctx
        self._id = id
        self._model = model
        self._progress = progress.load(ctx, id)
        if not self._progress.remaining:
            questions, work = plan(ctx.archive.get(id), self._progress.discussed)
            self._progress.remaining = questions
            self._progress.discussed += work
            self._save_place()

    def run(self) -> bool:
        """Ask until no question is left, which gives True, or until the user stops."""
        remaining = self._progress.remaining
        while remaining:
            question = remaining[0]
            note()
            note(style(question.text, "bold"))
            answer = self._answers.ask(">")
            if answer.lower() in QUIT:
                return False
            if facts.declines(question.field, answer):
                answer = ""
            # A pipe can't correct itself: asking again would use up the next question's answer.
            if answer and not self._store(question.field, answer) and self._answers.typed:
                continue
            del remaining[0]
            if not answer and question.field == "challenge" and not question.follows_up:
                # With no difficulty named, "How did you deal with that?" would make no sense.
                remaining[:1] = [each for each in remaining[:1] if each.field != "solution"]
            self._save_place()
            if answer and question.field in CLAIM_FIELDS:
                self._consult(question, answer)
        return True

    def _save_place(self) -> None:
        progress.save(self._ctx, self._id, self._progress)

    def _store(self, field: str, answer: str) -> bool:
        def write(record: Experience) -> None:
            if field in CLAIM_FIELDS:
                if all(claim.text != answer for claim in getattr(record, field)):
                    edits.add_claim(record, field, answer)
            elif field == "evidence":
                if not (locations := facts.locations_in(answer)):
                    raise UsageError("That is not a link, a path or a commit.")
                for location in locations:
                    edits.link(record, location)
            elif field == "type":
                edits.set_field(record, field, facts.type_in(answer))
            elif field == "technology":
                edits.add_labels(record, field, facts.technologies_in(answer))
            else:
                edits.set_field(record, field, answer)

        try:
            self._ctx.archive.update(self._id, write, "interview")
        except UsageError as error:
            way_on = "Enter skips it." if self._answers.typed else "It was not saved."
            note(style(error.message, "yellow"), " ", " ".join(filter(None, (error.hint, way_on))))
            return False
        return True

    def _consult(self, question: Question, answer: str) -> None:
        """Let the model tidy the answer and ask more. Its failure never ends the interview."""
        email = self._ctx.profile.email
        if not self._model or tokens(answer) > _LONGEST_SENT or redact(answer, email) != answer:
            return
        heading = redact(heading_of(self._ctx.archive.get(self._id)), email)
        asked = question.model_copy(update={"text": redact(question.text, email)})
        try:
            response = respond(self._model, heading, asked, answer)
        except EosError as error:
            note(style(error.message, "yellow"), " Going on without the model.")
            self._model = None
            return
        if response.follow_up:
            self._progress.remaining.insert(0, response.follow_up)
            self._save_place()
        if response.refused:
            note(f"The model's wording was withheld: {response.refused}. Yours is saved.")
        elif response.claims:
            self._offer(response, question.field, answer, f"ai:{self._model.name}")

    def _offer(self, response: Response, field: str, answer: str, author: str) -> None:
        note("Your answer is saved. The model would put it like this:")
        for proposed_field, text in response.claims:
            note(style(f"  {proposed_field}: ", "dim"), text)
        if not self._answers.confirm("Use that wording instead?"):
            return

        def replace(record: Experience) -> None:
            typed = next((c for c in getattr(record, field) if c.text == answer), None)
            if typed is None:
                raise NotFoundError("Your answer was changed meanwhile, so it is left as it is.")
            getattr(record, field).remove(typed)
            for proposed_field, text in response.claims:
                claim = edits.add_claim(record, proposed_field, text)
                claim.created_by, claim.evidence = author, list(typed.evidence)

        try:
            self._ctx.archive.update(self._id, replace, "interview")
        except NotFoundError as error:
            note(error.message)
