"""A claim's annotations are what an importer says of it: its theme, weight, release and detail.

An import's `seen` has a token for each theme and detail that it gave a claim. So one that the
user removed is not given again, and a renamed theme shows in where its claims stand now.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from eos_core._base.ids import digest
from eos_core._model.experience import Claim, Experience, Release

Annotations = dict[str, dict[str, Any]]
"""The changes to make, by the id of the claim."""

_THEME = ":theme:"


def theme_token(claim: str, theme: str) -> str:
    return f"{claim}{_THEME}{theme}"


def detail_token(claim: str, detail: str) -> str:
    return f"{claim}:detail:{digest(detail)[:6]}"


def offered_themes(record: Experience) -> dict[str, str]:
    """The theme that an import gave each claim, by the claim's id."""
    tokens = (token for entry in record.imports for token in entry.seen if _THEME in token)
    return {claim: theme for claim, _, theme in (token.partition(_THEME) for token in tokens)}


def renamed_themes(record: Experience, waiting: Collection[str]) -> dict[str, str]:
    """For each imported theme that no claim has any more, where most of its claims went.

    That is empty text if the user removed it. The claims in `waiting` have yet to get theirs.
    """
    now = {claim.id: claim.theme for _, claim in record.claims()}
    in_use = set(now.values())
    went: dict[str, Counter[str]] = defaultdict(Counter)
    for claim, theme in offered_themes(record).items():
        if theme not in in_use and claim in now and claim not in waiting:
            went[theme][now[claim]] += 1
    return {theme: names.most_common(1)[0][0] for theme, names in went.items()}


def awaiting_theme(annotations: Annotations) -> set[str]:
    return {claim for claim, changes in annotations.items() if "theme" in changes}


def give_theme(claim: Claim, theme: str, names_it: bool, renamed: Mapping[str, str]) -> None:
    claim.theme = renamed.get(theme, theme)
    claim.names_theme = names_it and theme not in renamed


def annotate(record: Experience, annotations: Annotations) -> None:
    """Make the changes, but for those to a theme or a detail that the user has since set."""
    if not annotations:
        return
    renamed = renamed_themes(record, awaiting_theme(annotations))
    evidence = {None, *(item.id for item in record.evidence)}
    for _, claim in record.claims():
        changes = annotations.get(claim.id, {})
        claim.weight = changes.get("weight", claim.weight)
        if "release" in changes:
            claim.release = Release.model_validate(changes["release"])
        if "theme" in changes and not claim.theme:
            give_theme(claim, changes["theme"], changes.get("names_theme", False), renamed)
        quoted = changes.get("detail_evidence")
        if "detail" in changes and claim.detail == changes.get("was", "") and quoted in evidence:
            claim.detail, claim.detail_evidence = changes["detail"], quoted
