"""The lines that all three formats share: a person, an experience, a theme, a piece of work."""

from collections.abc import Callable, Iterable, Sequence

from eos_core import (
    ClaimView,
    EvidenceView,
    ExperienceView,
    Piece,
    Profile,
    Theme,
    phrases,
    web_url,
)
from eos_documents import bare_address, legend, position, released
from eos_markdown_export._markup import bullets, claim_words, facts, link, prose, text
from eos_markdown_export._messages import tr

_MOST_SPELLED_OUT = 2
_FIELDS = {
    "challenge": tr.mark("Challenge"),
    "solution": tr.mark("Solution"),
    "result": tr.mark("Result"),
}


def labelled(label: str, content: str) -> str:
    # The colon stays outside: after full-width punctuation, `**` would not close.
    return content and tr("**{label}**: {content}", label=label, content=content)


def passage(label: str, value: str) -> str:
    """Prose, which shares the line of its label if it has only one."""
    content = prose(value)
    return f"**{label}**\n\n{content}" if "\n" in content else labelled(label, content)


def contact(profile: Profile) -> str:
    url = web_url(profile.url)
    return facts(text(profile.email), link(bare_address(url), url) if url else text(profile.url))


def about(record: ExperienceView, *, dated: bool = True) -> str:
    return text(
        facts(
            *position(record),
            phrases.period(record.period) if dated else "",
            phrases.role(record.facts) or phrases.type_name(record.type),
            tr("confidential work") if record.shared else "",
            tr("unconfirmed draft") if record.status == "draft" else "",
        )
    )


def item_link(item: EvidenceView) -> str:
    titled = item.kind in ("doc", "url", "image", "other") and item.description.strip()
    label = item.description if titled and len(item.description) <= 48 else item.label
    shown = link(label, item.url) if item.url else text(label)
    if item.verdict == "broken":
        return tr("{link} (broken)", link=shown)
    return tr("{link} (someone else’s)", link=shown) if item.flawed else shown


def needs_count(piece: Piece) -> bool:
    """Under a line that counts everything, `1 commit` beside that commit's link says nothing."""
    return len(piece.claim.evidence) != 1 or not piece.claim.evidence[0].url


def theme_line(theme: Theme) -> str:
    """`**Plugins** · 2018–2026 · 312 commits, checked`."""
    name = text(theme.name) or tr("Other work")
    return facts(f"**{name}**", phrases.years(theme.months), phrases.backing(theme.claims))


def footer(records: Sequence[ExperienceView]) -> str:
    if not any(claim.evidence or claim.hidden for record in records for claim in record.claims):
        return ""
    levels = tr(
        "*Checked* evidence was found, and is no one else’s work. A claim is *verified* when it is "
        "in the words of such evidence, *linked* when it only has evidence, and *self-reported* "
        "when it shows none."
    )
    return f"---\n\n{levels}\n{text(legend(records))}"


class Writer:
    """Writes pieces of work. With `everything` each has all its links, and otherwise its best."""

    def __init__(self, everything: bool, shown: Iterable[Piece] = ()) -> None:
        """If several of the `shown` pieces are co-authored, a mark and one note say so."""
        self._links = None if everything else 1
        joint = sum(phrases.sole_text(p.claim) != phrases.claim_text(p.claim) for p in shown)
        self._marks = joint > _MOST_SPELLED_OUT

    def words(self, claim: ClaimView) -> str:
        whole = phrases.claim_text(claim)
        if self._marks and (sole := phrases.sole_text(claim)) != whole:
            return claim_words(sole) + " †"
        return claim_words(whole)

    def note(self) -> str:
        return tr("† Co-authored, wholly or in part.") if self._marks else ""

    def claim(self, claim: ClaimView, *, counted: bool = True) -> str:
        """`counted` is off where the heading above has counted the evidence already."""
        links = [e for e in claim.evidence[: self._links] if e.url or self._links is None]
        count = counted or claim.broken or claim.not_own or claim.hidden
        return facts(
            self.words(claim),
            "" if claim.routine else (claim.date or "")[:7],
            text(released(claim)),
            phrases.backing([claim]) if count else "",
            phrases.listed(map(item_link, links)),
        )

    def piece(self, piece: Piece, *, counted: bool = True, reason: str = "") -> str:
        """With its story as a list under it."""
        head = self.claim(piece.claim, counted=counted)
        if piece.claim.field in _FIELDS:
            head = labelled(tr(_FIELDS[piece.claim.field]), head)
        order = sorted(piece.story, key=lambda claim: ["", *_FIELDS].index(_field(claim)))
        story = [
            labelled(tr(_FIELDS[c.field]), self.claim(c)) if _field(c) else self.claim(c)
            for c in order
        ]
        quote = reason and "> " + claim_words(reason)
        return "\n".join(filter(None, (head, quote, bullets(story))))

    def pieces(
        self, pieces: Sequence[Piece], *, counted: Callable[[Piece], bool] = lambda _: True
    ) -> str:
        return bullets(self.piece(piece, counted=counted(piece)) for piece in pieces)


def _field(claim: ClaimView) -> str:
    return claim.field if claim.field in _FIELDS else ""
