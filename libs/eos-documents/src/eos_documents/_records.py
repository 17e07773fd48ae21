"""Read a view's records for a document in one language."""

import dataclasses
import re
from collections import Counter

from eos_core import ExperienceView, View, in_language
from eos_documents._messages import tr

_LOG_TITLE = re.compile(r"Log (\d{4})(?: \((?:public|private)\))?")


def records_of(view: View, language: str) -> list[ExperienceView]:
    """A running log that the user has not renamed is titled in that language, by its year.

    Where a year has both a public and a private log, the private one says so.
    """
    records = list(view)
    logs = Counter(map(_year_of_log, records))
    with in_language(language):
        return [_titled(record, logs) for record in records]


def _year_of_log(record: ExperienceView) -> str | None:
    given = _LOG_TITLE.fullmatch(record.title) if "log" in record.tags else None
    return given[1] if given else None


def _titled(record: ExperienceView, logs: Counter[str | None]) -> ExperienceView:
    if not (year := _year_of_log(record)):
        return record
    if logs[year] > 1 and record.visibility == "private":
        return dataclasses.replace(record, title=tr("Log {year} (private)", year=year))
    return dataclasses.replace(record, title=tr("Log {year}", year=year))
