"""The lines that all three formats share: a person, an experience, a claim with its proof."""

from collections import Counter
from collections.abc import Mapping, Sequence

from eos_core import ClaimView, EvidenceView, ExperienceView, Profile, format_period, web_url
from eos_markdown_export._choosing import best_first
from eos_markdown_export._markup import bullets, facts, link, prose, text
from eos_markdown_export._words import Words

_LINKS = 3


class Writer:
    """Each method returns Markdown, which is empty when there is nothing to say."""

    def __init__(self, lang: str, everything: bool) -> None:
        self.words = Words(lang)
        self._links = None if everything else _LINKS

    def contact(self, profile: Profile) -> str:
        url = web_url(profile.url)
        home = link(url.split("://", 1)[1].rstrip("/"), url) if url else text(profile.url)
        return facts(text(profile.email), home)

    def period(self, record: ExperienceView) -> str:
        period = record.period
        if not (period.start or period.end):
            return ""
        return format_period(period.start, period.end, period.ongoing, self.words("present"))

    def about(self, record: ExperienceView, *, dated: bool = True) -> str:
        return text(
            facts(
                *position(record),
                self.period(record) if dated else "",
                self.words(f"type.{record.type}"),
                self.words(f"status.{record.status}"),
            )
        )

    def labelled(self, label: str, content: str) -> str:
        # The colon stays outside: after full-width punctuation, `**` would not close.
        return content and f"**{self.words(label)}**{self.words('colon')}{content}"

    def section(self, label: str, content: str) -> str:
        return content and f"**{self.words(label)}**\n\n{content}"

    def passage(self, label: str, value: str) -> str:
        """Prose, which shares the line of its label if it has only one."""
        content = prose(value)
        return self.section(label, content) if "\n" in content else self.labelled(label, content)

    def technology(self, record: ExperienceView) -> str:
        return self.labelled("technology", text(self.words("comma").join(record.technology)))

    def claims(self, shown: Sequence[ClaimView], among: Sequence[ClaimView] = ()) -> str:
        """A list of the shown claims, which ends by counting the others."""
        ids = {claim.id for claim in shown}
        rest = [claim for claim in among if claim.id not in ids]
        more = self.words("more", n=len(rest)) if rest else ""
        if routine := sum(claim.routine for claim in rest):
            more = self.words("aside", more, self.words("of them routine", n=routine))
        return bullets([*map(self.claim, shown), more])

    def claim(self, claim: ClaimView) -> str:
        evidence = self.evidence(best_first(claim.evidence, claim.text), claim.hidden)
        return f"{text(claim.text)} — {facts(self.proof(claim), (claim.date or '')[:7], evidence)}"

    def proof(self, claim: ClaimView) -> str:
        return f"*{self.words(claim.proof)}*"

    def evidence(self, items: Sequence[EvidenceView], hidden: Mapping[str, int]) -> str:
        """A few short links, and a count of the rest in which no flaw gets lost."""
        shown = items[: self._links]
        rest = items[len(shown) :]
        comma = self.words("comma")
        more = comma.join(self.words.counts(Counter(item.kind for item in rest), "count.more"))
        flaws = Counter(flaw for item in rest if (flaw := _flaw(item)))
        if flaws:
            remarks = (self.words(f"n {flaw}", n=number) for flaw, number in flaws.items())
            more = self.words("aside", more, comma.join(remarks))
        parts = [*map(self.item, shown), more, *self.words.counts(hidden, "count.private")]
        return comma.join(filter(None, parts))

    def item(self, item: EvidenceView) -> str:
        titled = item.kind in ("doc", "url", "image", "other") and item.description.strip()
        label = item.description if titled and len(item.description) <= 48 else item.label
        shown = link(label, item.url) if item.url else text(label)
        flaw = _flaw(item)
        return self.words("aside", shown, self.words(flaw)) if flaw else shown

    def general_evidence(self, record: ExperienceView) -> tuple[list[EvidenceView], Counter[str]]:
        """What stands behind the record as a whole: the items shown, and those hidden by kind."""
        hidden = Counter(record.hidden)
        for claim in record.claims:
            hidden.subtract(claim.hidden)
        return best_first(record.general_evidence), +hidden

    def legend(self) -> str:
        return f"---\n\n{self.words('legend')}"


def position(record: ExperienceView) -> list[str]:
    """The role and the organization, unless the title says them: `Engineer at Example Ltd`."""
    return [fact.strip() for fact in (record.role, record.organization) if fact not in record.title]


def _flaw(item: EvidenceView) -> str | None:
    if item.verdict == "broken":
        return "broken"
    return "not own" if item.own is False else None
