"""Check the value of a setting, whether it was typed as an argument or read from the file."""

import json
import math
import re
from collections.abc import Callable, Iterable
from typing import Any

from eos_core._base.errors import UsageError
from eos_core._base.messages import tr
from eos_core._plugins.descriptors import Setting

# The names under which services take a key, without separators. `max_tokens`, `stop_token` and
# `prompt_cache_key` are ordinary options of models.
_SECRET_NAME = (
    r"key|token|sig|auth|code|jwt|pass|pwd|ak|sk|cookie|bearer|"
    r".*(api|access|secret|private|app|account|auth|subscription|functions?|license|client)key|"
    r".*(api|access|secret|private|app|auth|bearer|id|refresh|session|security|user)token|"
    r".*(secret|password|passwd|passphrase|credentials?|signature|authorization)"
)
_SECRET_VALUE = r"(?<![\w-])(sk-|[gx]?sk_|gh[pousr]_|github_pat_|glpat-|hf_|AIza|Bearer )[\w.-]{16}"


def holds_secret(value: Any) -> bool:
    """Whether a setting's value holds a key or a password: in a URL, in JSON, or by its form."""
    if isinstance(value, dict):
        return any(_is_secret(name, item) or holds_secret(item) for name, item in value.items())
    if isinstance(value, list):
        return any(map(holds_secret, value))
    if not isinstance(value, str):
        return False
    if value.lstrip().startswith("{"):
        try:
            return holds_secret(json.loads(value))
        except (ValueError, RecursionError):
            pairs = re.findall(r"([\w-]+)[\"']?\s*[:=]\s*[\"']([^\"']+)", value)
    else:
        from urllib.parse import unquote

        pairs = re.findall(r"[?&;#]([\w.-]+)=([^&;#\s]+)", unquote(value))
    return bool(re.search(rf"{_SECRET_VALUE}|://[^/\s]+:[^/\s]+@", value)) or any(
        _is_secret(name, item) or re.fullmatch(r"(?=.*\d)[A-Za-z\d]{32,}", item)
        for name, item in pairs
    )


def _is_secret(name: str, value: Any) -> bool:
    folded = re.sub(r"[_.-]", "", name.lower())
    return isinstance(value, str) and bool(value and re.fullmatch(_SECRET_NAME, folded))


def as_written(name: str, table: Iterable[str]) -> str:
    """The key of `table` that is `name` in any letter case."""
    return name if name in table else next((key for key in table if key.lower() == name), name)


def _text(value: Any) -> str:
    if type(value) not in (str, int):
        raise ValueError(tr("it must be text"))
    return str(value).strip()


def _url(value: Any) -> str:
    url = _text(value)
    if url and not re.fullmatch(r"(?i)https?://[^\s/@?#]+([/?#]\S*)?", url):
        raise ValueError(
            tr("it must start with http:// or https:// and hold no user name or password")
        )
    return url


def _variable(value: Any) -> str:
    name = _text(value)
    is_token = re.match(r"gh[pousr]_|github_pat_|sk_|gsk_", name) or re.search(r"[^_]{30}", name)
    if name and (is_token or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name)):
        raise ValueError(
            tr("it must be the name of an environment variable, never the secret itself")
        )
    return name


def _json(value: Any) -> str:
    text = json.dumps(value) if isinstance(value, dict) else _text(value)
    if text and not isinstance(json.loads(text), dict):
        raise ValueError(tr("it must be a JSON object"))
    return text


def _number(value: Any) -> float:
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise ValueError(tr("it must be a number, zero or more"))
    return number


def _integer(value: Any) -> int:
    if not _number(value).is_integer():
        raise ValueError(tr("it must be a whole number"))
    return int(_number(value))


def _boolean(value: Any) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise ValueError(tr("it must be true or false"))
    return word in ("true", "yes", "on", "1")


def _list(value: Any) -> list[str]:
    if isinstance(value, str):
        value = json.loads(value) if value.lstrip().startswith("[") else re.split("[,，;\n]", value)
    if not isinstance(value, list):
        raise ValueError(tr("it must be a list"))
    return [text for item in value if (text := _text(item))]


def _table(value: Any) -> dict[str, str]:
    if isinstance(value, str) and re.match(r'\s*\{\s*("[^"]*"\s*:|\})', value):
        value = json.loads(value)
    if not isinstance(value, dict):
        pairs = [
            item.split("=")
            for item in _list(value.strip("{ }") if isinstance(value, str) else value)
        ]
        if any(len(pair) != 2 for pair in pairs):
            raise ValueError(tr("it must be pairs such as name=value, with commas between them"))
        value = {key.strip("\"' "): item.strip("\"' ") for key, item in pairs}
    table: dict[str, str] = {}
    for key, item in value.items():
        if isinstance(item, dict):  # TOML reads an unquoted git.example.com as nested tables.
            table.update({f"{key}.{inner}": text for inner, text in _table(item).items()})
        else:
            table[key] = _text(item)
    return table


_READERS: dict[str, Callable[[Any], Any]] = {
    "text": _text,
    "url": _url,
    "variable": _variable,
    "json": _json,
    "number": _number,
    "integer": _integer,
    "boolean": _boolean,
    "list": _list,
    "table": _table,
}


def read_value(setting: Setting, value: Any) -> Any:
    """The value in its proper type. The error never repeats it, since it may be a secret."""
    try:
        result = _READERS[setting.kind](value)
        if setting.check:
            setting.check(result)
    except (ValueError, RecursionError) as error:
        reason = str(error)
        if isinstance(error, json.JSONDecodeError):
            reason = tr("it is not valid JSON ({error})", error=error)
        message = tr("{key} has a bad value: {reason}.", key=setting.key, reason=reason)
        raise UsageError(message) from None
    return result
