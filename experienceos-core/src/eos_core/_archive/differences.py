"""How one version of a record differs from another, as data and in words."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from eos_core._base.messages import current_language, tr
from eos_core._base.text import one_line
from eos_core._base.vocabulary import CLAIM_FIELDS, LABEL_FIELDS, word_for
from eos_core._model.experience import Claim, Experience

_BOOKKEEPING = {"schema_version", "id", "imports", "source", "created_at", "updated_at"}
_COUNTED = ("evidence", "proposals", "conflicts", "facts", "technology_months")
_CHOICES_ON_CLAIMS = ("private", "shared_as", "pinned", "theme", "about")
_LABELS = {
    "title": tr.mark("Title"),
    "type": tr.mark("Type"),
    "organization": tr.mark("Organization"),
    "parent": tr.mark("Belongs to"),
    **dict.fromkeys(("start", "period.start"), tr.mark("Start date")),
    **dict.fromkeys(("end", "period.end"), tr.mark("End date")),
    **dict.fromkeys(("ongoing", "period.ongoing"), tr.mark("Ongoing")),
    "context": tr.mark("Context"),
    "role": tr.mark("Role"),
    "description": tr.mark("Description"),
    "technology": tr.mark("Technologies"),
    "technology_months": tr.mark("When technologies were used"),
    "facts": tr.mark("Facts from the source"),
    "own_themes": tr.mark("Your themes"),
    "contribution": tr.mark("Contribution"),
    "challenge": tr.mark("Challenge"),
    "solution": tr.mark("Solution"),
    "result": tr.mark("Result"),
    "reflection": tr.mark("Reflection"),
    "evidence": tr.mark("Evidence"),
    "tags": tr.mark("Tags"),
    "status": tr.mark("Status"),
    "visibility": tr.mark("Visibility"),
    "shared_as": tr.mark("Shared wording"),
    "shared_under_parent": tr.mark("Shown under its job"),
    "proposals": tr.mark("Proposals"),
    "conflicts": tr.mark("Conflicts"),
    "text": tr.mark("Wording"),
    "private": tr.mark("Privacy"),
    "pinned": tr.mark("Pin"),
    "theme": tr.mark("Theme"),
    "about": tr.mark("Piece of work"),
}
_SENTENCES = {
    "changed": tr.mark("{label}: {was} → {now}"),
    "added": tr.mark("{label}: added {now}"),
    "removed": tr.mark("{label}: removed {was}"),
    "confirmed": tr.mark("{label}: confirmed {now}"),
    "updated": tr.mark("{label}: updated {now}"),
    "reordered": tr.mark("{label}: reordered"),
    "revised": tr.mark("{label}: changed"),
}
Action = Literal["changed", "added", "removed", "confirmed", "updated", "reordered", "revised"]


class Difference(BaseModel):
    """One thing that differs between two versions. `str` tells it in the current language.

    `subject` is the claim or the evidence that has the field, if the record itself doesn't.
    `count` stands for items that are too many to quote.
    """

    model_config = ConfigDict(defer_build=True)

    field: str
    action: Action = "changed"
    subject: str = ""
    was: str | bool | None = None
    now: str | bool | None = None
    count: int | None = None

    @property
    def label(self) -> str:
        """The field's name for people."""
        return label_of(self.field)

    def __str__(self) -> str:
        return self.told_as(self.label)

    def as_data(self) -> dict[str, Any]:
        """The fields as plain JSON, with the `label` and the whole sentence as `text`."""
        return {**self.model_dump(), "label": self.label, "text": str(self)}

    def told_as(self, label: str) -> str:
        """The sentence, with another name for the field."""
        was, now = self._shown(self.was), self._shown(self.now)
        if self.count is not None:
            was = now = tr.plural("{n} item", "{n} items", self.count)
        if self.subject:
            label = tr("{label} of {subject}", label=label, subject=self._shown(self.subject))
        return tr(_SENTENCES[self.action], label=label, was=was, now=now)

    def _shown(self, value: str | bool | None) -> str:
        if isinstance(value, bool) and self.field == "private":
            return tr.within("privacy", "private") if value else tr.within("privacy", "not private")
        if isinstance(value, bool):
            return tr.within("value", "yes") if value else tr.within("value", "no")
        if value and self.field in ("type", "status", "visibility"):
            value = word_for(value)
        return f'"{one_line(value, 80)}"' if value else tr.within("value", "nothing")


def label_of(field: str) -> str:
    return tr(_LABELS[field]) if field in _LABELS else field


def field_word(field: str) -> str:
    """A field inside a sentence. In English it is the stored name, which commands take too."""
    return field if current_language() == "en" else label_of(field)


def compare(before: Experience, after: Experience) -> list[Difference]:
    """What differs between two versions of a record. What decides who sees it comes first."""
    first = ("visibility", "private", "shared_as", "shared_under_parent")
    return sorted(_fields(before, after), key=lambda each: each.field not in first)


def _changed(field: str, was: Any, now: Any, subject: str = "") -> Difference:
    was, now = (v if v is None or isinstance(v, bool) else _cut(str(v)) for v in (was, now))
    return Difference(field=field, subject=_cut(subject), was=was, now=now)


def _cut(text: str) -> str:
    """History holds each version whole, so a difference needs only enough to know it by."""
    return one_line(text, 200)


def _fields(before: Experience, after: Experience) -> Iterator[Difference]:
    old, new = dict(iter(before)), dict(iter(after))  # An unknown key may be called `keys`.
    texts = {claim.id: claim.text for side in (before, after) for _, claim in side.claims()}
    for name in {**old, **new}:
        was, now = old.get(name), new.get(name)
        if was == now or name in _BOOKKEEPING:
            continue
        if name in CLAIM_FIELDS:
            yield from _claims(name, old[name], new[name], texts)
        elif name in (*LABEL_FIELDS, "own_themes"):
            added = (x for x in new[name] if x not in old[name])
            yield from (Difference(field=name, action="added", now=x) for x in added)
            removed = (x for x in old[name] if x not in new[name])
            yield from (Difference(field=name, action="removed", was=x) for x in removed)
        elif name == "period":
            for part, value in after.period:
                if (earlier := getattr(before.period, part, None)) != value:
                    yield _changed(f"period.{part}", earlier, value)
        elif name in _COUNTED:
            flipped = _privacy_of_evidence(before, after) if name == "evidence" else []
            yield from flipped
            if more := len(new[name]) - len(old[name]):
                action: Action = "added" if more > 0 else "removed"
                yield Difference(field=name, action=action, count=abs(more))
            elif not flipped:
                yield Difference(field=name, action="revised")
        else:
            yield _changed(name, was, now)


def _privacy_of_evidence(before: Experience, after: Experience) -> list[Difference]:
    was_private = {item.id: item.private for item in before.evidence}
    return [
        _changed("private", not item.private, item.private, item.location)
        for item in after.evidence
        if was_private.get(item.id, item.private) != item.private
    ]


def _claims(
    field: str, before: list[Claim], after: list[Claim], texts: dict[str, str]
) -> Iterator[Difference]:
    old, new = {claim.id: claim for claim in before}, {claim.id: claim for claim in after}
    gone = (claim for claim in before if claim.id not in new)
    yield from (Difference(field=field, action="removed", was=_cut(c.text)) for c in gone)
    for claim in after:
        earlier = old.get(claim.id)
        if earlier is None:
            yield Difference(field=field, action="added", now=_cut(claim.text))
        elif earlier != claim:
            yield from _claim(field, earlier, claim, texts)
    if [id for id in old if id in new] != [id for id in new if id in old]:
        yield Difference(field=field, action="reordered")


def _claim(field: str, before: Claim, after: Claim, texts: dict[str, str]) -> list[Difference]:
    found = [_changed(field, before.text, after.text)] if before.text != after.text else []
    for name in _CHOICES_ON_CLAIMS:
        was, now = getattr(before, name), getattr(after, name)
        if was != now:
            values = (texts.get(was, was), texts.get(now, now)) if name == "about" else (was, now)
            found.append(_changed(name, *values, after.text))
    action: Action = "confirmed" if before.pending and not after.pending else "updated"
    return found or [Difference(field=field, action=action, now=_cut(after.text))]
