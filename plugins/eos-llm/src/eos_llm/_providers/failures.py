"""Turn a service's refusal into a message that names the setting to change."""

from __future__ import annotations

import math
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from eos_core import ProviderError

# OpenAI and GLM report an empty account as 429, which otherwise means "try again".
_NO_CREDIT = {"insufficient_quota", "1113"}
_TOO_LONG = ("context length", "context_length", "context size", "context window", "too long")


def describe(body: Any) -> tuple[str, str]:
    """The message and the code in an error's body, whichever of the usual shapes it has."""
    error = body.get("error", body) if isinstance(body, dict) else body
    if isinstance(error, dict):
        message = error.get("message") or error.get("detail") or ""
        return str(message), str(error.get("code") or error.get("type") or "")
    text = str(error or "")
    return "" if text.lstrip().startswith("<") else text, ""


def refusal(
    host: str, status: int, said: str, code: str, headers: Mapping[str, str]
) -> ProviderError:
    said = " ".join(said.split())
    message = f"{host} answered HTTP {status}" + (f": {said[:300]}" if said else ".")
    if status == 402 or code in _NO_CREDIT:
        hint = "The account has no credit left. Top it up, or change ai.api_key_env."
        return ProviderError(message, hint)
    if status in (408, 409, 429) or status >= 500:
        hint = "The service is busy or down. Try later, or raise ai.max_retries."
        if wait := _retry_after(headers):
            hint = (
                f"The service asks for a wait of {math.ceil(wait):,} s. Try then, "
                "or raise ai.retry_time_budget_seconds and ai.max_retries."
            )
        return ProviderError(message, hint, retryable=True, retry_after=wait)
    return ProviderError(message, _hint(status, f"{said} {code}".lower()))


def _hint(status: int, said: str) -> str:
    if status in (401, 403):
        return "Set ai.api_key_env to the name of a variable that holds a valid key."
    if any(words in said for words in _TOO_LONG):
        return "Lower ai.context_tokens to the size of the model's context."
    if "tool" in said:
        return "Set ai.model to a model that can call tools."
    if "model" in said:
        return "Check ai.model against the models that the service offers."
    if status < 400 or status in (404, 405):
        return "Check ai.base_url (it usually ends in /v1), ai.model and ai.provider."
    return "Check ai.model and ai.extra_body_json."


def _retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "")
    try:
        seconds = float(value)
    except ValueError:
        date = parsedate_tz(value)
        seconds = mktime_tz(date) - time.time() if date else math.nan
    return max(seconds, 0) if math.isfinite(seconds) else None
