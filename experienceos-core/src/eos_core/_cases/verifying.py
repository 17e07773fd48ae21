"""Give each item of evidence to the verifiers that claim it, and keep their verdicts."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from eos_core._base.dates import now
from eos_core._base.errors import CancelledError, EosError
from eos_core._base.ids import digest
from eos_core._base.messages import LANGUAGES, keeping_wordings, tr, wording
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
    """`detail` gives the reason in a few words. Exports show it, so it names no local path.

    A detail that comes whole from a `Catalogue` is kept in every language.
    """

    citation: Citation
    status: VerdictStatus
    detail: str = ""
    own: bool | None = None
    """Whether the work is the user's own; None if that cannot be told."""
    withdraws: bool = False
    """With `skipped`: what this verifier said before no longer holds, so it is erased."""


def verify(
    ctx: Context,
    references: Sequence[str] = (),
    *,
    offline: bool = False,
    refresh: bool = False,
    unchecked_only: bool = False,
) -> list[Verdict]:
    """Check the evidence of the named records, or of all. An interruption keeps what was learnt.

    `unchecked_only` passes over the evidence that has a verdict already.
    """
    archive = ctx.archive
    known = dict.fromkeys(summary.id for summary in archive.summaries())
    ids = [each if each in known else archive.resolve(each) for each in references] or known
    records = [archive._load(id) for id in dict.fromkeys(ids)]
    citations = [Citation(record, item) for record in records for item in record.evidence]
    run = _Run(ctx, records, offline, refresh)
    if unchecked_only:
        citations = [each for each in citations if not run.has_verdict(each)]
    try:
        for verifier in sorted(
            ctx.plugins.all(Verifier), key=lambda each: (-each.priority, each.name)
        ):
            with keeping_wordings():
                run.ask(verifier, [each for each in citations if each not in run.answers])
    finally:
        run.keep()
    return [run.report(each) for each in citations]


def verdict_name(status: str) -> str:
    """A verdict's status, in the current language."""
    return {
        "ok": tr.within("verdict", "ok"),
        "broken": tr.within("verdict", "broken"),
        "unknown": tr.within("verdict", "unknown"),
        "skipped": tr.within("verdict", "skipped"),
    }[status]


def _failed(verifier: Verifier, why: str) -> str:
    return tr("The verifier {name!r} failed: {why}", name=verifier.name, why=why)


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
        profile = (me.name, me.email, me.url, *sorted(me.identities))
        self._identities = {
            record.id: digest(*profile, *(who for e in record.imports for who in e.identities))
            for record in records
        }
        self._judges: dict[Citation, str] = {}
        self._withdrawn: set[Citation] = set()
        today = datetime.datetime.now(datetime.timezone.utc)
        self._stale_before = {
            status: (today - datetime.timedelta(days=days)).isoformat()
            for status, days in _FRESH_DAYS.items()
        }

    def _earlier(self, citation: Citation) -> Checked | None:
        return self._kept[citation.experience.id].get(citation.evidence.location)

    def has_verdict(self, citation: Citation) -> bool:
        earlier = self._earlier(citation)
        return earlier is not None and earlier.status != "unknown"

    def _judge(self, verifier: Verifier, citation: Citation) -> str:
        """Who gives a verdict, and about whom. Only the same one may reuse it."""
        return f"{verifier.name}:{self._identities[citation.experience.id]}"

    def _withdraw(self, verifier: Verifier, citation: Citation) -> None:
        earlier = self._earlier(citation)
        # Schema 2's verdicts don't name their verifier.
        if earlier and earlier.identity.rpartition(":")[0] in (verifier.name, ""):
            del self._kept[citation.experience.id][citation.evidence.location]
            self._withdrawn.add(citation)

    def ask(self, verifier: Verifier, citations: list[Citation]) -> None:
        try:
            batch = [each for each in citations if verifier.claims(each.evidence)]
        except Exception as error:
            self._ctx.notify(_failed(verifier, repr(error)))
            return
        if verifier.needs_network:
            batch = [each for each in batch if not self._reuse(verifier, each)]
            if self._offline:
                self._skipped.update(dict.fromkeys(batch, tr("needs the network")))
                return
        checking = tr("Checking evidence ({name})", name=verifier.name)
        for done, verdict in enumerate(self._verdicts(verifier, batch), 1):
            if verdict.status == "skipped":
                self._skipped[verdict.citation] = verdict.detail
                if verdict.withdraws:
                    self._withdraw(verifier, verdict.citation)
            else:
                self.answers[verdict.citation] = verdict
                self._judges[verdict.citation] = self._judge(verifier, verdict.citation)
            self._ctx.progress(checking, done, len(batch))

    def _verdicts(self, verifier: Verifier, batch: list[Citation]) -> Iterator[Verdict]:
        """A verifier that fails leaves the rest of its batch unknown, and the others still run."""
        try:
            yield from self._ctx.plugins.load(verifier)(batch, self._ctx) if batch else ()
        except CancelledError:
            raise
        except Exception as error:
            reason = error.message if isinstance(error, EosError) else repr(error)
            self._ctx.notify(_failed(verifier, reason))
            left = [each for each in batch if each not in self.answers]
            yield from (Verdict(each, "unknown", tr("its verifier failed")) for each in left)

    def _reuse(self, verifier: Verifier, citation: Citation) -> bool:
        earlier = self._earlier(citation)
        if (
            self._refresh
            or not earlier
            or earlier.identity != self._judge(verifier, citation)
            or earlier.checked_at < self._stale_before.get(earlier.status, "~")
        ):
            return False
        detail = tr(
            "{detail} (checked {day})", detail=earlier.reason, day=earlier.checked_at[:10]
        ).strip()
        self.answers[citation] = Verdict(citation, earlier.status, detail, earlier.own)
        self._reused.add(citation)
        return True

    def report(self, citation: Citation) -> Verdict:
        reason = self._skipped.get(citation) or tr("no installed verifier can check this")
        verdict = self.answers.get(citation) or Verdict(citation, "skipped", reason)
        earlier = self._earlier(citation)
        if verdict.status in _FRESH_DAYS or not earlier or earlier.status not in _FRESH_DAYS:
            return verdict
        detail = tr(
            "{detail}; was {status} on {day}",
            detail=verdict.detail,
            status=verdict_name(earlier.status),
            day=earlier.checked_at[:10],
        )
        return Verdict(citation, verdict.status, detail, verdict.own)

    def keep(self) -> None:
        """Not knowing erases nothing. A location that a record no longer has loses its verdict."""
        learnt: dict[str, list[Verdict]] = defaultdict(list)
        for citation, verdict in self.answers.items():
            if citation not in self._reused:
                learnt[citation.experience.id].append(verdict)
        withdrawn: dict[str, set[str]] = defaultdict(set)
        for citation in self._withdrawn:
            withdrawn[citation.experience.id].add(citation.evidence.location)
            learnt.setdefault(citation.experience.id, [])
        if not learnt:
            return
        store, checked_at = self._ctx.archive._verdicts, now()
        with self._ctx.archive.locked():
            for record in (record for record in self._records if record.id in learnt):
                locations = {item.location for item in record.evidence} - withdrawn[record.id]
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
                            verdict.status,
                            wording(verdict.detail, "en"),
                            verdict.own,
                            checked_at,
                            self._judges[verdict.citation],
                            {code: wording(verdict.detail, code) for code in LANGUAGES[1:]},
                        )
                store.write(record.id, kept)
