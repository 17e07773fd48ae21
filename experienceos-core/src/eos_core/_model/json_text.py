"""JSON as people type it, with the line of whatever cannot be read."""

import json
import re
from collections.abc import Iterator
from typing import Any

from eos_core._base.errors import EosError
from eos_core._base.messages import tr
from eos_core._base.text import conflict_marker_line
from eos_core._base.vocabulary import MAX_JSON_DEPTH

JsonPath = tuple[str | int, ...]
_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?\Z)'


class _RepeatedKeyError(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) != len(pairs):
        raise _RepeatedKeyError
    return result


def parse_json(text: str) -> Any:
    """Parse JSON that may have comments and trailing commas."""
    too_deep = EosError(
        tr(
            "it is nested more than {max_json_depth} levels deep, which is the limit.",
            max_json_depth=MAX_JSON_DEPTH,
        )
    )
    try:
        try:
            value = json.loads(text, object_pairs_hook=_without_repeats)
        except json.JSONDecodeError:
            value = json.loads(
                _blank_extras(text), object_pairs_hook=_without_repeats, strict=False
            )
    except json.JSONDecodeError as error:
        raise _syntax_error(text, error) from None
    except _RepeatedKeyError:
        raise _repeated_key_error(text) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise EosError(tr("it holds a number that is too long to read.")) from None
    if text.count("[") + text.count("{") > MAX_JSON_DEPTH and _too_deep(value):
        raise too_deep
    return value


def _too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_JSON_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
    return bool(level)


def _blank_extras(text: str) -> str:
    """Overwrite comments and trailing commas with spaces, so that lines keep their numbers."""

    def blank(match: re.Match[str]) -> str:
        return match[0] if match[0][0] == '"' else re.sub(r"[^\n]", " ", match[0])

    for extra in (r"(?://|#)[^\n]*|/\*.*?(?:\*/|\Z)|[\u00a0\u3000\ufeff]", r",(?=\s*[\]}])"):
        text = re.sub(f"{_STRING}|{extra}", blank, text, flags=re.DOTALL)
    return text


def _syntax_error(text: str, error: json.JSONDecodeError) -> EosError:
    if line := conflict_marker_line(text):
        return EosError(
            tr("line {line}: it holds the conflict markers of an unfinished merge.", line=line),
            tr("Keep the lines that you want and delete the markers."),
        )
    if not text.strip():
        return EosError(
            tr("the file is empty."),
            tr("A record needs at least {example}.", example='{"title": "…"}'),
        )
    hint = None
    if text[error.pos : error.pos + 1] in tuple("“”‘’'，："):
        hint = tr('JSON needs straight double quotes (") and ASCII commas and colons.')
    elif "escape" in error.msg:
        hint = tr("Write each backslash twice.")
    return EosError(
        tr(
            "line {line}: not valid JSON ({why}).",
            line=error.lineno,
            why=error.msg.removesuffix(" at"),
        ),
        hint,
    )


def _repeated_key_error(text: str) -> EosError:
    lines: dict[JsonPath, int] = {}
    for path, line in _places(text):
        if path in lines:
            return EosError(
                tr(
                    "line {line}: the key {key!r} is repeated (first on line {first}).",
                    line=line,
                    key=path[-1],
                    first=lines[path],
                ),
                tr("Keep one of the two."),
            )
        lines[path] = line
    return EosError(tr("a key is repeated."), tr("Keep one of the two."))


def line_of(text: str, wanted: JsonPath) -> int:
    """The line of the value at `wanted`, or else of its nearest parent."""
    found = 1
    for path, line in _places(text):
        if path == wanted:
            return line
        if path == wanted[: len(path)]:
            found = line
    return found


def _places(text: str) -> Iterator[tuple[JsonPath, int]]:
    """The path and the line of each key and each list item."""
    text = _blank_extras(text)
    path: list[str | int] = []
    line, position, starts_member = 1, 0, False
    for match in re.finditer(rf'{_STRING}|[\[\]{{}},]|[^\s\[\]{{}},:"]+', text, re.DOTALL):
        token = match[0]
        line += text.count("\n", position, match.start())
        position = match.start()
        if token in ("]", "}"):
            del path[-1:]
        elif starts_member and path:
            last = path[-1]
            path[-1] = last + 1 if isinstance(last, int) else token[1:-1]
            yield tuple(path), line
        if token in ("[", "{"):
            path.append(-1 if token == "[" else "")
        starts_member = token in ("[", "{", ",")
