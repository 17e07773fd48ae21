"""Read a view's records for a document in one language."""

import dataclasses
import re

from eos_core import ExperienceView, View, in_language
from eos_documents._messages import tr

_LOG_TITLE = re.compile(r"Log (\d{4})(?: \((?:public|private)\))?")


def records_of(view: View, language: str) -> list[ExperienceView]:
    """A running log that the user has not renamed is titled in that language, by its year alone."""
    records = list(view)
    with in_language(language):
        return [_titled(record) for record in records]


def _titled(record: ExperienceView) -> ExperienceView:
    if "log" in record.tags and (given := _LOG_TITLE.fullmatch(record.title)):
        return dataclasses.replace(record, title=tr("Log {year}", year=given[1]))
    return record
