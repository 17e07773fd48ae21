"""`export markdown`: a profile to paste into a README, or its table by year."""

from collections.abc import Iterator, Sequence

from eos_core import CLAIM_FIELDS, ClaimView, Context, ExperienceView, View
from eos_markdown_export._choosing import best_first, leading
from eos_markdown_export._emptiness import explain_empty
from eos_markdown_export._markup import document, facts, prose, text
from eos_markdown_export._options import ProfileOptions
from eos_markdown_export._writer import Writer, position

_LEADING = 8


def export(view: View, options: ProfileOptions, ctx: Context) -> bytes:
    writer, records, profile = Writer(options.lang, options.all), list(view), view.profile
    title = text(profile.name) or writer.words("timeline" if options.timeline else "profile")
    blocks = [f"# {title}", text(profile.headline), writer.contact(profile)]
    if not records:
        explain_empty(view, ctx)
        blocks.append(writer.words("nothing"))
    elif options.timeline:
        blocks.append(_timeline(records, writer))
    else:
        for record in records:
            blocks += _experience(record, writer, options.all)
    if any(record.claims for record in records):
        blocks.append(writer.legend())
    return document(blocks)


def _experience(record: ExperienceView, writer: Writer, everything: bool) -> Iterator[str]:
    yield f"## {text(record.title)}"
    yield writer.about(record)
    yield prose(record.description)
    yield writer.passage("situation", record.context)
    for field in CLAIM_FIELDS:
        claims = getattr(record, field)
        shown = claims if everything else leading(claims, _LEADING)
        studies = field == "contribution" and record.type == "education"
        yield writer.section("highlights" if studies else field, writer.claims(shown, claims))
    yield writer.passage("reflection", record.reflection)
    yield writer.technology(record)
    yield writer.labelled("evidence", writer.evidence(*writer.general_evidence(record)))


def _timeline(records: Sequence[ExperienceView], writer: Writer) -> str:
    """A row for each year in which an experience has dated work, or else for its first year."""
    words = writer.words
    by_year: dict[str, list[tuple[str, str, str]]] = {}
    for record in records:
        status = words(f"status.{record.status}")
        name = text(facts(record.title, *position(record), status))
        for year, claims in _years(record).items():
            cells = (name, writer.period(record), _highlight(claims, writer))
            by_year.setdefault(year, []).append(cells)
    rows = [tuple(map(words, ("year", "profile", "period", "leading"))), ("---",) * 4]
    for year in sorted(by_year, reverse=True):
        rows += [(year or words("undated"), *cells) for cells in by_year[year]]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _years(record: ExperienceView) -> dict[str, list[ClaimView]]:
    claims = [*record.result, *record.contribution]
    years: dict[str, list[ClaimView]] = {}
    for claim in claims:
        if claim.date and not claim.routine:
            years.setdefault(claim.date[:4], []).append(claim)
    return years or {(record.period.start or record.period.end or "")[:4]: claims}


def _highlight(claims: Sequence[ClaimView], writer: Writer) -> str:
    if not claims:
        return ""
    claim = leading(claims, 1)[0]
    links = [writer.item(item) for item in best_first(claim.evidence, claim.text)[:1]]
    return f"{text(claim.text)} — {facts(writer.proof(claim), *links)}"
