"""Turn a service's refusal into a message that names the setting to change."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from eos_core import ProviderError
from eos_llm._messages import tr

# OpenAI and GLM report an empty account as 429, which otherwise means "try again".
_NO_CREDIT = {"insufficient_quota", "1113"}
_TOO_LONG = ("context length", "context_length", "context size", "context window", "too long")
# Ollama's "does not support tools", OpenRouter's "support tool use", vLLM's "tool choice requires".
_NO_TOOLS = re.compile(
    r"support\w* (?:for )?['\"]?(?:tool|function)|(?:tool|function call).*(?:support|requires)",
    re.I,
)
# OpenAI's "max_tokens or model output limit was reached".
_CAP_REACHED = re.compile(r"(?:max_\w*tokens|output limit).*(?:reached|used up|exhausted)", re.I)


class ToolsRefusedError(ProviderError):
    """The model cannot be offered tools."""


class CapReachedError(ProviderError):
    """Reasoning used up the cap on the reply, and the service calls that a bad request."""


def describe(body: Any) -> tuple[str, str]:
    """The message and the code in an error's body, whichever of the usual shapes it has."""
    error = body.get("error", body) if isinstance(body, dict) else body
    if isinstance(error, dict):
        message = error.get("message") or error.get("detail") or ""
        return str(message), str(error.get("code") or error.get("type") or "")
    text = str(error or "")
    return "" if text.lstrip().startswith("<") else text, ""


def refusal(
    host: str, status: int, said: str, code: str, headers: Mapping[str, str], *, tools: bool
) -> ProviderError:
    said = " ".join(said.split())
    message = tr("{host} answered HTTP {status}.", host=host, status=status)
    if said:
        message = tr(
            "{host} answered HTTP {status}: {said}", host=host, status=status, said=said[:300]
        )
    if status == 402 or code in _NO_CREDIT:
        hint = tr("The account has no credit left. Top it up, or change ai.api_key_env.")
        return ProviderError(message, hint)
    if status in (408, 409, 429) or status >= 500:
        hint = tr("The service is busy or down. Try later, or raise ai.max_retries.")
        if wait := _retry_after(headers):
            hint = tr(
                "The service asks for a wait of {n:,} s. Try then, "
                "or raise ai.retry_time_budget_seconds and ai.max_retries.",
                n=math.ceil(wait),
            )
        return ProviderError(message, hint, retryable=True, retry_after=wait)
    hint = _hint(status, f"{said} {code}".lower())
    if tools and status in (400, 404, 422) and _NO_TOOLS.search(said):
        return ToolsRefusedError(message, hint)
    if status == 400 and _CAP_REACHED.search(said):
        return CapReachedError(message, hint)
    return ProviderError(message, hint)


def _hint(status: int, said: str) -> str:
    if status in (401, 403):
        return tr("Set ai.api_key_env to the name of a variable that holds a valid key.")
    if any(words in said for words in _TOO_LONG):
        return tr("Lower ai.context_tokens to the size of the model's context.")
    if "model" in said:
        return tr("Check ai.model against the models that the service offers.")
    if status < 400 or status in (404, 405):
        return tr("Check ai.base_url (it usually ends in /v1), ai.model and ai.provider.")
    return tr("Check ai.model and ai.extra_body_json.")


def _retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "")
    try:
        seconds = float(value)
    except ValueError:
        date = parsedate_tz(value)
        seconds = mktime_tz(date) - time.time() if date else math.nan
    return max(seconds, 0) if math.isfinite(seconds) else None
