"""`eos enrich`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from eos_core import (
    ConflictError,
    Context,
    Experience,
    NextStep,
    NotFoundError,
    edits,
    in_language,
    terminal,
)
from eos_core.terminal import JsonOption, note, print_json, say, style
from eos_llm._answers import Answers
from eos_llm._differences import comparison_lines, highlighted, why_withheld
from eos_llm._messages import tr

if TYPE_CHECKING:
    from eos_llm.enrich.rewording import Proposal

_ANSWERS = {"y": "yes", "yes": "yes", "是": "yes", "q": "quit", "quit": "quit"}
_ANSWERS |= dict.fromkeys(("", "n", "no", "否"), "no")


def enrich(
    ctx: Context,
    reference: Annotated[str, typer.Argument(metavar="ID")],
    as_json: JsonOption = False,
) -> None:
    """Have a model propose clearer wording for a record's claims, to accept one by one.

    With --json, or with no terminal and no answers on stdin, it prints the proposals and saves
    nothing.
    """
    from eos_llm.enrich.rewording import candidates, propose
    from eos_llm.providers.model import Model

    record = ctx.owner_view().get(reference)
    model = Model.configured(ctx)
    claims = candidates(record, ctx)
    if claims:
        note(
            tr.plural(
                "Sending {model} the heading and {n} claim of {title}.",
                "Sending {model} the heading and {n} claims of {title}.",
                len(claims),
                model=model.name,
                title=record.title,
            )
        )
    else:
        note(tr("{title} has no claim to reword.", title=record.title))
        note("  ", str(NextStep(tr("To add some"), ("interview", record.id))))
    refusals: Counter[str] = Counter()
    proposals = _passed(propose(record, claims, model, ctx), refusals)
    if as_json:
        with in_language("en"):
            passed = list(proposals)
        listed = [
            {
                "claim": p.claim.id,
                "field": p.claim.field,
                "before": p.claim.text,
                "after": p.text,
                "added": [span.text for span in p.comparison.added],
                "dropped": [span.text for span in p.comparison.dropped],
            }
            for p in passed
        ]
        print_json({"model": model.name, "proposals": listed, "withheld": [*refusals.elements()]})
        return
    answers = Answers()
    asking = bool(claims) and answers.available()
    shown, saved = _review(proposals, record.id, f"ai:{model.name}", ctx, answers)
    for reason, number in refusals.items():
        note(
            tr.plural(
                "{n} proposal withheld: {reason}.",
                "{n} proposals withheld: {reason}.",
                number,
                reason=reason,
            )
        )
    if shown and not asking:
        note(tr("Nothing was saved. Run it in a terminal to accept proposals, or pipe in y or n."))
    elif shown:
        note(
            tr.plural(
                "Saved {saved} of {n} proposal.",
                "Saved {saved} of {n} proposals.",
                shown,
                saved=saved,
            )
        )
    elif claims:
        note(tr("Nothing to propose."))


def _passed(proposals: Iterable["Proposal"], refusals: Counter[str]) -> Iterator["Proposal"]:
    for proposal in proposals:
        if proposal.comparison.overstates:
            refusals[why_withheld(proposal.comparison)] += 1
        else:
            yield proposal


def _review(
    proposals: Iterable["Proposal"], id: str, author: str, ctx: Context, answers: Answers
) -> tuple[int, int]:
    """Show each proposal, and save it the moment that it is accepted."""
    shown = saved = 0
    for proposal in proposals:
        shown += 1
        _print_diff(proposal)
        answer = None
        while answer is None and answers.available():
            answer = _ANSWERS.get(answers.ask(tr("Use the new wording? (y/N/q)")).lower())
        if answer == "quit":
            break
        if answer == "yes":
            saved += _save(proposal, id, author, ctx)
    return shown, saved


def _save(proposal: "Proposal", id: str, author: str, ctx: Context) -> bool:
    def reword(record: Experience) -> None:
        if edits.find_claim(record, proposal.claim.id)[1].text != proposal.claim.text:
            raise ConflictError(tr("The claim has changed."))
        edits.reword_claim(record, proposal.claim.id, proposal.text, by=author)

    try:
        ctx.archive.update(id, reword, "enrich")
    except (ConflictError, NotFoundError):
        note(tr("That claim was changed meanwhile, so it is left as it is."))
        return False
    return True


def _print_diff(proposal: "Proposal") -> None:
    comparison = proposal.comparison
    say()
    say(style("- ", "red"), *highlighted(proposal.claim.text, comparison.dropped, "red"))
    say(style("+ ", "green"), *highlighted(proposal.text, comparison.added, "green"))
    for line in comparison_lines(comparison):
        say("  ", line)
    if proposal.claim.proof == "verified":
        warning = tr("In other words than its source's, it would be linked, not verified.")
        say("  ", style(warning, "yellow"))


app = terminal.app(enrich)
