"""`export stories`: a STAR card for each experience. What is missing is asked, never supplied."""

import re
from collections.abc import Iterator, Sequence

from eos_core import ClaimView, Context, EvidenceView, ExperienceView, View
from eos_core.technologies import aliases
from eos_markdown_export._choosing import best_first, leading
from eos_markdown_export._emptiness import explain_empty
from eos_markdown_export._markup import bullets, document, prose, text
from eos_markdown_export._options import StoriesOptions
from eos_markdown_export._writer import Writer

# As much as someone can tell in two minutes.
_LEADING, _TO_BRING = 5, 5
_NAMING_A_SKILL = 20
_CAPTION_BYTES = 100  # In bytes, since a Chinese character says as much as three letters.


def export(view: View, options: StoriesOptions, ctx: Context) -> bytes:
    writer = Writer(options.lang, options.all)
    stories = _matching(view, options.query, ctx)
    blocks = [f"# {writer.words('stories')}", text(view.profile.name)]
    for record, relevant in stories:
        blocks += _card(record, relevant, writer, options.all, "reflections" in view.include)
    if any(record.claims for record, _ in stories):
        blocks.append(writer.legend())
    if not stories:
        blocks.append(writer.words("nothing"))
        if options.query.strip() and view.summaries():
            ctx.notify(f"Nothing to export: no experience matches {options.query!r}.")
        else:
            explain_empty(view, ctx)
    return document(blocks)


def _matching(view: View, query: str, ctx: Context) -> list[tuple[ExperienceView, set[str]]]:
    """The records to tell of, each with the ids of the claims that bear on what was asked."""
    records = {record.id: record for record in view}
    best: dict[str, str | None] = dict.fromkeys(records)
    if query.strip() and records:
        found = view.search(query, len(records))
        best = {hit.id: hit.claim for hit in found.hits if hit.id in records}
        if found.corrected:
            ctx.notify(f"Showing the stories for {found.corrected!r}.")
            query = found.corrected
    skills = [name for tech in view.filters.tech for name in (tech, *aliases(tech))]
    stories = []
    for id, hit in best.items():
        record = records[id]
        # Any claim may answer a question, but naming a skill doesn't make a small change a story.
        relevant = _naming(record.claims, query.replace('"', " ").split())
        relevant |= _naming(leading(record.contribution, _NAMING_A_SKILL), skills)
        stories.append((record, relevant | {hit} if hit else relevant))
    return stories


def _naming(claims: Sequence[ClaimView], words: Sequence[str]) -> set[str]:
    """A Latin word counts only whole, so `auth` is not in `authored`. Chinese has no such edges."""
    if not words:
        return set()
    either = "|".join(
        rf"(?<![a-z]){re.escape(word)}s?(?![a-z])" if word.isascii() else re.escape(word)
        for word in words
    )
    return {claim.id for claim in claims if re.search(either, claim.text, re.IGNORECASE)}


def _card(
    record: ExperienceView, relevant: set[str], writer: Writer, everything: bool, reflect: bool
) -> Iterator[str]:
    told: list[ClaimView] = []

    def tell(*fields: Sequence[ClaimView]) -> str:
        shown: list[ClaimView] = []
        for claims in fields:
            ranked = sorted(claims, key=lambda claim: claim.id not in relevant)
            shown += ranked if everything else leading(ranked, _LEADING)
        told.extend(shown)
        return writer.claims(shown, [claim for claims in fields for claim in claims])

    parts = {
        "situation": prose(f"{record.description}\n\n{record.context}"),
        "task": tell(record.challenge),
        "action": tell(record.solution, record.contribution),
        "result": tell(record.result),
    }
    if reflect:
        parts["reflection"] = prose(record.reflection)
    parts["bring"] = _to_bring(record, told, writer)
    yield f"## {text(record.title)}"
    yield writer.about(record)
    yield writer.technology(record)
    for part, content in parts.items():
        yield f"### {writer.words(part)}"
        yield content
        if not content or (part == "situation" and _only_a_caption(record)):
            yield "> " + writer.labelled("ask", writer.words(f"ask.{part}"))


def _only_a_caption(record: ExperienceView) -> bool:
    """An import gives a city or a tagline, which is not yet a situation that anyone could tell."""
    imported = [claim.created_by.startswith("import:") for claim in record.claims]
    return bool(imported) and all(imported) and len(record.context.encode()) < _CAPTION_BYTES


def _to_bring(record: ExperienceView, told: Sequence[ClaimView], writer: Writer) -> str:
    """The best item behind each claim of the story, then what stands for the whole record."""
    general, _ = writer.general_evidence(record)
    firsts = [best_first(claim.evidence, claim.text)[0] for claim in told if claim.evidence]
    items: dict[str, EvidenceView] = {
        item.id: item
        for item in (*best_first(firsts)[:_TO_BRING], *general[:_TO_BRING])
        if item.verdict != "broken"
    }
    lines = []
    for item in items.values():
        line, description = writer.item(item), text(item.description)
        lines.append(line if description in line else f"{line} — {description}")
    return bullets([*lines, *writer.words.counts(record.hidden, "count.private")])
