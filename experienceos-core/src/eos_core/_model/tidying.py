"""Turn the values that a person typed into the ones that the schema has.

This runs only on a record that did not validate as it was. It leaves alone what it cannot
read for certain, and validation then names it.
"""

import re
from typing import Any

from pydantic import BaseModel

from eos_core._base.dates import means_ongoing, parse_date
from eos_core._base.errors import UsageError
from eos_core._base.vocabulary import LABEL_FIELDS, fold_word, split_labels
from eos_core._model.experience import PARTS, Claim, Evidence, Experience, Period

_WORDS = ("type", "status", "visibility", "kind")
_DATES = ("start", "end", "date")
_TEXTS = (
    "title",
    "organization",
    "role",
    "context",
    "description",
    "reflection",
    "text",
    "theme",
    "detail",
    "shared_as",
)


def has_miswritten_keys(part: BaseModel) -> bool:
    """Whether an unknown key, such as `Visibility`, is a known one in another case."""
    return any(fold_word(key) in type(part).model_fields for key in part.model_extra or ())


def tidy(data: dict[str, Any], model: type[BaseModel] = Experience) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for written, value in data.items():
        key = fold_word(written)
        if key not in model.model_fields or (key != written and (key in data or key in result)):
            result[written] = value
        elif value is not None and not (isinstance(value, str) and not value.strip()):
            result[key] = _value(key, value, model)
    if model is Period and isinstance(end := result.get("end"), str) and means_ongoing(end):
        result.update(end=None, ongoing=True)
    return result


def _value(key: str, value: Any, model: type[BaseModel]) -> Any:
    if model is Experience and key in PARTS:
        return (
            _part(value, PARTS[key]) if key in ("period", "source") else _parts(value, PARTS[key])
        )
    if key in LABEL_FIELDS or (model is Claim and key == "evidence"):
        labels = split_labels(value) if isinstance(value, str) else _as_list(value)
        return [_text(label) for label in labels]
    if key in _WORDS and isinstance(value, str):
        return fold_word(value)
    if key in _DATES and type(value) in (str, int):
        try:
            return parse_date(str(value))
        except UsageError:
            return str(value)
    return _text(value) if key in _TEXTS else value


def _text(value: Any) -> Any:
    return str(value) if type(value) is int else value


def _as_list(value: Any) -> list[Any]:
    return [item for item in (value if isinstance(value, list) else [value]) if item is not None]


def _parts(value: Any, model: type[BaseModel]) -> list[Any]:
    return [_part(item, model) for item in _as_list(value)]


def _part(value: Any, model: type[BaseModel]) -> Any:
    value = _text(value)
    if isinstance(value, str) and model is Evidence:
        value = {"location": value}
    elif isinstance(value, str) and model is Period:
        ends = re.split(r" - | to |[–—~～]|(?<=^\d{4})-(?=\d{4}$)", value, maxsplit=1)
        value = {"start": ends[0], "end": ends[-1]}
    return tidy(value, model) if isinstance(value, dict) else value
