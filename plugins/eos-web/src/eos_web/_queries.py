"""The query parameters that both servers take, and searching one query at a time."""

import threading

from pydantic import BaseModel, ConfigDict, Field

from eos_core import Filters, SearchResult, View

searching = threading.Lock()


class Selection(BaseModel):
    """The usual filters. A misspelt one is refused, since ignoring it would select too much."""

    model_config = ConfigDict(extra="forbid")

    type: list[str] = Field([], description="Any of these types, such as work or open_source.")
    status: list[str] = Field([], description="Any of these statuses.")
    tag: list[str] = Field([], description="All of these tags.")
    tech: list[str] = Field([], description="All of these technologies.")
    since: str = Field("", description="Work on or after this date, such as 2024 or 2024-03.")
    until: str = Field("", description="Work on or before this date.")

    def filters(self) -> Filters:
        return Filters.parse(**self.model_dump(include=set(Selection.model_fields)))


class Page(Selection):
    limit: int = Field(50, ge=1, le=1000)
    offset: int = Field(0, ge=0)


class Search(Selection):
    text: str = Field(min_length=1, description="The words to find, as for `eos search`.")
    limit: int = Field(20, ge=1, le=1000)


def search(view: View, query: Search) -> SearchResult:
    """Requests take turns, so that those which arrive during a first indexing share its result."""
    with searching:
        return view.search(query.text, query.limit)
