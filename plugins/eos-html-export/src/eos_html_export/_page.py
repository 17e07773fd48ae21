"""`export html`: gather what the template needs from the public view."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from eos_core import (
    TYPES,
    Context,
    ExperienceView,
    NextStep,
    Notice,
    UsageError,
    View,
    in_language,
    phrases,
    web_url,
)
from eos_documents import (
    bare_address,
    career,
    explain_empty,
    home_page,
    known_for,
    legend,
    one_page,
    position,
    records_of,
    scores_for,
)
from eos_html_export._cards import EVERYTHING, arrange, fitting_depth
from eos_html_export._charts import Career
from eos_html_export._messages import tr
from eos_html_export._options import Options
from eos_html_export._pieces import claim_words, evidence_list, piece_list
from eos_html_export._templates import render


def export(view: View, options: Options, ctx: Context) -> bytes:
    values: dict[str, Any] = {
        "profile": view.profile,
        "lang": "zh-Hans" if options.language == "zh" else "en",
        "tr": tr,
        "phrases": phrases,
        "claim_words": claim_words,
        "bare_address": bare_address,
    }
    if not options.one_page:
        return _portfolio(view, options, values, ctx).encode()
    if options.template or options.all:
        raise UsageError(tr("One page has no room for everything, and takes no template."))
    with_page = {**values, "page": one_page(view, options, ctx)}
    with in_language(options.language):
        return render("one-page", with_page).encode()


def _portfolio(view: View, options: Options, values: dict[str, Any], ctx: Context) -> str:
    records, scores = records_of(view, options.language), scores_for(view, options, ctx)
    entries = career(records, scores)
    cards = arrange(entries, scores)
    by_id = {card.record.id: card for card in cards}
    depth = EVERYTHING if options.all else fitting_depth(cards)
    proofs = Counter(claim.proof for record in records for claim in record.claims)
    last_saved = max((summary.updated_at or "" for summary in view.summaries()), default="")
    with in_language(options.language):
        opening = known_for(entries, {id: card.chosen for id, card in by_id.items()})
        values |= {
            "experiences": records,
            "home_page": web_url(view.profile.url),
            "known_for": [(by_id[record.id], line) for record, line in opening],
            "cards": cards,
            "depth": depth,
            "career": Career(cards, last_saved),
            "types": [name for name in TYPES if any(record.type == name for record in records)],
            "proofs": {level: proofs[level] for level in ("verified", "linked", "self-reported")},
            "checking": legend(records),
            "narrowed": _narrowed(view),
            "position": position,
            "link_of": home_page,
            "piece_list": piece_list,
            "evidence_list": evidence_list,
        }
        page = render("portfolio", values, options.template)
    if depth != EVERYTHING and options.template is None:
        step = NextStep(tr("List everything"), ("--all",), again=True)
        text = tr("To keep the page small, it counts the tail of long lists.")
        ctx.notify(Notice(text, "info", steps=(step,)))
    _advise(view, records, ctx)
    return page


def _narrowed(view: View) -> str:
    """The filters of the export itself, so that a part is not taken for the whole."""
    filters = view.filters
    period = (
        ""
        if not (filters.since or filters.until)
        else f"{filters.since or '…'} – {filters.until or '…'}"
    )
    types = (phrases.type_name(name) or tr("Other") for name in filters.type)
    return phrases.listed([*types, *filters.tech, *filters.tag, period])


def _advise(view: View, records: Sequence[ExperienceView], ctx: Context) -> None:
    """Say what would make the page worth sending."""
    if not records:
        explain_empty(view, ctx)
        return
    if not view.profile.name:
        step = NextStep(tr("Give your name"), ("config", "set", "profile.name", "NAME"))
        ctx.notify(Notice(tr("The page has no name on it."), "info", steps=(step,)))
    evidence = [item for record in records for item in record.evidence]
    if evidence and not any(item.checked_at for item in evidence):
        step = NextStep(tr("Check it"), ("verify",))
        ctx.notify(Notice(tr("None of the evidence has been checked yet."), "info", steps=(step,)))
