"""Read all results of a search, past GitHub's limit of 1,000 and without rereading known ones."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timezone

from eos_github.collect.work import Item, Repo, SearchProgress, Window

_MOST_RESULTS = 1000
_MOST_DOUBTS = 2
_DAY = 86_400
# A fixed span of a power of two in days: its halves fall on whole days, and are the same on
# every run, so that their totals can be compared with the last run's.
_START = int(datetime(2000, 1, 1, tzinfo=timezone.utc).timestamp())
_END = _START + 2**14 * _DAY
_LAST_DAY = int(datetime(2100, 1, 1, tzinfo=timezone.utc).timestamp())


@dataclass(frozen=True)
class Hit:
    repo: Repo
    item: Item
    author: str | None


@dataclass(frozen=True)
class Found:
    """One page of a search for pull requests or issues, from either API."""

    hits: list[Hit]
    total: int
    cursor: str | None
    incomplete: bool = False
    withheld: int = 0


def is_rest_cursor(cursor: str | None) -> bool:
    """A run may resume with the other API than it paused with, whose cursors it cannot use."""
    return cursor is not None and "://" in cursor


@dataclass(frozen=True)
class Page:
    total: int
    new: int
    """How many of its results were not known before."""
    cursor: str | None
    incomplete: bool = False


@dataclass(frozen=True)
class Search:
    query: str
    date_qualifier: str
    fetch: Callable[[str, str | None], Page]
    """Takes in the page of a query at a cursor, newest results first."""
    known_dates: Callable[[], Iterable[datetime]]


def sweep(search: Search, progress: SearchProgress) -> bool:
    """Work through the search, keeping `progress` fit to resume from after every request.

    Returns whether GitHub gave everything.
    """
    resumed = bool(progress.pending)
    complete = _drain(search, progress) if resumed else True
    # After a resumed search too: more may have happened while it was paused.
    progress.pending = [Window(start=_START, end=_END)]
    return _drain(search, progress) and complete


def _drain(search: Search, progress: SearchProgress) -> bool:
    complete = True
    while progress.pending:
        window = progress.pending[0]
        query = _narrowed(search, window)
        page = search.fetch(query, window.cursor)
        halves = _halves(window, page)
        if not page.incomplete and (
            _count(search, window) == page.total
            or (not window.cursor and not page.new and progress.totals.get(query) == page.total)
        ):
            del progress.pending[0]
        elif halves:
            progress.pending[:1] = halves
        else:
            window.cursor = page.cursor
            if not page.cursor:
                del progress.pending[0]
            if page.incomplete or page.total > _MOST_RESULTS:
                complete = False
        progress.totals[query] = page.total
        if not complete:
            progress.totals.clear()
    return complete


def _halves(window: Window, page: Page) -> list[Window]:
    """The narrower windows to ask instead, newest first; none if this one will do, or must."""
    doubted = page.incomplete and window.doubts < _MOST_DOUBTS
    if window.end - window.start < 2 or not (doubted or page.total > _MOST_RESULTS):
        return []
    middle = (window.start + window.end) // 2
    doubts = window.doubts + (doubted and page.total <= _MOST_RESULTS)
    return [
        Window(start=middle, end=window.end, doubts=doubts),
        Window(start=window.start, end=middle, doubts=doubts),
    ]


def _bounds(window: Window) -> tuple[int, int]:
    """The outermost windows reach further, because a commit can carry any date."""
    return (
        0 if window.start == _START else window.start,
        _LAST_DAY if window.end == _END else window.end,
    )


def _count(search: Search, window: Window) -> int:
    start, end = _bounds(window)
    return sum(start <= date.timestamp() < end for date in search.known_dates())


def _narrowed(search: Search, window: Window) -> str:
    if (window.start, window.end) == (_START, _END):
        return search.query
    start, end = _bounds(window)
    form = "%Y-%m-%dT%H:%M:%SZ" if start % _DAY or end % _DAY else "%Y-%m-%d"
    first, last = (datetime.fromtimestamp(time, timezone.utc) for time in (start, end - 1))
    return f"{search.query} {search.date_qualifier}:{first:{form}}..{last:{form}}"
