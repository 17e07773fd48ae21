"""Dates are `YYYY`, `YYYY-MM` or `YYYY-MM-DD`, and keep the precision they came with."""

import datetime
import re
import unicodedata

from eos_core._base.errors import UsageError
from eos_core._base.messages import tr

MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
"""The English months, in order and in lower case."""

_ONGOING = {"present", "now", "current", "ongoing", "today", "至今", "今", "现在", "目前"}


def parse_date(text: str) -> str:
    """Read a date as people write it. One that could mean two days is refused."""
    plain = unicodedata.normalize("NFKC", text).strip().lower()
    plain = re.sub(r"[t ]\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m|z|[+-]\d\d:?\d\d)?$", "", plain[:64])
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", plain)
    if re.fullmatch(r"(19|20)\d\d(\d\d){1,2}", plain):
        plain = f"{plain[:4]}-{plain[4:6]}-{plain[6:]}"
    words = re.findall(r"[0-9]+|[^0-9\s,./\-–年月日号]+", plain)
    parts = _in_order(words, text) if not plain.startswith("-") else []
    try:
        datetime.date(*[*parts, 1, 1][:3])
    except (ValueError, TypeError, OverflowError):
        raise UsageError(
            tr("{text!r} is not a date.", text=text), tr("Write it as 2024, 2024-03 or 2024-03-15.")
        ) from None
    return "-".join(f"{part:02}" for part in parts)


def _in_order(words: list[str], text: str) -> list[int]:
    """Year, month and day, as far as they are given; empty when the words are no date."""
    years = [word for word in words if re.fullmatch(r"[12][0-9]{3}", word)]
    if len(years) != 1 or len(words) > 3:
        return []
    year = int(years[0])
    rest = [word for word in words if word != years[0]]
    numbers = [int(word) for word in rest if word.isascii() and word.isdigit()]
    if len(numbers) < len(rest):
        months = [
            number
            for word in rest
            for number, name in enumerate(MONTH_NAMES, 1)
            if len(word) >= 3 and name.startswith(word)
        ]
        return [year, *months, *numbers] if len(months) == 1 == len(rest) - len(numbers) else []
    if len(numbers) < 2 or words[0] == years[0]:
        return [year, *numbers]
    month, day = sorted(numbers)
    if month != day and day <= 12:
        raise UsageError(
            tr(
                "{text!r} is ambiguous: the day and the month could be either way round.", text=text
            ),
            tr(
                "Write {one} or {other}.",
                one=f"{year}-{month:02}-{day:02}",
                other=f"{year}-{day:02}-{month:02}",
            ),
        )
    return [year, month, day]


def means_ongoing(text: str) -> bool:
    return text.strip().lower() in _ONGOING


def date_bounds(date: str) -> tuple[str, str]:
    """Strings that sort as the first and the last day that `date` covers."""
    return (date + "-01-01")[:10], (date + "-12-31" if len(date) == 4 else date + "-31")[:10]


def format_period(
    start: str | None, end: str | None, ongoing: bool, present: str = "present"
) -> str:
    """`2023-04 – present`, to the month. Empty for undated work."""
    first, last = (start or "")[:7], present if ongoing and not end else (end or "")[:7]
    return f"{first} – {last}" if first and last and first != last else first or last


def today() -> str:
    return datetime.date.today().isoformat()


def now() -> str:
    return datetime.datetime.now(datetime.timezone.utc).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
