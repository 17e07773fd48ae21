"""Say what confirming a record would change, beside what the record holds now."""

from collections import Counter
from dataclasses import dataclass

from eos_core import phrases
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._base.vocabulary import LABEL_FIELDS
from eos_core._cases.imports.folding.figures import with_fact_changes
from eos_core._cases.proposals import (
    ANNOTATIONS,
    FACTS,
    MONTHS,
    PERIOD_TARGETS,
    TEXT_TARGETS,
    read_target,
)
from eos_core._context import Context
from eos_core._model.experience import Experience, Fact, Proposal
from eos_core._views.projection import role_of

_LABELS = {
    "title": tr.mark("Title"),
    "type": tr.mark("Type"),
    "organization": tr.mark("Organization"),
    "role": tr.mark("Role"),
    "context": tr.mark("Context"),
    "description": tr.mark("Description"),
    "period.start": tr.mark("Start"),
    "period.end": tr.mark("End"),
    "parent": tr.mark("Belongs to"),
    "technology": tr.mark("Technologies"),
    "tags": tr.mark("Tags"),
    FACTS: tr.mark("Your part"),
    MONTHS: tr.mark("Dates of technologies"),
    ANNOTATIONS: tr.mark("Themes, details and releases"),
}


@dataclass(frozen=True)
class PendingChange:
    """One proposal in words, in the user's language."""

    name: str
    """What `refuse_pending` takes to refuse this change alone."""
    label: str
    now: str
    """What the record holds at present, which the user may have edited since the import."""
    then: str
    """What it would hold if only this change were confirmed. Empty if it would be removed."""


def proposal_name(proposal: Proposal) -> str:
    """What names a proposal for `refuse_pending`: its target, or such as `technology:Go`."""
    is_label = proposal.target in LABEL_FIELDS
    return f"{proposal.target}:{proposal.value}" if is_label else proposal.target


def pending_changes(experience: Experience, ctx: Context | None = None) -> list[PendingChange]:
    """A stored record's proposals, in their order. With `ctx`, a job goes by its title."""
    return [_change(experience, proposal, ctx) for proposal in experience.proposals]


def describe_proposal(
    experience: Experience, proposal: Proposal, ctx: Context | None = None, *, label: bool = False
) -> str:
    """One line on what confirming would change, in the user's language.

    It opens with the name that a command takes or, with `label`, with words for a screen.
    """
    change = _change(experience, proposal, ctx)
    target, name = proposal.target, change.label if label else change.name
    if target in LABEL_FIELDS:
        return tr("{target}: add {value}", target=name if label else target, value=proposal.value)
    now, then = _around_the_difference(change.now, change.then)
    if proposal.data and (target == MONTHS or now in ("", then)):
        return f"{name}: {then}"
    if now == then:
        return tr("{target}: your own edit stays", target=name)
    if not then:
        return tr("{target}: remove “{was}”", target=name, was=now)
    return (
        f"{name}: {now} → {then}" if now else tr("{target}: add {value}", target=name, value=then)
    )


def _around_the_difference(now: str, then: str) -> tuple[str, str]:
    """Two long texts that begin alike would look the same once they are cut short."""
    before, after = now.split(), then.split()
    alike = next((at for at, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), 0)
    if alike > 6:
        now, then = (" ".join(["…", *words[alike - 2 :]]) for words in (before, after))
    return one_line(now, 70), one_line(then, 100)


def _change(record: Experience, proposal: Proposal, ctx: Context | None) -> PendingChange:
    target = proposal.target
    if target in _LABELS:
        label = tr(_LABELS[target])
    else:
        is_evidence = any(item.id == target for item in record.evidence)
        label = tr("Link to evidence") if is_evidence else tr("Wording of a claim")
    now, then = _values(record, proposal)
    if ctx and target == "parent":
        titles = {each.id: each.title for each in ctx.archive.summaries()}
        now, then = titles.get(now, now), titles.get(then, then)
    return PendingChange(proposal_name(proposal), label, now, then)


def _values(record: Experience, proposal: Proposal) -> tuple[str, str]:
    target, data = proposal.target, proposal.data
    if target in LABEL_FIELDS:
        labels = getattr(record, target)
        return phrases.listed(labels), phrases.listed(
            dict.fromkeys([*labels, proposal.value or ""])
        )
    if target == FACTS:
        return _part(record.facts), _part(with_fact_changes(record.facts, data))
    if target == MONTHS:
        held = {name: record.technology_months.get(name, []) for name in data}
        return _last_used(held), _last_used({name: [*held[name], *data[name]] for name in data})
    if target == ANNOTATIONS:
        claims = [claim for _, claim in record.claims()]
        names = ("theme", "detail", "release")
        have = {(c.id, name) for c in claims for name in names if getattr(c, name)}
        come = {(c.id, name) for c in claims for name in names if name in data.get(c.id, ())}
        more = _annotated(have | come) if come else tr("only the order of claims changes")
        return _annotated(have), more
    now = _present(record, target)
    # Confirming leaves alone whatever the user has changed since.
    return now or "", (proposal.value if now == proposal.was else now) or ""


def _present(record: Experience, target: str) -> str | None:
    if target in (*TEXT_TARGETS, *PERIOD_TARGETS, "parent"):
        return read_target(record, target)
    texts = {claim.id: claim.text for _, claim in record.claims()}
    return texts.get(target) or next((e.location for e in record.evidence if e.id == target), None)


def _part(facts: list[Fact]) -> str:
    role = role_of(facts, str)
    commits = tr.plural("{n} commit", "{n} commits", role.commits) if role.commits else ""
    return " · ".join(filter(None, (commits, phrases.role(role))))


def _last_used(months: dict[str, list[str]]) -> str:
    spans = {name: sorted({min(each), max(each)}) for name, each in months.items() if each}
    return phrases.listed(f"{name} {' – '.join(span)}" for name, span in spans.items())


def _annotated(annotations: set[tuple[str, str]]) -> str:
    given = Counter(name for _, name in annotations)
    counted = {
        "theme": tr.plural("{n} claim with a theme", "{n} claims with a theme", given["theme"]),
        "detail": tr.plural("{n} with a detail", "{n} with a detail", given["detail"]),
        "release": tr.plural("{n} with a release", "{n} with a release", given["release"]),
    }
    return phrases.listed(text for name, text in counted.items() if given[name])
