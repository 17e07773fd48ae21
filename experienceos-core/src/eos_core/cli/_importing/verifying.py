"""`verify`."""

from collections import Counter, defaultdict
from typing import Annotated

import typer

from eos_core import terminal
from eos_core._base.events import NextStep
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._cases.verifying import Verdict, verdict_name, verify
from eos_core._context import Context
from eos_core._plugins.descriptors import Verifier
from eos_core._plugins.first_party import install_hint
from eos_core.terminal import JsonOption, note, pad, say, style

_NOT_OWN = "not own"
_COLOURS = {
    "broken": "red",
    _NOT_OWN: "yellow",
    "unknown": "yellow",
    "ok": "green",
    "skipped": "dim",
}
_LINES = {"broken": 50, _NOT_OWN: 50, "unknown": 5, "ok": 5, "skipped": 3}


def verify_(
    ctx: Context,
    references: Annotated[list[str] | None, typer.Argument(metavar="ID", help="Else all.")] = None,
    offline: Annotated[bool, typer.Option("--offline", help="Make no request.")] = False,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Ask again where a verdict is fresh.")
    ] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit 1 for unknown verdicts too.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Check that the evidence exists and is your own work. Exits 1 if any is broken."""
    if not ctx.plugins.all(Verifier):
        note(tr("No verifier is installed."), f" {install_hint('connector', 'git')}")
    verdicts = verify(ctx, references or (), offline=offline, refresh=refresh)
    if as_json:
        terminal.print_json([_as_json(verdict) for verdict in verdicts])
    else:
        _print(ctx, verdicts, whole_archive=not references)
    failing = ("broken", "unknown") if strict else ("broken",)
    if any(verdict.status in failing for verdict in verdicts):
        raise typer.Exit(1)


def _as_json(verdict: Verdict) -> dict[str, object]:
    return {
        "experience": verdict.citation.experience.id,
        "location": verdict.citation.evidence.location,
        "verdict": verdict.status,
        "detail": verdict.detail,
        "own": verdict.own,
    }


def _shown_as(verdict: Verdict) -> str:
    """Another person's work exists, but a green `ok` would pass it off as the user's."""
    return _NOT_OWN if verdict.status == "ok" and verdict.own is False else verdict.status


def _name(shown_as: str) -> str:
    return tr.within("verdict", "not yours") if shown_as == _NOT_OWN else verdict_name(shown_as)


def tally(verdicts: list[Verdict]) -> str:
    counts = Counter(map(_shown_as, verdicts))
    return ", ".join(f"{number:,} {_name(status)}" for status, number in counts.most_common())


def _print(ctx: Context, verdicts: list[Verdict], *, whole_archive: bool) -> None:
    if not verdicts:
        note(tr("There is no evidence to check."))
        note(f"  {NextStep(tr('To attach some'), ('link', 'ID', 'URL'))}")
        return
    by_record: dict[str, list[Verdict]] = defaultdict(list)
    for verdict in verdicts:
        by_record[verdict.citation.experience.id].append(verdict)
    # Claims of records with no evidence count too, or the share would be better than `stats` says.
    summaries = [each for each in ctx.archive.summaries() if whole_archive or each.id in by_record]
    short = ctx.archive.short_ids(by_record)
    for id, found in by_record.items():
        title = one_line(found[0].citation.experience.title, 80)
        say(style(short[id], "cyan"), "  ", style(title, "bold"), f"  {tally(found)}")
        for status, most in _LINES.items():
            # The user's own work that checks out needs no line of its own.
            rows = [v for v in found if _shown_as(v) == status and not (status == "ok" and v.own)]
            for verdict in rows[:most]:
                location = one_line(verdict.citation.evidence.location, 300)
                say(
                    "  ",
                    style(pad(_name(status), 8) + " ", _COLOURS[status]),
                    location,
                    style(f"  {verdict.detail}", "dim"),
                )
            if len(rows) > most:
                more = tr(
                    "… and {n} more {status}; --json lists all",
                    n=f"{len(rows) - most:,}",
                    status=_name(status),
                )
                say(style(f"  {more}", "dim"))
    verified = sum(summary.verified for summary in summaries)
    claims = verified + sum(summary.linked + summary.self_reported for summary in summaries)
    say(
        "\n",
        tr.plural(
            "{tally}. Verified: {verified} of {n} claim.",
            "{tally}. Verified: {verified} of {n} claims.",
            claims,
            tally=tally(verdicts),
            verified=f"{verified:,}",
        ),
    )


verify_app = terminal.app(verify_)
