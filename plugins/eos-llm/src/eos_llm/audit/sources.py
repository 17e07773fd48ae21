"""The texts of the archive that a sentence may rest on."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from eos_core import ClaimView, Context, ExperienceView
from eos_llm._heading import heading_of
from eos_llm._messages import tr
from eos_llm.audit.models import Basis
from eos_llm.checks.sentences import sentences


@dataclass(frozen=True)
class Source:
    record: ExperienceView
    field: str
    text: str
    claim: ClaimView | None = None

    @property
    def is_whole(self) -> bool:
        """Whether it is a whole claim or a technology. A part of a text may mislead alone."""
        return self.field == "technology" or (self.claim is not None and self.field != "detail")

    def basis(self) -> Basis:
        claim = self.claim
        return Basis(
            text=self.text,
            experience_id=self.record.id,
            title=self.record.title,
            status=self.record.status,
            field=self.field,
            claim_id=claim.id if claim else None,
            proof=claim.proof if claim else "self-reported",
            evidence=[e.location for e in claim.evidence if not e.pending] if claim else [],
        )


class Sources:
    """All that the caller's view shows, apart from pending claims and reflections."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._headings: dict[str | None, str] = {}

    def __iter__(self) -> Iterator[tuple[str, Source]]:
        view = self._ctx.view
        total = len(view.summaries())
        for done, record in enumerate(view):
            self._ctx.progress(tr("Reading the archive"), done, total)
            self._headings[record.id] = heading = heading_of(record)
            for claim in record.claims:
                if not claim.pending:
                    yield claim.text, Source(record, claim.field, claim.text, claim)
                    for sentence in sentences(claim.detail) if claim.detail else ():
                        yield sentence.text, Source(record, "detail", sentence.text, claim)
            for field in ("description", "context"):
                for sentence in sentences(getattr(record, field)):
                    yield sentence.text, Source(record, field, sentence.text)
            for technology in record.technology:
                yield technology, Source(record, "technology", technology)
            yield (
                f"{record.title}; {record.organization}; {record.role}",
                Source(record, "heading", heading),
            )

    def context(self, source: Source) -> str:
        """What else is known of a source: its record, its job, and the rest of its story."""
        record, claim = source.record, source.claim
        facts = [self._headings[record.id], self._headings.get(record.parent, "")]
        facts += [str(date.today().year)] * record.period.ongoing
        if claim:
            piece = claim.about or claim.id
            story = [c for c in record.claims if piece in (c.id, c.about) and not c.pending]
            facts += [claim.theme, claim.date or "", claim.release.name if claim.release else ""]
            # The source itself is left out: there a figure is checked for the part that it plays.
            facts += [t for c in story for t in (c.text, c.detail) if source.text not in t]
        return "\n".join(filter(None, facts))
