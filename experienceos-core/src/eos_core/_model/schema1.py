"""Read schema 1 as the current schema."""

from eos_core._model.experience import Experience

_UNDATED = "1970-01"


def upgrade(experience: Experience) -> None:
    """Schema 1's fields are a subset of today's; only some of their meanings differ."""
    period = experience.period
    if period.start == _UNDATED:
        period.start = None
    if period.end == _UNDATED:
        period.end = None
    if "ongoing" not in period.model_fields_set:
        period.ongoing = period.start is not None and period.end is None
    # A plain string now means the user's own words, which a model's draft was not.
    if experience.source.created_by.startswith("ai:"):
        for _, claim in experience.claims():
            claim.created_by = claim.created_by or experience.source.created_by
