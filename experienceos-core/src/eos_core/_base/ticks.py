"""Read which items of a numbered list someone ticked."""

import re
import unicodedata


def read_ticks(answer: str, size: int) -> list[int] | None:
    """The positions, from 0, that an answer such as `1, 3-5` names. None if it is unclear."""
    answer = unicodedata.normalize("NFKC", answer).strip().lower()
    if answer in ("", "n", "no", "none", "无", "否"):
        return []
    # With several to choose from, a habitual "y" must not tick them all.
    if answer in ("a", "all", "全部") or (size == 1 and answer in ("y", "yes", "是")):
        return list(range(size))
    ticked: set[int] = set()
    for word in re.split(r"[\s,、]+", answer.strip(",、")):
        if not (span := re.fullmatch(r"(\d{1,6})(?:[-–~](\d{1,6}))?", word)):
            return None
        first, last = int(span[1]), int(span[2] or span[1])
        if not 1 <= first <= last <= size:
            return None
        ticked.update(range(first - 1, last))
    return sorted(ticked)
