"""Save one decision or answer. Each is at most one operation of history."""

from eos_checkin._agenda import owner_view
from eos_checkin._memory import Asked, Memory, remembering
from eos_checkin._messages import tr
from eos_checkin._shapes import Decision, Outcome
from eos_core import (
    Context,
    Experience,
    UsageError,
    check_revision,
    confirm_experiences,
    edits,
    log_claim,
    revision_of,
)
from eos_questions import is_an_answer

_DONE = {
    "keep": tr.mark("Kept."),
    "reword": tr.mark("Kept in your words."),
    "pin": tr.mark("Pinned."),
    "hide": tr.mark("Kept as private."),
    "drop": tr.mark("Dropped."),
}


def decide(decision: Decision, ctx: Context) -> Outcome:
    owner_view(ctx)
    with ctx.archive.recording() as operations, remembering(ctx) as memory:
        if decision.experience:
            id = ctx.archive.resolve(decision.experience)
            decision = decision.model_copy(update={"experience": id})
            if decision.revision:
                check_revision(id, ctx.archive.stored(id), decision.revision)
        outcome = _APPLY.get(decision.decision, _decide_piece)(decision, ctx, memory)
        outcome.operation = operations[0] if operations else None
        if id_now := outcome.experience or decision.experience:
            outcome.experience = id_now
            outcome.revision = revision_of(ctx.archive.stored(id_now).data)
    return outcome


def _given(decision: Decision, name: str) -> str:
    if not (value := getattr(decision, name)):
        raise UsageError(
            tr("The decision {decision!r} needs {name!r}.", decision=decision.decision, name=name)
        )
    return str(value)


def _decide_piece(decision: Decision, ctx: Context, memory: Memory) -> Outcome:
    verb, name = decision.decision, _given(decision, "claim")
    with ctx.archive.change(f"checkin {verb}") as transaction:
        record = transaction.get(_given(decision, "experience"))
        id = edits.find_claim(record, name)[1].id
        if verb == "drop":
            edits.drop_claim(record, id)
        else:
            _accept(record, id)
        if verb == "reword":
            edits.reword_claim(record, id, decision.text)
        elif verb == "pin":
            edits.pin_claim(record, id)
        elif verb == "hide":
            edits.hide_claim(record, id)
        transaction.put(record)
    if record.status == "draft" and verb != "drop":
        memory.kept.setdefault(record.id, []).append(id)
    return Outcome(message=tr(_DONE[verb]), claim=id)


def _accept(record: Experience, piece: str) -> None:
    """Confirm one piece, with its story and its evidence. All else stays pending."""
    cited: set[str] = set()
    for _, claim in record.claims():
        if piece in (claim.id, claim.about):
            claim.pending = False
            cited.update(claim.cited)
    for item in record.evidence:
        item.pending = item.pending and item.id not in cited


def _confirm(decision: Decision, ctx: Context, memory: Memory) -> Outcome:
    id = _given(decision, "experience")
    confirm_experiences(ctx, [id])
    memory.kept.pop(id, None)
    return Outcome(message=tr("Confirmed."))


def _answer(decision: Decision, ctx: Context, memory: Memory) -> Outcome:
    _given(decision, "kind")
    about = id = None
    private = not decision.public
    if decision.kind != "unrecorded":
        record = ctx.archive.get(_given(decision, "experience"))
        id, about = record.id, edits.find_claim(record, _given(decision, "claim"))[1].id
        private = private and record.visibility == "public"
    memory.asked.append(Asked(kind=decision.kind or "result", claim=about, date=decision.date))
    if not is_an_answer(decision.text):
        return Outcome(message=tr("Nothing saved."))
    record, claim = log_claim(
        ctx,
        decision.text,
        to=id,
        about=about,
        date=decision.date.isoformat(),
        visibility="private" if private else None if id else "public",
    )
    hidden = claim.private or record.visibility == "private"
    return Outcome(
        message=tr("Saved in {title}, for your eyes only.", title=record.title)
        if hidden
        else tr("Saved in {title}.", title=record.title),
        experience=record.id,
        claim=claim.id,
        can_publish=claim.private and record.visibility == "public",
    )


def _publish(decision: Decision, ctx: Context, _: Memory) -> Outcome:
    claim = _given(decision, "claim")
    ctx.archive.update(
        _given(decision, "experience"),
        lambda record: edits.hide_claim(record, claim, hidden=False),
        "checkin publish",
    )
    return Outcome(message=tr("It is shown wherever its record is."), claim=claim)


def _decide_link(decision: Decision, ctx: Context, _: Memory) -> Outcome:
    choice = {"link": _given(decision, "link"), "accept": decision.decision == "link"}
    return Outcome(message=ctx.run("decide-link", choice, view=ctx.view)["message"])


def _undo(decision: Decision, ctx: Context, memory: Memory) -> Outcome:
    """Keeping a piece of a draft makes no operation, so there may be only a note to forget."""
    if decision.operation:
        ctx.archive.undo(decision.operation)
    if decision.claim in (kept := memory.kept.get(decision.experience or "", [])):
        kept.remove(decision.claim)
    return Outcome(message=tr("Taken back."))


_APPLY = {
    "confirm": _confirm,
    "answer": _answer,
    "publish": _publish,
    "link": _decide_link,
    "refuse": _decide_link,
    "undo": _undo,
}
