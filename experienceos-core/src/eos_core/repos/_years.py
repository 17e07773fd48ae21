"""Import keys for a history that is too large for one record, and so has a record a year."""

import re

_YEAR = re.compile(r"@\d{4}$")


def with_year(key: str, year: str) -> str:
    """The key of one year's record of the repository `key`. With no year, `key` itself."""
    return f"{key}@{year}" if year else key


def without_year(key: str) -> str:
    """The repository's own key, given that of any of its records."""
    return _YEAR.sub("", key)
