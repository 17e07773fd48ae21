"""Asks the questions, and saves each answer before anything else is done with it."""

from __future__ import annotations

from eos_core import (
    CLAIM_FIELDS,
    ClaimView,
    Context,
    EosError,
    Experience,
    NotFoundError,
    UsageError,
    current_language,
    edits,
    in_language,
    phrases,
    redact,
)
from eos_core.repos import is_chinese
from eos_core.technologies import canonical
from eos_core.terminal import note, style
from eos_llm._answers import Answers
from eos_llm._differences import comparison_lines, why_withheld
from eos_llm._heading import heading_of
from eos_llm._messages import tr
from eos_llm.interview import facts, progress
from eos_llm.interview.listening import Response, respond
from eos_llm.interview.questions import Question, plan, still_open
from eos_llm.providers.budget import clip, tokens
from eos_llm.providers.model import Model
from eos_questions import is_an_answer

QUIT = ("/quit", "/q", "/exit", "/done")
_LONGEST_SENT = 700  # tokens; with its rewording, a longer answer would overflow a small model
_LONGEST_PIECE = 100


class Conversation:
    def __init__(self, ctx: Context, id: str, model: Model | None, answers: Answers) -> None:
        self._answers = answers
        self._ctx = ctx
        self._id = id
        self._model = model
        self._progress = progress.load(ctx, id)
        record = ctx.owner_view().get(id)
        texts = [record.title, *(claim.text for claim in record.contribution[:5])]
        self._language = "zh" if any(map(is_chinese, texts)) else current_language()
        # Since the last sitting a piece may have been dropped, or its story told somewhere else.
        self._progress.remaining = still_open(self._progress.remaining, record)
        if not self._progress.remaining:
            self._progress.remaining = plan(record, self._progress.discussed)
            asked_about = (question.about for question in self._progress.remaining)
            self._progress.discussed += dict.fromkeys(filter(None, asked_about))
            self._save_place()

    def run(self) -> bool:
        """Ask until no question is left, which gives True, or until the user stops."""
        remaining, shown = self._progress.remaining, None
        while remaining:
            question = remaining[0]
            piece = self._claim(question.about)
            note()
            if piece and piece.id != shown:
                _introduce(piece)
            shown = question.about
            with in_language(self._language):
                note(style(question.text, "bold"))
            answer = self._answers.ask(">")
            if answer.lower() in QUIT:
                return False
            saved = None
            if is_an_answer(answer) or (question.field == "technology" and canonical(answer)):
                try:
                    saved = self._store(question, answer)
                except (UsageError, NotFoundError) as error:
                    typed = self._answers.typed
                    way_on = tr("Enter skips it.") if typed else tr("It was not saved.")
                    note(
                        style(error.message, "yellow"), " ", f"{error.hint or ''} {way_on}".strip()
                    )
                    # A pipe can't correct itself: that would use up the next question's answer.
                    if typed:
                        continue
            del remaining[0]
            if saved and question.field == "contribution" and not question.follow_up:
                shown = saved
                for later in remaining:
                    if later.field in CLAIM_FIELDS and not later.about:
                        later.about = saved
            self._save_place()
            if saved:
                self._consult(question, saved, piece)
        return True

    def _claim(self, id: str | None) -> ClaimView | None:
        claims = self._ctx.owner_view().get(self._id).claims if id else ()
        return next((claim for claim in claims if claim.id == id), None)

    def _save_place(self) -> None:
        progress.save(self._ctx, self._id, self._progress)

    def _store(self, question: Question, answer: str) -> str | None:
        """Save an answer. If it is a new claim, give its id."""
        field, added = question.field, []

        def write(record: Experience) -> None:
            if field in CLAIM_FIELDS:
                if all(
                    (c.text, c.about) != (answer, question.about) for c in getattr(record, field)
                ):
                    added.append(edits.add_claim(record, field, answer, about=question.about).id)
            elif field == "evidence":
                if not (locations := facts.locations_in(answer)):
                    raise UsageError(tr("That is not a link, a path or a commit."))
                for location in locations:
                    edits.link(record, location)
            elif field == "type":
                edits.set_field(record, field, facts.type_in(answer))
            elif field == "technology":
                edits.add_labels(record, field, facts.technologies_in(answer))
            else:
                edits.set_field(record, field, answer)

        self._ctx.archive.update(self._id, write, "interview")
        return added[0] if added else None

    def _consult(self, question: Question, saved: str, piece: ClaimView | None) -> None:
        """Let the model tidy the answer and ask more. Its failure never ends the interview."""
        email = self._ctx.profile.email
        answer = self._claim(saved) if self._model else None
        if not (self._model and answer) or (piece and piece.private):
            return
        if tokens(answer.text) > _LONGEST_SENT or redact(answer.text, email) != answer.text:
            return
        heading = redact(heading_of(self._ctx.archive.get(self._id)), email)
        work = clip(redact(piece.text, email), _LONGEST_PIECE) if piece else ""
        try:
            with in_language(self._language):
                response = respond(self._model, heading, work, question, answer.text)
        except EosError as error:
            note(style(error.message, "yellow"), " ", tr("Going on without the model."))
            self._model = None
            return
        if response.follow_up:
            self._progress.remaining.insert(0, response.follow_up)
            self._save_place()
        if response.claims and response.comparison.overstates:
            reason = why_withheld(response.comparison)
            note(tr("The model's wording was withheld: {reason}. Yours is saved.", reason=reason))
        elif response.claims:
            self._offer(response, answer, f"ai:{self._model.name}")

    def _offer(self, response: Response, answer: ClaimView, author: str) -> None:
        note(tr("Your answer is saved. The model would put it like this:"))
        for _, text in response.claims:
            note(style("+ ", "green"), text)
        for line in comparison_lines(response.comparison):
            note("  ", line)
        if not self._answers.confirm(tr("Use that wording instead?")):
            return

        def replace(record: Experience) -> None:
            if all((c.id, c.text) != (answer.id, answer.text) for _, c in record.claims()):
                raise NotFoundError(
                    tr("Your answer was changed meanwhile, so it is left as it is.")
                )
            # One claim takes the answer's place and id, which later questions may be about.
            (_, first), *others = sorted(response.claims, key=lambda each: each[0] != answer.field)
            edits.reword_claim(record, answer.id, first, by=author)
            for field, text in others:
                place = answer.field if field == "contribution" else field
                about = None if place == "contribution" else answer.id
                edits.add_claim(record, place, text, about=about).created_by = author

        try:
            self._ctx.archive.update(self._id, replace, "interview")
        except NotFoundError as error:
            note(error.message)


def _introduce(piece: ClaimView) -> None:
    """Show the piece of work that the next questions are about, with what brings it to mind."""
    note(f"“{' '.join(phrases.claim_text(piece).split())}”")
    facts = (piece.theme, piece.date, phrases.backing([piece]))
    if any(facts):
        note(style(" · ".join(filter(None, facts)), "dim"))
