"""Turn an entry into an experience, adding nothing that the resume doesn't say."""

from eos_core import (
    CLAIM_FIELDS,
    TYPES,
    Claim,
    Evidence,
    Experience,
    Period,
    Source,
    claim_id,
    web_url,
)
from eos_core.technologies import canonical, mentioned
from eos_resume._messages import tr
from eos_resume.language.dates import When
from eos_resume.resume import Entry, in_language_of

_JOBS = ("work", "internship", "education", "volunteer", "other")


def experience_of(entry: Entry, source: Source) -> Experience:
    evidence: dict[str, Evidence] = {}

    def cite(links: list[str]) -> list[str]:
        items = [Evidence(location=url) for link in links if (url := web_url(link))]
        return list(dict.fromkeys(evidence.setdefault(item.id, item).id for item in items))

    cite(entry.links)
    claims: dict[str, dict[str, Claim]] = {field: {} for field in CLAIM_FIELDS}
    for bullet in entry.bullets:
        claim = Claim(
            id=claim_id(source.origin, bullet.text), text=bullet.text, evidence=cite(bullet.links)
        )
        claims.get(bullet.part, claims["contribution"]).setdefault(claim.id, claim)
    return Experience.model_validate(
        {
            "title": entry.title,
            "type": entry.type if entry.type in TYPES else "other",
            "organization": entry.organization,
            "role": entry.role,
            "period": Period(
                start=entry.when.start, end=entry.when.end, ongoing=entry.when.ongoing
            ),
            "context": entry.context,
            "description": _description(entry),
            "technology": _technologies(entry),
            "evidence": list(evidence.values()),
            "tags": entry.tags,
            "visibility": "public",
            "source": source,
            **{field: list(found.values()) for field, found in claims.items()},
        }
    )


def _description(entry: Entry) -> str:
    """A record has no field for a place, and its `context` is the situation that the work met."""
    with in_language_of(entry):
        place = entry.place and tr("Location: {place}", place=entry.place)
    return "\n".join(filter(None, (entry.description, place)))


def _technologies(entry: Entry) -> list[str]:
    if entry.exported_from:
        return entry.technologies
    names = []
    for listed in entry.technologies:
        known = canonical(listed)
        names += [known] if known else mentioned(listed) or [listed]
    for text in (entry.description, *(bullet.text for bullet in entry.bullets)):
        names += mentioned(text)
    return list({name.casefold(): name for name in names}.values())


def entry_of(experience: Experience) -> Entry:
    """The facts that name an experience, so that a model's draft gets the same keys as ours."""
    period = experience.period
    is_job = experience.organization and experience.type in _JOBS
    return Entry(
        experience.type,
        name="" if is_job else experience.title,
        organization=experience.organization,
        role=experience.role,
        when=When(period.start, period.end, period.ongoing),
    )
