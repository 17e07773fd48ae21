"""`export stories`: cards to prepare for an interview. What is missing is asked, never supplied."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence

from eos_core import ClaimView, Context, ExperienceView, Piece, View, in_language, phrases
from eos_core.technologies import aliases
from eos_documents import Scores, explain_empty, records_of, released, scores_for
from eos_markdown_export._cards import Card, choose_cards
from eos_markdown_export._markup import bullets, claim_words, document, facts, prose, text
from eos_markdown_export._messages import tr
from eos_markdown_export._options import StoriesOptions
from eos_markdown_export._reminders import short_claim_id
from eos_markdown_export._writer import Writer, about, footer, item_link, labelled, passage
from eos_questions import Question, missing_from, question_for
from eos_text import Topic, topics, topics_file, topics_in

# A resume's place is kept as the last line of the description, and is no situation.
_PLACE = re.compile(r"^(?:Location: |地点：).*\Z", re.MULTILINE)

_FOUND, _TO_BRING = 20, 4


def export(view: View, options: StoriesOptions, ctx: Context) -> bytes:
    records, query = records_of(view, options.language), options.query.strip()
    asked = [topic for topic in topics(topics_file(ctx)) if topic.interview]
    scores = _found(view, query, ctx) if query else scores_for(view, options, ctx)
    scores = scores if query or scores else _naming_the_skills(records, view.filters.tech)
    cards = choose_cards(records, scores, asked, only_scored=bool(query), everything=options.all)
    if query and records and not cards:
        ctx.notify(tr("Nothing to export: no work matches {query!r}.", query=query))
    elif not cards:
        explain_empty(view, ctx)
    ids = ctx.archive.short_ids({card.record.id for card in cards}) if cards else {}
    with in_language(options.language):
        blocks = ["# " + tr("Interview stories"), text(view.profile.name), _index(cards, asked)]
        writer, introduced = Writer(options.all), set()
        for number, card in enumerate(cards, 1):
            blocks.append(f"## {number}. {claim_words(card.title)}")
            blocks += _card(card, writer, ids[card.record.id], card.record.id not in introduced)
            introduced.add(card.record.id)
        told = list({card.record.id: card.record for card in cards}.values())
        return document([*blocks, footer(told) if cards else tr("There is nothing to show yet.")])


def _found(view: View, query: str, ctx: Context) -> Scores:
    """The work that answers a query, scored by its place."""
    found: list[tuple[str, str | None]]
    if ctx.has_action("retrieve"):
        answer = ctx.run("retrieve", {"question": query, "limit": _FOUND}, view=view)
        found = [(each["experience"], each["claim"]) for each in answer["findings"]]
    else:
        found = [(hit.id, hit.claim) for hit in view.search(query, _FOUND).hits]
    scores: dict[str, dict[str, float]] = {}
    for place, (record, claim) in enumerate(found, 1):
        scores.setdefault(record, {}).update({claim: 1 / place} if claim else {})
    return scores


def _naming_the_skills(records: Sequence[ExperienceView], skills: Sequence[str]) -> Scores:
    """With `--tech`, the claims that name it lead. `Go` is not in `algorithm`."""
    names = "|".join(re.escape(name) for skill in skills for name in (skill, *aliases(skill)))
    naming = re.compile(rf"(?<![a-z])(?:{names})(?![a-z])", re.IGNORECASE)
    return {r.id: {c.id: 1 for c in r.claims if naming.search(c.text)} for r in records if names}


def _index(cards: Sequence[Card], asked: Sequence[Topic]) -> str:
    numbers: dict[str, list[int]] = {topic.label: [] for topic in asked}
    for number, card in enumerate(cards, 1):
        for topic in topics_in(card.words, asked):
            numbers[topic.label].append(number)
    if len(cards) < 2:
        return ""
    lines = [
        labelled(text(label), tr("; ").join(_mention(cards[n - 1], n) for n in found[:3]))
        for label, found in numbers.items()
    ]
    lacking = text(phrases.listed(label for label, found in numbers.items() if not found))
    return "\n\n".join(filter(None, (bullets(lines), labelled(tr("No story yet"), lacking))))


def _mention(card: Card, number: int) -> str:
    return tr("{title} (card {number})", title=claim_words(card.title), number=number)


def _card(card: Card, writer: Writer, id: str, introduce: bool) -> Iterator[str]:
    """`introduce` is off once an earlier card has said what the project is."""
    record, piece = card.record, card.piece
    claims = {
        field: [c for c in card.claims if c.field == field and not (piece and c is piece.claim)]
        for field in ("challenge", "solution", "contribution", "result")
    }
    if piece:
        claim = piece.claim
        when = phrases.years(claim.months) if len(claim.months) > 1 else (claim.date or "")[:7]
        yield text(facts(record.title, claim.theme, when, released(claim)))
    else:
        yield about(record)
    if introduce:
        yield passage(tr("Situation"), f"{_PLACE.sub('', record.description)}\n\n{record.context}")
    yield _part(tr("Challenge"), claims["challenge"], writer)
    yield _part(tr("Action"), claims["solution"] + claims["contribution"], writer)
    for explained in (claim for claim in card.claims if claim.detail):
        yield labelled(tr("In your words at the time"), claim_words(explained.detail))
    yield _part(tr("Result"), claims["result"], writer)
    if introduce:
        yield labelled(tr("Reflection"), prose(record.reflection))
    yield _to_bring(card)
    if questions := _missing(card, claims):
        yield "**{}**".format(tr("To answer"))
        yield bullets(_ask(question, card, id) for question in questions)


def _part(label: str, claims: Sequence[ClaimView], writer: Writer) -> str:
    if len(claims) > 1:
        return f"**{label}**\n\n{bullets(map(writer.claim, claims))}"
    return labelled(label, "".join(map(writer.claim, claims)))


def _to_bring(card: Card) -> str:
    """A piece's own evidence. On a whole record's card, each claim has its link already."""
    items = card.piece.claim.evidence if card.piece else card.record.general_evidence
    working = [item for item in items if not item.flawed][:_TO_BRING]
    count = phrases.backing([card.piece.claim]) if card.piece else ""
    return labelled(tr("Evidence to bring"), facts(count, phrases.listed(map(item_link, working))))


def _missing(card: Card, claims: Mapping[str, Sequence[ClaimView]]) -> list[Question]:
    if card.piece:
        return missing_from(card.piece)
    if not card.claims:
        return [question_for("result"), question_for("challenge"), question_for("solution")]
    questions = missing_from(Piece(card.claims[0], card.claims[1:]))
    return [q for q in questions if not (q.field == "solution" and claims["contribution"])]


def _ask(question: Question, card: Card, id: str) -> str:
    """With the command that answers it. A shared record's id would give its source away."""
    words = ["eos", "add-item", id, question.field]
    about = ["--about", short_claim_id(card.piece.claim, card.record)] if card.piece else []
    if card.record.shared or not all(re.fullmatch(r"[\w-]+", word) for word in about):
        return question.text
    return f'{question.text} `{shlex.join(words)} "…" {shlex.join(about)}'.rstrip() + "`"
