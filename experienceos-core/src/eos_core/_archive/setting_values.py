"""Check the value of a setting, whether it was typed as an argument or read from the file."""

import json
import math
import re
from collections.abc import Callable
from typing import Any

from eos_core._base.errors import UsageError
from eos_core._plugins.descriptors import Setting


def _text(value: Any) -> str:
    if type(value) not in (str, int):
        raise ValueError("it must be text")
    return str(value).strip()


def _url(value: Any) -> str:
    url = _text(value)
    if url and not re.fullmatch(r"(?i)https?://[^\s/@?#]+([/?#]\S*)?", url):
        raise ValueError("it must start with http:// or https:// and hold no user name or password")
    return url


def _variable(value: Any) -> str:
    name = _text(value)
    is_token = re.match(r"gh[pousr]_|github_pat_|sk_|gsk_", name) or re.search(r"[^_]{30}", name)
    if name and (is_token or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name)):
        raise ValueError("it must be the name of an environment variable, never the secret itself")
    return name


def _json(value: Any) -> str:
    text = json.dumps(value) if isinstance(value, dict) else _text(value)
    if text and not isinstance(json.loads(text), dict):
        raise ValueError("it must be a JSON object")
    return text


def _number(value: Any) -> float:
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise ValueError("it must be a number, zero or more")
    return number


def _integer(value: Any) -> int:
    if not _number(value).is_integer():
        raise ValueError("it must be a whole number")
    return int(_number(value))


def _boolean(value: Any) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise ValueError("it must be true or false")
    return word in ("true", "yes", "on", "1")


def _list(value: Any) -> list[str]:
    if isinstance(value, str):
        value = json.loads(value) if value.lstrip().startswith("[") else re.split("[,，;\n]", value)
    if not isinstance(value, list):
        raise ValueError("it must be a list")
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
            raise ValueError("it must be pairs such as name=value, with commas between them")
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
        reason = (
            f"it is not valid JSON ({error})" if isinstance(error, json.JSONDecodeError) else error
        )
        raise UsageError(f"{setting.key} has a bad value: {reason}.") from None
    return result
