"""A record's own fields."""

from collections.abc import Sequence

from eos_core._base.dates import date_bounds, means_ongoing, parse_date
from eos_core._base.errors import UsageError, did_you_mean
from eos_core._base.events import NextStep
from eos_core._base.messages import tr
from eos_core._base.vocabulary import (
    CLAIM_FIELDS,
    LABEL_FIELDS,
    PROSE_FIELDS,
    STATUSES,
    TYPES,
    VISIBILITIES,
    choose,
    split_labels,
)
from eos_core._model.experience import Experience, Period
from eos_core._model.stray_keys import forget_stray_keys

_CHOICES = {"type": TYPES, "status": STATUSES, "visibility": VISIBILITIES}
_TEXTS = ("title", "organization", "role", *PROSE_FIELDS)
_DATES = ("start", "end", "ongoing")


def required(text: str, complaint: str) -> str:
    if not text.strip():
        raise UsageError(complaint)
    return text.strip()


def set_field(experience: Experience, key: str, value: str) -> None:
    """Set a field as `eos set` does. Empty text clears it. For `parent`, see `set_parent`."""
    key = key.lower().removeprefix("period.")
    key = {"tech": "technology", "tag": "tags", "org": "organization"}.get(key, key)
    if key in _DATES:
        _set_period(experience.period, key, value.strip())
    elif key in _CHOICES:
        setattr(experience, key, choose(value, _CHOICES[key], tr(key)))
        if key == "visibility":
            forget_stray_keys(experience)
    elif key in LABEL_FIELDS:
        setattr(experience, key, list(dict.fromkeys(split_labels(value))))
    elif key == "title":
        experience.title = required(value, tr("The title cannot be empty."))
    elif key in _TEXTS:
        setattr(experience, key, value.strip())
    elif key in (*CLAIM_FIELDS, "evidence"):
        raise UsageError(
            tr("{field} is a list.", field=key),
            steps=[NextStep(tr("To add to it"), ("add-item", experience.id, key, "ITEM"))],
        )
    else:
        known = (*_TEXTS, *_CHOICES, *_DATES, *LABEL_FIELDS, "parent")
        hint = did_you_mean(key, known) or tr("Use one of: {choices}.", choices=", ".join(known))
        raise UsageError(tr("{key!r} is not a field that can be set.", key=key), hint)


def _set_period(period: Period, key: str, value: str) -> None:
    if key == "ongoing":
        period.ongoing = choose(value, ("true", "false", "yes", "no"), tr("answer")) in (
            "true",
            "yes",
        )
        period.end = None if period.ongoing else period.end
        return
    ongoing = key == "end" and means_ongoing(value)
    blank = ongoing or value.lower() in ("", "null", "none")
    setattr(period, key, None if blank else parse_date(value))
    if key == "end":
        period.ongoing = ongoing
    if period.start and period.end and date_bounds(period.start)[0] > date_bounds(period.end)[1]:
        raise UsageError(
            tr("The end ({end}) is before the start ({start}).", end=period.end, start=period.start)
        )


def add_labels(experience: Experience, field: str, labels: Sequence[str]) -> None:
    """Add technologies or tags that the record doesn't have yet."""
    present: list[str] = getattr(experience, choose(field, LABEL_FIELDS, tr("list of labels")))
    for label in (label for text in labels for label in split_labels(text)):
        if label.casefold() not in map(str.casefold, present):
            present.append(label)
