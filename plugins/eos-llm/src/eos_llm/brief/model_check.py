"""`eos ai check`: try what a brief needs of a model, sending nothing from the archive."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import typer

from eos_core import (
    CancelledError,
    CompletionRequest,
    Context,
    EosError,
)
from eos_core.terminal import JsonOption, pad, print_json, say, style
from eos_llm._messages import tr
from eos_llm._prompts import load_prompt

if TYPE_CHECKING:
    from eos_llm.providers.model import Model

_NAMES = {
    "connection": tr.mark("connection"),
    "tool call": tr.mark("tool call"),
    "structured output": tr.mark("structured output"),
}


def check(ctx: Context, as_json: JsonOption = False) -> None:
    """Try the connection, a tool call with its result, and structured output on the model."""
    report = try_model(ctx)
    if as_json:
        print_json(report)
    else:
        say(f"{report['model']} ({report['provider']})")
        for result in report["checks"]:
            word, colour = (tr("ok"), "green") if result["ok"] else (tr("failed"), "red")
            name, seconds = tr(_NAMES[result["check"]]), tr("{n} s", n=f"{result['seconds']:.1f}")
            say(style(pad(word, 6), colour), f"  {name} ({seconds})")
            for line in filter(None, (result["message"], result["hint"])):
                say(f"        {line}")
    if not report["ok"]:
        raise typer.Exit(1)


def try_model(ctx: Context) -> dict[str, Any]:
    from eos_llm.providers.model import Model

    model = Model.configured(ctx)
    results: list[dict[str, Any]] = []
    for name, trial in zip(_NAMES, (_connect, _call_tool, _structure), strict=True):
        if results and not results[0]["ok"]:
            break
        ctx.progress(tr("Trying: {check}", check=tr(_NAMES[name])))
        results.append({"check": name, **_attempt(trial, model)})
    passed = all(result["ok"] for result in results)
    return {"ok": passed, "provider": model.provider_name, "model": model.name, "checks": results}


def _attempt(trial: Callable[["Model"], str | None], model: "Model") -> dict[str, Any]:
    started = time.monotonic()
    outcome: dict[str, Any] = {"ok": True, "message": None, "hint": None}
    try:
        outcome["message"] = trial(model)
    except CancelledError:
        raise
    except EosError as error:
        outcome = {"ok": False, "message": error.message, "hint": error.hint}
    return {**outcome, "seconds": round(time.monotonic() - started, 3)}


def _connect(model: "Model") -> None:
    model.complete(CompletionRequest(_asking("check-connection"), max_tokens=32))


def _call_tool(model: "Model") -> str | None:
    """A whole round trip, since a service may take a request for a call and refuse its result."""
    from eos_llm.brief.looking.tools import ARGUMENT, DEFINITIONS
    from eos_llm.providers.calls import tool_turn
    from eos_llm.providers.failures import ToolsRefusedError

    messages = _asking("check-tool")
    try:
        reply = model.complete(CompletionRequest(messages, DEFINITIONS, max_tokens=200))
    except ToolsRefusedError:
        return tr("The model has no tools. A brief will do the reading for it.")
    turn, calls = tool_turn(reply, 0) if reply.message.get("tool_calls") else (None, [])
    if not turn or any(call.name not in ARGUMENT for call in calls):
        return tr("The model did not make a valid call. A brief will do the reading for it.")
    results = [call.result('{"results":[]}') for call in calls]
    model.complete(CompletionRequest([*messages, turn, *results], DEFINITIONS, max_tokens=200))
    return None


def _structure(model: "Model") -> None:
    from eos_llm.brief.answering import Answer
    from eos_llm.providers.structured import ask_structured

    messages = _asking("check-structured")
    ask_structured(model, messages, Answer, max_tokens=200, form=messages[0]["content"])


def _asking(prompt: str) -> list[dict[str, Any]]:
    return [{"role": "user", "content": load_prompt(prompt).text}]
