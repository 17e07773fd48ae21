"""`export html`: gather what the template needs from the public view."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from eos_core import (
    TYPES,
    Context,
    EvidenceView,
    ExperienceView,
    Notice,
    View,
    format_period,
    web_url,
)
from eos_html_export._cards import EVERYTHING, arrange, fitting_depth
from eos_html_export._charts import Career
from eos_html_export._options import Options
from eos_html_export._templates import render
from eos_html_export._words import Words


def export(view: View, options: Options, ctx: Context) -> bytes:
    records, words = list(view), Words(options.lang)
    cards = arrange(records)
    depth = EVERYTHING if options.all else fitting_depth(cards)
    proofs = Counter(claim.proof for record in records for claim in record.claims)
    checks = (item.checked_at or "" for record in records for item in record.evidence)
    last_check = max(checks, default="")[:10]
    values = {
        "profile": view.profile,
        "experiences": records,
        "lang": "zh-Hans" if options.lang == "zh" else "en",
        "words": words,
        "home_page": web_url(view.profile.url),
        "cards": cards,
        "depth": depth,
        "career": Career(cards, max((s.updated_at or "" for s in view.summaries()), default="")),
        "last_check": last_check,
        "types": [name for name in TYPES if any(record.type == name for record in records)],
        "proofs": {level: proofs[level] for level in ("verified", "linked", "self-reported")},
        "period_of": partial(_period, words),
        "check_of": _check,
    }
    page = render(values, options.template)
    if depth != EVERYTHING and options.template is None:
        text = "To keep the page small, it counts the tail of long lists. --all lists everything."
        ctx.notify(Notice(text, "info"))
    _advise(view, records, bool(last_check), ctx)
    return page.encode()


def _period(words: Words, record: ExperienceView) -> str:
    start, end = record.period.start, record.period.end
    return format_period(start, end, record.period.ongoing and bool(start), words("present"))


def _check(item: EvidenceView) -> str:
    """The outcome of the last check, as the page names it."""
    if item.verdict == "ok":
        return {True: "own", False: "other", None: "found"}[item.own]
    return item.verdict if item.verdict in ("broken", "unknown") else "none"


def _advise(view: View, records: Sequence[ExperienceView], checked: bool, ctx: Context) -> None:
    """Say what would make the page worth sending."""
    if not records:
        advice = "" if view.left_out() else " Widen the filters, or run `eos import FOLDER`."
        ctx.notify(f"The page is empty: no confirmed, public experience was selected.{advice}")
        return
    if not view.profile.name:
        ctx.notify(Notice('The page has no name on it: eos config set profile.name "NAME"', "info"))
    if not checked and any(record.evidence for record in records):
        ctx.notify(Notice("None of the evidence has been checked yet: run `eos verify`.", "info"))
