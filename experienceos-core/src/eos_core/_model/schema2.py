"""Read schemas 1 and 2 as schema 3, which only adds fields."""

from typing import Any

from eos_core._base.vocabulary import CLAIM_FIELDS, fold_word

# `private` on a claim is left out: whoever wrote it meant what it now does.
_NEW_ON_RECORDS = {
    *("parent", "technology_months", "facts", "own_themes", "shared_as", "shared_under_parent")
}
_NEW_ON_CLAIMS = {
    *("reworded", "theme", "names_theme", "about", "detail", "detail_evidence"),
    *("release", "weight", "pinned", "shared_as"),
}


def set_aside_new_names(fields: dict[str, Any]) -> None:
    """Rename the user's own keys that schema 3 gives a meaning: `detail` becomes `old_detail`.

    They were kept and never shown. Read as the new fields, they would be published or refused.
    """
    _set_aside(fields, _NEW_ON_RECORDS)
    for key, value in fields.items():
        if fold_word(key) in CLAIM_FIELDS:
            for claim in value if isinstance(value, list) else [value]:
                if isinstance(claim, dict):
                    _set_aside(claim, _NEW_ON_CLAIMS)


def _set_aside(part: dict[str, Any], names: set[str]) -> None:
    for key in [key for key in part if fold_word(key) in names]:
        free = key
        while free in part:
            free = f"old_{free}"
        part[free] = part.pop(key)
