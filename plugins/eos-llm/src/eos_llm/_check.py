"""`eos ai check`: try what a brief needs of a model, sending nothing from the archive."""

import json
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import typer

from eos_core import CompletionRequest, Context, EosError
from eos_core.terminal import JsonOption, print_json, say, style
from eos_llm._prompts import load_prompt

if TYPE_CHECKING:
    from eos_llm._model import Model


def check(ctx: Context, as_json: JsonOption = False) -> None:
    """Try the connection, a tool call and structured output on the configured model."""
    from eos_llm._model import Model

    model = Model.configured(ctx)
    results: list[dict[str, Any]] = []
    for name, trial in (
        ("connection", _connect),
        ("tool call", _call_tool),
        ("structured output", _structure),
    ):
        if results and not results[0]["ok"]:
            break
        ctx.progress(f"Trying the {name}")
        results.append({"check": name, **_attempt(trial, model)})
    passed = all(result["ok"] for result in results)
    if as_json:
        about = {"provider": model.provider_name, "model": model.name}
        print_json({"ok": passed, **about, "checks": results})
    else:
        say(f"{model.name} ({model.provider_name})")
        for result in results:
            mark = style("ok    ", "green") if result["ok"] else style("failed", "red")
            say(mark, f"  {result['check']} ({result['seconds']:.1f} s)")
            for line in filter(None, (result["message"], result["hint"])):
                say(f"        {line}")
    if not passed:
        raise typer.Exit(1)


def _attempt(trial: Callable[["Model"], None], model: "Model") -> dict[str, Any]:
    started = time.monotonic()
    outcome: dict[str, Any] = {"ok": True, "message": None, "hint": None}
    try:
        trial(model)
    except EosError as error:
        outcome = {"ok": False, "message": error.message, "hint": error.hint}
    return {**outcome, "seconds": round(time.monotonic() - started, 3)}


def _connect(model: "Model") -> None:
    model.complete(CompletionRequest(_asking("check-connection"), max_tokens=32))


def _call_tool(model: "Model") -> None:
    from eos_llm._brief.tools import ARGUMENT, DEFINITIONS

    reply = model.complete(CompletionRequest(_asking("check-tool"), DEFINITIONS, max_tokens=200))
    try:
        function = reply.message["tool_calls"][0]["function"]
        given = function["arguments"]
        arguments = json.loads(given or "{}") if isinstance(given, str) else given
        called = function["name"] in ARGUMENT and isinstance(arguments, dict)
    except (LookupError, TypeError, ValueError):
        called = False
    if not called:
        raise EosError(
            "The model did not make a valid call. A brief will do the reading for it.",
            "Set ai.model to a model that can call tools.",
        )


def _structure(model: "Model") -> None:
    from eos_llm._brief.judging import Answer
    from eos_llm._structured import ask_structured

    messages = _asking("check-structured")
    ask_structured(model, messages, Answer, max_tokens=200, form=messages[0]["content"])


def _asking(prompt: str) -> list[dict[str, str]]:
    return [{"role": "user", "content": load_prompt(prompt).text}]
