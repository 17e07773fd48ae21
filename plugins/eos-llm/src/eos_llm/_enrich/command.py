"""`eos enrich`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from re import findall
from typing import TYPE_CHECKING, Annotated

import typer

from eos_core import ConflictError, Context, Experience, NotFoundError, edits, terminal
from eos_core.terminal import JsonOption, count, note, print_json, say, style
from eos_llm._answers import Answers

if TYPE_CHECKING:
    from eos_llm._enrich.rewording import Proposal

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
    from eos_llm._enrich.rewording import candidates, propose
    from eos_llm._model import Model

    record = ctx.owner_view().get(reference)
    model = Model.configured(ctx)
    claims = candidates(record, ctx)
    if claims:
        note(
            f"Sending {model.name} the heading and {count(len(claims), 'claim')} of {record.title}."
        )
    else:
        note(f"{record.title} has no claim to reword. `eos interview` helps to add some.")
    refusals: Counter[str] = Counter()
    proposals = _passed(propose(record, claims, model, ctx), refusals)
    if as_json:
        listed = [
            {"claim": p.claim.id, "field": p.claim.field, "before": p.claim.text, "after": p.text}
            for p in proposals
        ]
        print_json({"model": model.name, "proposals": listed, "withheld": [*refusals.elements()]})
        return
    answers = Answers()
    asking = bool(claims) and answers.available()
    shown, saved = _review(proposals, record.id, f"ai:{model.name}", ctx, answers)
    for reason, number in refusals.items():
        note(f"{count(number, 'proposal')} withheld: {reason}.")
    if shown and not asking:
        note("Nothing was saved. Run it in a terminal to accept proposals, or pipe in y or n.")
    elif claims:
        note(f"Saved {saved} of {count(shown, 'proposal')}." if shown else "Nothing to propose.")


def _passed(proposals: Iterable["Proposal"], refusals: Counter[str]) -> Iterator["Proposal"]:
    for proposal in proposals:
        if proposal.refused:
            refusals[proposal.refused] += 1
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
            answer = _ANSWERS.get(answers.ask("Use the new wording? (y/N/q)").lower())
        if answer == "quit":
            break
        if answer == "yes":
            saved += _save(proposal, id, author, ctx)
    return shown, saved


def _save(proposal: "Proposal", id: str, author: str, ctx: Context) -> bool:
    def reword(record: Experience) -> None:
        if edits.find_claim(record, proposal.claim.id)[1].text != proposal.claim.text:
            raise ConflictError("The claim has changed.")
        edits.reword_claim(record, proposal.claim.id, proposal.text, by=author)

    try:
        ctx.archive.update(id, reword, "enrich")
    except (ConflictError, NotFoundError):
        note("That claim was changed meanwhile, so it is left as it is.")
        return False
    return True


def _print_diff(proposal: "Proposal") -> None:
    old, new = (
        findall(r"(?s)[A-Za-z0-9]+|.", text) for text in (proposal.claim.text, proposal.text)
    )
    before, after = [style("- ", "red")], [style("+ ", "green")]
    for change, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        gone, come = "".join(old[i:j]), "".join(new[k:m])
        before.append(gone if change == "equal" else style(gone, "red"))
        after.append(come if change == "equal" else style(come, "green"))
    say()
    say(style(proposal.claim.field, "bold"))
    say(*before)
    say(*after)
    if proposal.claim.proof == "verified":
        say(
            style("  In other words than its source's, it would be linked, not verified.", "yellow")
        )


app = terminal.app(enrich)
