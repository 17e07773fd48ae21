"""Choose the stories to tell: a card for each notable piece of work, or for a small record."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from eos_core import ClaimView, ExperienceView, Piece, highlights, phrases
from eos_documents import HONOURS, Scores, career, share_out
from eos_text import Topic, topics_in

_FEW_CLAIMS = 5
_CARDS = 12
"""About as many stories as someone can have ready, before those that cover a further topic."""
_NOTABLE = 150
"""How far down a record's ranking a piece may stand and still be told for its topic."""


@dataclass(frozen=True)
class Card:
    record: ExperienceView
    claims: tuple[ClaimView, ...]
    piece: Piece | None
    """None where the card tells of the record as a whole."""

    @property
    def title(self) -> str:
        return phrases.claim_text(self.piece.claim) if self.piece else self.record.title

    @property
    def words(self) -> str:
        """What decides its topics. A detail wanders too far for that."""
        return "\n".join(claim.text for claim in self.claims)


def choose_cards(
    records: Sequence[ExperienceView],
    scores: Scores,
    topics: Sequence[Topic],
    *,
    only_scored: bool,
    everything: bool,
) -> list[Card]:
    records = [r for entry in career(records, scores) for r in entry if r.type not in HONOURS]
    if only_scored:
        records = [record for record in records if record.id in scores]
    sizes = [len(record.claims) * _is_large(record) for record in records]
    cards: list[Card] = []
    spare: list[Card] = []
    for record, budget in zip(records, share_out(_CARDS, sizes, 2), strict=True):
        prefer = scores.get(record.id, {})
        limit = None if everything or only_scored else len(record.claims)
        ranked = highlights(record, pieces=limit, prefer=prefer).chosen
        if not _is_large(record):
            claims = tuple(claim for piece in ranked for claim in (piece.claim, *piece.story))
            if record.type != "education" or only_scored or _tells_a_story(claims):
                cards.append(Card(record, claims, None))
            continue
        own = list(_cards_of(record, ranked))
        if only_scored and prefer:
            own = [card for card in own if _score(card, prefer)]
        pinned = sum(any(claim.pinned for claim in card.claims) for card in own)
        room = len(own) if everything else max(budget, pinned)
        cards += own[:room]
        spare += own[room:_NOTABLE]
    if not only_scored:
        cards += _for_further_topics(cards, spare, topics)
    return sorted(cards, key=lambda card: -_score(card, scores.get(card.record.id, {})))


def _is_large(record: ExperienceView) -> bool:
    return sum(not claim.routine for claim in record.claims) > _FEW_CLAIMS


def _tells_a_story(claims: Sequence[ClaimView]) -> bool:
    """A resume's lines under a degree are grades and courses."""
    return any(c.created_by != "import:resume" or c.pinned for c in claims)


def _score(card: Card, scores: Mapping[str, float]) -> float:
    return max((scores.get(claim.id, 0) for claim in card.claims), default=0)


def _cards_of(record: ExperienceView, ranked: Sequence[Piece]) -> Iterator[Card]:
    """Challenges, solutions and results that are about no piece are the record's own story."""
    loose = [piece for piece in ranked if piece.claim.field != "contribution"]
    if loose:
        yield Card(record, tuple(c for piece in loose for c in (piece.claim, *piece.story)), None)
    for piece in ranked:
        if piece.claim.field == "contribution":
            yield Card(record, (piece.claim, *piece.story), piece)


def _for_further_topics(
    cards: Sequence[Card], spare: Sequence[Card], topics: Sequence[Topic]
) -> Iterator[Card]:
    """The weightiest story for each topic of which the chosen ones say nothing."""
    covered = {topic.name for card in cards for topic in topics_in(card.words, topics)}
    for card in sorted(spare, key=lambda card: -card.claims[0].weight):
        if shown := {topic.name for topic in topics_in(card.words, topics)} - covered:
            covered |= shown
            yield card
