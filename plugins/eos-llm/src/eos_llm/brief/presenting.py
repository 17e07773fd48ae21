"""Make a brief from what a run chose, in the words that the view shows now.

A run that has just finished and one that is shown again both come through here.
"""

from __future__ import annotations

from collections.abc import Sequence

from eos_llm._messages import tr
from eos_llm.brief.looking.library import Library
from eos_llm.brief.looking.pieces import Piece
from eos_llm.brief.results import Brief, Rule, Sentence, Withheld
from eos_llm.brief.runs import Checkpoint, Choice

_FINDINGS = 6
_CORRECTIONS = {
    "skipped_step": tr.mark("The model skipped a step, so the workflow took it."),
    "repeated_call": tr.mark("The model repeated a call, so the workflow finished the reading."),
    "bad_arguments": tr.mark("The model sent bad arguments, which the workflow corrected."),
    "unknown_tool": tr.mark("The model called a tool that does not exist, and was refused."),
    "turn_limit": tr.mark(
        "The model reached the limit on turns, so the workflow finished the reading."
    ),
    "token_limit": tr.mark(
        "The model reached the limit on tokens, so the workflow finished the reading."
    ),
    "no_tools": tr.mark("The model has no tools, so the workflow did the reading."),
    "other_model": tr.mark("Another model began this run, so the workflow finished the reading."),
    "schema_repair": tr.mark(
        "The model's answer had the wrong form or cited what it had not read, "
        "and was asked for again."
    ),
    "dropped_suggestion": tr.mark(
        "A suggestion was dropped, as for a name or number that nothing gave."
    ),
}
# The checks' own reasons quote the sentence, and a withheld sentence is never shown.
_REASONS = {
    "role": tr.mark("It claimed a stronger role than its source gives."),
    "quantity": tr.mark("It gave a number that its source does not."),
    "name": tr.mark("It named something that its source does not."),
}


def without_a_model(library: Library, question: str) -> Brief:
    found = library.search(question, 2 * _FINDINGS)
    findings = [
        match.piece.finding(f"q{number}", partial=match.partial)
        for number, match in enumerate(found.best(_FINDINGS), 1)
    ]
    return Brief(
        question=question, statements=findings, looked_for=found.looked_for, missing=found.missing
    )


def of_run(checkpoint: Checkpoint, library: Library) -> Brief:
    report = checkpoint.report
    brief = Brief(question=checkpoint.question, run_id=report.id, model=report.model, report=report)
    if choice := checkpoint.choice:
        _fill(brief, choice, library, demo=bool(checkpoint.scenario))
    brief.notes += [tr(_CORRECTIONS[name]) for name in report.corrections if name in _CORRECTIONS]
    return brief


def _fill(brief: Brief, choice: Choice, library: Library, *, demo: bool) -> None:
    now = {key: library.piece(key) for key in (*choice.seen, *choice.closest)}
    changed = {key for key, was in choice.seen.items() if not (p := now[key]) or p.digest != was}
    chosen = {handle: piece for handle, key in choice.findings.items() if (piece := now[key])}
    brief.statements = [piece.finding(handle) for handle, piece in chosen.items()]
    closest = filter(None, (now[key] for key in choice.closest))
    brief.closest = [piece.quote(f"q{number}") for number, piece in enumerate(closest, 1)]
    if gone := len(choice.findings) - len(chosen):
        brief.notes.append(
            tr.plural(
                "{n} finding is left out, because it is now private or gone.",
                "{n} findings are left out, because they are now private or gone.",
                gone,
            )
        )
    if reworded := sum(piece.key in changed for piece in chosen.values()):
        brief.notes.append(
            tr.plural(
                "{n} finding has changed since, and is shown as it reads now.",
                "{n} findings have changed since, and are shown as they read now.",
                reworded,
            )
        )
    if changed:  # Anything that the model wrote may repeat what has been hidden or reworded.
        if choice.sentences or choice.gaps or choice.next_actions:
            brief.notes.append(
                tr("The model's own words are left out, because what it read has changed since.")
            )
        return
    brief.gaps, brief.next_actions = choice.gaps, choice.next_actions
    brief.looked_for = choice.looked_for
    numbers = {handle: number for number, handle in enumerate(chosen, 1)}
    for proposal in choice.sentences:
        pieces = [chosen[handle] for handle in proposal.cites]
        _add_to_draft(brief, proposal.text, pieces, [numbers[h] for h in proposal.cites], demo=demo)


def _add_to_draft(
    brief: Brief, text: str, pieces: Sequence[Piece], findings: list[int], *, demo: bool
) -> None:
    from eos_llm.checks import compare

    sources = [words for piece in pieces for words in (piece.text, piece.detail) if words]
    context = "; ".join(f"{piece.record.heading}; {piece.date or ''}" for piece in pieces)
    found = compare(text, sources, context=context)
    if found.overstates:
        rule: Rule = "role" if found.roles else "quantity" if found.numbers else "name"
        reason, shown = tr(_REASONS[rule]), text if demo else None
        brief.withheld.append(
            Withheld(rule=rule, reason=reason, findings=findings, statement=shown)
        )
    else:
        added = [(span.start, span.end) for span in found.added]
        brief.draft.append(Sentence(text=text, findings=findings, added=added))
