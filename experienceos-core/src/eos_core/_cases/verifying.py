"""Give each item of evidence to the verifiers that claim it, and keep their verdicts."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from eos_core._base.dates import now
from eos_core._base.errors import CancelledError, EosError
from eos_core._base.ids import digest
from eos_core._base.vocabulary import VerdictStatus
from eos_core._context import Context
from eos_core._model.experience import Evidence, Experience
from eos_core._model.proof import Checked
from eos_core._plugins.descriptors import Verifier

# How long a verdict saves a request. Local checks are cheap, so they always run.
_FRESH_DAYS = {"ok": 7, "broken": 1}


@dataclass(frozen=True, eq=False)
class Citation:
    """An item of evidence to check, and the record that holds it."""

    experience: Experience
    evidence: Evidence


@dataclass(frozen=True)
class Verdict:
    """`detail` gives the reason in a few words. Exports show it, so it names no local path."""

    citation: Citation
    status: VerdictStatus
    detail: str = ""
    own: bool | None = None
    """Whether the work is the user's own; None if that cannot be told."""


def verify(
    ctx: Context, references: Sequence[str] = (), *, offline: bool = False, refresh: bool = False
) -> list[Verdict]:
    """Check the evidence of the named records, or of all. An interruption keeps what was learnt."""
    archive = ctx.archive
    ids = [archive.resolve(each) for each in references] or [s.id for s in archive.summaries()]
    records = [archive._load(id) for id in dict.fromkeys(ids)]
    citations = [Citation(record, item) for record in records for item in record.evidence]
    run = _Run(ctx, records, offline, refresh)
    try:
        for verifier in sorted(
            ctx.plugins.all(Verifier), key=lambda each: (-each.priority, each.name)
        ):
            run.ask(verifier, [each for each in citations if each not in run.answers])
    finally:
        run.keep()
    return [run.report(each) for each in citations]


class _Run:
    def __init__(
        self, ctx: Context, records: list[Experience], offline: bool, refresh: bool
    ) -> None:
        self._ctx, self._records, self._offline, self._refresh = ctx, records, offline, refresh
        self._kept = {record.id: ctx.archive._verdicts.read(record.id) for record in records}
        self._reused: set[Citation] = set()
        self._skipped: dict[Citation, str] = {}
        self.answers: dict[Citation, Verdict] = {}
        me = ctx.profile
        self._identity = digest(me.name, me.email, me.url, *sorted(me.identities))
        today = datetime.datetime.now(datetime.timezone.utc)
        self._stale_before = {
            status: (today - datetime.timedelta(days=days)).isoformat()
            for status, days in _FRESH_DAYS.items()
        }

    def _earlier(self, citation: Citation) -> Checked | None:
        return self._kept[citation.experience.id].get(citation.evidence.location)

    def ask(self, verifier: Verifier, citations: list[Citation]) -> None:
        try:
            batch = [each for each in citations if verifier.claims(each.evidence)]
        except Exception as error:
            self._ctx.notify(f"The verifier {verifier.name!r} failed: {error!r}")
            return
        if verifier.needs_network:
            batch = [each for each in batch if not self._reuse(each)]
            if self._offline:
                self._skipped.update(dict.fromkeys(batch, "needs the network"))
                return
        for done, verdict in enumerate(self._verdicts(verifier, batch), 1):
            if verdict.status == "skipped":
                self._skipped[verdict.citation] = verdict.detail
            else:
                self.answers[verdict.citation] = verdict
            self._ctx.progress(f"Checking evidence ({verifier.name})", done, len(batch))

    def _verdicts(self, verifier: Verifier, batch: list[Citation]) -> Iterator[Verdict]:
        """A verifier that fails leaves the rest of its batch unknown, and the others still run."""
        try:
            yield from self._ctx.plugins.load(verifier)(batch, self._ctx) if batch else ()
        except CancelledError:
            raise
        except Exception as error:
            reason = error.message if isinstance(error, EosError) else repr(error)
            self._ctx.notify(f"The verifier {verifier.name!r} failed: {reason}")
            left = [each for each in batch if each not in self.answers]
            yield from (Verdict(each, "unknown", "its verifier failed") for each in left)

    def _reuse(self, citation: Citation) -> bool:
        earlier = self._earlier(citation)
        if (
            self._refresh
            or not earlier
            or earlier.identity != self._identity
            or earlier.checked_at < self._stale_before.get(earlier.status, "~")
        ):
            return False
        detail = f"{earlier.detail} (checked {earlier.checked_at[:10]})".strip()
        self.answers[citation] = Verdict(citation, earlier.status, detail, earlier.own)
        self._reused.add(citation)
        return True

    def report(self, citation: Citation) -> Verdict:
        reason = self._skipped.get(citation) or "no installed verifier can check this"
        verdict = self.answers.get(citation) or Verdict(citation, "skipped", reason)
        earlier = self._earlier(citation)
        if verdict.status in _FRESH_DAYS or not earlier or earlier.status not in _FRESH_DAYS:
            return verdict
        detail = f"{verdict.detail}; was {earlier.status} on {earlier.checked_at[:10]}"
        return Verdict(citation, verdict.status, detail, verdict.own)

    def keep(self) -> None:
        """Not knowing erases nothing. A location that a record no longer has loses its verdict."""
        learnt: dict[str, list[Verdict]] = defaultdict(list)
        for citation, verdict in self.answers.items():
            if citation not in self._reused:
                learnt[citation.experience.id].append(verdict)
        if not learnt:
            return
        store, checked_at = self._ctx.archive._verdicts, now()
        with self._ctx.archive.locked():
            for record in (record for record in self._records if record.id in learnt):
                locations = {item.location for item in record.evidence}
                kept = {
                    where: v for where, v in store.read(record.id).items() if where in locations
                }
                for verdict in learnt[record.id]:
                    where = verdict.citation.evidence.location
                    if (
                        verdict.status != "unknown"
                        or where not in kept
                        or kept[where].status == "unknown"
                    ):
                        kept[where] = Checked(
                            verdict.status, verdict.detail, verdict.own, checked_at, self._identity
                        )
                store.write(record.id, kept)
