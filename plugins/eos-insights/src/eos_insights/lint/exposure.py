"""Likely secrets and internal hosts, in what a reader would really get."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from eos_core import ClaimView, ExperienceView, NextStep, NotFoundError, View, redact
from eos_insights._messages import tr
from eos_insights.lint.finding import Doubt, Rule
from eos_insights.wording.confidential import (
    holds_random_key,
    holds_replaced_secret,
    internal_hosts,
)

_FIELDS = ("title", "organization", "role", "context", "description")
_MANY = 5  # A host in more places than this is where the work lives.


class _Passage(NamedTuple):
    """Some public words, and the command that takes them out of public view."""

    text: str
    label: str
    command: tuple[str, ...]
    claim: ClaimView | None = None
    field: str | None = None
    evidence: str | None = None

    def doubt(self, rule: Rule, message: str) -> Doubt:
        step = NextStep(tr(self.label), self.command)
        claim = self.claim and dataclasses.replace(self.claim, text=redact(self.claim.text))
        return Doubt(rule, message, step, claim, self.field, redact(self.text), self.evidence)


def exposures(record: ExperienceView, public: View) -> list[Doubt]:
    if record.visibility != "public":
        return list(_doubts(record.id, list(_shared_passages(record))))
    if not any(_doubts(record.id, list(_passages(record)))):  # Spares opening it a second time.
        return []
    try:
        return list(_doubts(record.id, list(_passages(public.get(record.id)))))
    except NotFoundError:  # A draft.
        return []


def _passages(record: ExperienceView) -> Iterator[_Passage]:
    id = record.id
    for field in _FIELDS:
        mend = ("set", id, field, "TEXT")
        yield _Passage(getattr(record, field), tr.mark("Reword it"), mend, field=field)
    for field in ("tags", "technology"):
        labels = ", ".join(getattr(record, field))
        yield _Passage(labels, tr.mark("Reword it"), ("set", id, field, "TEXT"), field=field)
    for theme in dict.fromkeys(claim.theme for claim in record.claims):
        yield _Passage(theme, tr.mark("Reword it"), ("theme", "rename", id, theme, "TEXT"))
    for claim in record.claims:
        # Rewording also takes the claim's detail and its commits' subjects out of public view.
        words = [claim.text, claim.detail, *(item.description for item in claim.evidence)]
        for text in dict.fromkeys(words):
            yield _Passage(
                text, tr.mark("Reword it"), ("claim", "edit", id, claim.id, "TEXT"), claim
            )
    general = {item.id for item in record.general_evidence}
    for item in record.evidence:
        yield _Passage(
            f"{item.location} {item.description}" if item.id in general else item.location,
            tr.mark("Hide the link"),
            ("link", id, item.id, "--private"),
            field="evidence",
            evidence=item.id,
        )


def _shared_passages(record: ExperienceView) -> Iterator[_Passage]:
    if record.shared_as:
        share, label = ("share", record.id), tr.mark("Reword it")
        yield _Passage(record.shared_as, label, (*share, "TEXT"), field="shared_as")
        for claim in record.claims:
            if not claim.private:
                yield _Passage(claim.shared_as, label, (*share, claim.id, "TEXT"), claim)


def _doubts(id: str, passages: list[_Passage]) -> Iterator[Doubt]:
    """Each command is given once, however many passages it mends."""
    secrets: dict[tuple[str, ...], Doubt] = {}
    hosts: defaultdict[str, dict[tuple[str, ...], _Passage]] = defaultdict(dict)
    for passage in (each for each in passages if each.text):
        if holds_replaced_secret(passage.text):
            message = tr("This holds a credential. Exports replace it, but the archive has it.")
            secrets.setdefault(passage.command, passage.doubt("likely-secret", message))
        elif holds_random_key(passage.text):
            message = tr("This looks like a key, and exports show it.")
            secrets.setdefault(passage.command, passage.doubt("likely-secret", message))
        for host in internal_hosts(passage.text):
            hosts[host].setdefault(passage.command, passage)
    yield from secrets.values()
    for host, places in hosts.items():
        if len(places) > _MANY:
            message = tr(
                "{host} looks like an internal host, and exports show it in {n:,} places.",
                host=host,
                n=len(places),
            )
            step = NextStep(tr("Make the record private"), ("set", id, "visibility", "private"))
            yield Doubt("internal-host", message, step, field="visibility")
        else:
            message = tr("{host} looks like an internal host, and exports show it.", host=host)
            yield from (each.doubt("internal-host", message) for each in places.values())
