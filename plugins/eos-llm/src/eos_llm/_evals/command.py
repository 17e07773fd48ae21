"""`eos ai eval`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from eos_core import Context, NotFoundError
from eos_core.terminal import JsonOption, print_json, say, style, table

if TYPE_CHECKING:
    from eos_llm._model import Model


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
    from eos_llm._brief.workflow import prompt_version
    from eos_llm._evals.scoring import MEASURES
    from eos_llm._model import Model

    model = Model.configured(ctx) if live else None
    results = list(_results(ctx, case or [], model))
    summary = {
        "mode": "live" if live else "replay",
        "model": model.name if model else None,
        "prompt_version": prompt_version(),
        "total": len(results),
        "passed": sum(result["passed"] for result in results),
        "measures": {name: sum(not r["faults"][name] for r in results) for name in MEASURES},
        "cases": results,
    }
    if as_json:
        print_json(summary)
    else:
        _print(summary)
    if summary["passed"] != summary["total"]:
        raise typer.Exit(1)


def _results(ctx: Context, names: list[str], model: "Model | None") -> Iterator[dict[str, Any]]:
    from eos_llm._evals import running, scoring
    from eos_llm._evals.cases import load_cases

    cases = load_cases()
    known = [case.name for case in cases]
    if unknown := [name for name in names if name not in known]:
        raise NotFoundError(f"There is no case {unknown[0]!r}.", f"Cases: {', '.join(known)}.")
    cases = [case for case in cases if not names or case.name in names]
    if model:
        cases = scoring.one_for_each_question(cases)
    with running.sandbox(ctx if model else None) as sandbox:
        for done, case in enumerate(cases):
            ctx.progress(case.name, done, len(cases))
            outcome = running.run_case(sandbox, case, model)
            faults = (scoring.score_live if model else scoring.score_replayed)(case, outcome)
            result = {"name": case.name, "passed": not any(faults.values()), "faults": faults}
            # No rule can tell that a live brief is true, so it is handed over to be read.
            yield {**result, "brief": outcome.brief.model_dump(mode="json")} if model else result


def _print(summary: dict[str, Any]) -> None:
    def mark(faults: list[str]) -> str:
        return style("FAIL", "red") if faults else style("ok", "green")

    cases, total = summary["cases"], summary["total"]
    header = ["CASE", *(name.replace("_", " ").upper() for name in summary["measures"])]
    rows = [[case["name"], *map(mark, case["faults"].values())] for case in cases]
    table(header, [*rows, ["passed", *(f"{n}/{total}" for n in summary["measures"].values())]])
    for case in cases:
        for measure, faults in case["faults"].items():
            for fault in faults:
                say(f"{case['name']}, {measure.replace('_', ' ')}: {fault}")
    how = f"live on {summary['model']}, one for each question" if summary["model"] else "replayed"
    say()
    say(f"{summary['passed']} of {total} cases passed ({how}).")
    say(style("These are regression checks, not a measure of any model's accuracy.", "dim"))
