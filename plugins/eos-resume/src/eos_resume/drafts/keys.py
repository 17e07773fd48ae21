"""Name an entry so that a later version of the resume, in any format, finds the same record.

An entry has several keys, each from two or three of its facts, and one shared key is enough. So
any single fact may be corrected: the role, the start or the end.
"""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from eos_resume.language.achievements import ACHIEVEMENT_TYPES
from eos_resume.resume import Entry

_LEGAL_FORM = re.compile(
    r"\b(?:inc|llc|ltd|limited|corp|corporation|co|gmbh|the)\b|(?:股份)?有限公司"
)


def keys_for(entries: list[Entry], records: Mapping[str, str]) -> list[list[str]]:
    """The keys of each entry. `records` gives the id of the record that has a key already.

    No two entries get the same key, or keys of the same record, since one would then overwrite
    the other. That is what keeps two roles at one employer apart.
    """
    wanted = [_candidates(entry) for entry in entries]
    counts = Counter(key for keys in wanted for key in set(keys))
    seen: Counter[str] = Counter()
    for keys in wanted:
        seen[keys[0]] += 1
        # Entries that agree in every fact can be told apart only by their order.
        own = keys[0] if seen[keys[0]] == 1 else f"{keys[0]}-{seen[keys[0]]}"
        keys[:] = [own, *(key for key in keys[1:] if counts[key] == 1)]
    matches = sorted(
        (rank, at, records[key])
        for at, keys in enumerate(wanted)
        for rank, key in enumerate(keys)
        if key in records
    )
    owners: dict[str, int] = {}
    matched: set[int] = set()
    for _, at, record in matches:
        if record not in owners and at not in matched:
            owners[record] = at
            matched.add(at)
    return [
        [key for key in keys if key not in records or owners.get(records[key]) == at]
        or [f"{keys[0]}-{at}"]
        for at, keys in enumerate(wanted)
    ]


def _candidates(entry: Entry) -> list[str]:
    """From the most exact to the loosest."""
    start, end = (entry.when.start or "")[:7], (entry.when.end or "")[:7]
    name, place, role = _fold(entry.name), _fold(entry.organization), _fold(entry.role)
    facts: list[tuple[str, ...]]
    if entry.type in ACHIEVEMENT_TYPES:
        # The prize won at a contest is not the project of the same name.
        facts = [("achieved", name, start, end), ("achieved", name, start[:4]), ("achieved", name)]
    elif name and not (place and role):
        facts = [("named", name, start, end), ("named", name, start[:4]), ("named", name)]
    else:
        # Sorted, because a reader may take the role for the employer in one format and not another.
        what = (*sorted((place, role)), name)
        group = "study" if entry.type == "education" else "job"
        facts = [(group, *what, start, end), (group, *what, "from", start[:4])]
        if end or entry.when.ongoing:
            facts.append((group, *what, "until", end[:4]))
        if name:
            facts.append(("named", name))
        elif place and len(start) > 4:
            facts.append((group, place, "from", start))
        if place and group == "study" and end:
            facts.append((group, place, "until", end[:4]))
    # Hashed, so that the keys of a deleted record don't keep the employer's name.
    digests = (hashlib.sha256("\0".join(fact).encode()).hexdigest()[:16] for fact in facts)
    return [f"resume:{digest}" for digest in dict.fromkeys(digests)]


def _fold(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold()
    return re.sub(r"[^\w+#]", "", _LEGAL_FORM.sub("", plain)) or plain
