"""`eos ai eval`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from eos_core import Context, NotFoundError
from eos_core.terminal import JsonOption, print_json, say, style, table
from eos_llm._messages import tr

if TYPE_CHECKING:
    from eos_llm.providers.model import Model

_WAYS = {"model": tr.mark("With the model"), "no_model": tr.mark("With no model")}
_MEASURES = {
    "tool_sequence": tr.mark("tool sequence"),
    "schema": tr.mark("schema"),
    "grounding": tr.mark("grounding"),
    "completion": tr.mark("completion"),
    "recovery": tr.mark("recovery"),
}


def evaluate(
    ctx: Context,
    live: Annotated[
        bool, typer.Option("--live", help="Ask the configured model, not the recordings.")
    ] = False,
    case: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Run only this case.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Run the packaged cases through the brief. They use synthetic records, never yours."""
    from eos_llm.brief.workflow import prompt_version
    from eos_llm.providers.model import Model

    model = Model.configured(ctx) if live else None
    results = list(_results(ctx, case or [], model))
    summary = {
        "mode": "live" if live else "replay",
        "model": model.name if model else None,
        "prompt_version": prompt_version(),
        "total": len(results),
        "passed": sum(result["passed"] for result in results),
        "measures": {name: sum(not r["faults"][name] for r in results) for name in _MEASURES},
        "cases": results,
    }
    if live:
        summary["relevance"] = {way: _total(results, way) for way in _WAYS}
    if as_json:
        print_json(summary)
    else:
        _print(summary)
    if summary["passed"] != summary["total"]:
        raise typer.Exit(1)


def _results(ctx: Context, names: list[str], model: "Model | None") -> Iterator[dict[str, Any]]:
    from eos_llm.brief import workflow
    from eos_llm.evals import running, scoring
    from eos_llm.evals.cases import load_cases, load_relevant

    cases = load_cases()
    known = [case.name for case in cases]
    if unknown := [name for name in names if name not in known]:
        raise NotFoundError(
            tr("There is no case {name!r}.", name=unknown[0]),
            tr("Choose from {names}.", names=", ".join(known)),
        )
    cases = [case for case in cases if not names or case.name in names]
    if model:
        cases = scoring.one_for_each_question(cases)
    with running.sandbox(ctx if model else None) as sandbox:
        for done, case in enumerate(cases):
            ctx.progress(case.name, done, len(cases))
            outcome = running.run_case(sandbox, case, model)
            faults = (scoring.score_live if model else scoring.score_replayed)(case, outcome)
            result: dict[str, Any] = {
                "name": case.name,
                "passed": not any(faults.values()),
                "faults": faults,
            }
            if model:
                briefs = (outcome.brief, workflow.start(sandbox, case.question, None))
                relevant = load_relevant()[case.question]
                scores = (scoring.relevance(brief, relevant) for brief in briefs)
                result["relevance"] = dict(zip(_WAYS, scores, strict=True))
                result["brief"] = outcome.brief.model_dump(mode="json")
            yield result


def _total(results: list[dict[str, Any]], way: str) -> dict[str, int]:
    scores = [result["relevance"][way] for result in results]
    return {name: sum(score[name] for score in scores) for name in scores[0]}


def _print(summary: dict[str, Any]) -> None:
    def mark(faults: list[str]) -> str:
        return style(tr("failed"), "red") if faults else style(tr("ok"), "green")

    cases, total = summary["cases"], summary["total"]
    header = [tr("CASE"), *(tr(name).upper() for name in _MEASURES.values())]
    rows = [[case["name"], *map(mark, case["faults"].values())] for case in cases]
    table(header, [*rows, [tr("passed"), *(f"{n}/{total}" for n in summary["measures"].values())]])
    for case in cases:
        for measure, faults in case["faults"].items():
            for fault in faults:
                say(f"{case['name']}, {tr(_MEASURES[measure])}: {fault}")
    say()
    if summary["model"]:
        say(
            tr(
                "{passed} of {total} cases passed (live on {model}, one for each question).",
                **summary,
            )
        )
    else:
        say(tr("{passed} of {total} cases passed (replayed).", **summary))
    for way, counts in summary.get("relevance", {}).items():
        line = tr.mark(
            "{way}: {relevant} of {findings} findings were relevant, "
            "and {answered} of {total} questions were answered."
        )
        say(tr(line, way=tr(_WAYS[way]), total=total, **counts))
    say(style(tr("These are regression checks, not a measure of any model's accuracy."), "dim"))
