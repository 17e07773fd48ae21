"""Attach evidence, and take it away."""

from typing import Any

from eos_core._base.errors import NotFoundError
from eos_core._base.ids import evidence_id
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._base.vocabulary import EVIDENCE_KINDS, choose
from eos_core._model.experience import Evidence, Experience
from eos_core._model.stray_keys import forget_stray_keys
from eos_core.edits._claims import find_claim
from eos_core.edits._fields import required
from eos_core.edits._keeping_hidden import keeping_hidden


def link(
    experience: Experience,
    location: str,
    *,
    claim: str | None = None,
    kind: str | None = None,
    description: str | None = None,
    private: bool | None = None,
) -> Evidence:
    """Attach evidence to a claim, or to the record as a whole. A known location is reused."""
    location = required(location, tr("The location cannot be empty."))
    cites = find_claim(experience, claim)[1].evidence if claim is not None else []
    given: dict[str, Any] = {"kind": kind and choose(kind, EVIDENCE_KINDS, tr("kind of evidence"))}
    given.update(description=description, private=private)
    id = evidence_id(location)
    item = next(
        (e for e in experience.evidence if location == e.id or evidence_id(e.location) == id), None
    )
    if item is None:
        taken = any(each.id == id for each in experience.evidence)  # Its location was edited since.
        item = Evidence(
            id=evidence_id(f"{id}:{len(experience.evidence)}") if taken else id, location=location
        )
        experience.evidence.append(item)
    for name, value in given.items():
        if value is not None:
            setattr(item, name, value)
    if private is not None:
        forget_stray_keys(item)
    if item.id not in cites:
        cites.append(item.id)
    return item


def unlink(experience: Experience, evidence: str, *, claim: str | None = None) -> None:
    """Detach evidence, named by its id or location, from one claim or from the whole record.

    A `detail` that quotes it goes too. An id that a claim cites and the record lacks can be named.
    """
    ids = {item.id for item in experience.evidence if evidence in (item.id, item.location)}
    ids.update(id for _, each in experience.claims() for id in each.evidence if id == evidence)
    if not ids:
        name = one_line(evidence, 60)
        raise NotFoundError(
            tr("{title!r} has no evidence {name!r}.", title=experience.title, name=name)
        )
    with keeping_hidden(experience):
        for _, each in experience.claims() if claim is None else [find_claim(experience, claim)]:
            each.evidence = [id for id in each.evidence if id not in ids]
            if each.detail_evidence in ids:
                each.detail, each.detail_evidence = "", None
        if claim is None:
            experience.evidence = [item for item in experience.evidence if item.id not in ids]
