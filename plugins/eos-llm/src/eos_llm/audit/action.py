"""The `audit` action. It needs no model, and nothing leaves the machine."""

import re
from dataclasses import replace

from eos_core import Context, UsageError
from eos_core.technologies import aliases, canonical, mentioned
from eos_llm._messages import tr
from eos_llm.audit.models import Audit, AuditInput, Finding
from eos_llm.audit.sources import Source, Sources
from eos_llm.audit.titles import claims_nothing
from eos_llm.checks import Comparison, compare, same_words
from eos_llm.checks.matching import Index, Match
from eos_llm.checks.numbers import figures
from eos_llm.checks.roles import tells_of_action
from eos_llm.checks.sentences import Sentence, sentences

_LINK = re.compile(r"[(（<]?(?:https?://|www\.)[!-~]+[）]?")
_LABEL = re.compile(r"[^:：,]{1,30}[:：]\s*")
_LIST_BREAK = re.compile(r"\s*(?:[,，、;；|·]|\s/\s|\band\b)\s*")
_FAMILIAR = re.compile(r"^(?:熟悉|了解|掌握|熟练使用|使用)\s*(?=\w)")


def audit(request: AuditInput, ctx: Context) -> Audit:
    """Judge each sentence of a text against the view that the caller gave."""
    written = sentences(request.text.replace("\r\n", "\n").replace("\r", "\n"))
    if not written:
        raise UsageError(tr("There is no text to audit."))
    texts = [sentence.text for sentence in written]
    sources = Sources(ctx)
    index = Index([*texts, *(item.text for each in written for item in _items(each))], sources)
    result = Audit(findings=[], skipped=[])
    copied: dict[int, Source] = {}
    for at, sentence in enumerate(written):
        ctx.progress(tr("Checking sentences"), at, len(written))
        if at not in copied:
            copied |= _copy_at(at, texts, index)
        if at in copied:
            result.findings.append(_supported(sentence, copied[at]))
            continue
        for item in _items(sentence):
            if copy := _copy_at(0, [_without_links(item.text)], index):
                result.findings.append(_supported(item, copy[0]))
            elif claims_nothing(item):
                result.skipped.append(item.text)
            else:
                result.findings.append(_judge(item, index, sources))
    return result


def _copy_at(at: int, texts: list[str], index: Index[Source]) -> dict[int, Source]:
    """The sentences from `at` on that are one whole claim, which may itself have several."""
    for source in index.candidates(texts[at]):
        shown = [sentence.text for sentence in sentences(source.text)] if source.is_whole else []
        copy = " ".join(texts[at : at + len(shown)])
        spellings = aliases(source.text) if source.field == "technology" else ()
        if shown and any(
            same_words(copy, each) for each in (source.text, " ".join(shown), *spellings)
        ):
            return dict.fromkeys(range(at, at + len(shown)), source)
    return {}


def _supported(sentence: Sentence, source: Source) -> Finding:
    return Finding(
        line=sentence.line, text=sentence.text, verdict="supported", sources=[source.basis()]
    )


def _judge(sentence: Sentence, index: Index[Source], sources: Sources) -> Finding:
    text = _without_links(sentence.text)
    readings = [
        (match, _compare(text, match, sources))
        for match in index.matches(text)
        # That a record is titled "Billing migration" doesn't say who migrated.
        if not (match.origins[0].field in ("heading", "technology") and tells_of_action(text))
    ]
    # A difference from a claim that the sentence only resembles is no conflict, and no match.
    faithful = [each for each in readings if not each[1].overstates]
    found = faithful or [each for each in readings if _conflicts(*each)]
    if not found:
        return Finding(line=sentence.line, text=sentence.text, verdict="not_found")
    match, comparison = found[0]
    return Finding(
        line=sentence.line,
        text=sentence.text,
        verdict="reworded" if faithful else "overstated",
        reason=" ".join(comparison.reasons()),
        added=list(dict.fromkeys(span.text for span in comparison.added)),
        dropped=list(dict.fromkeys(span.text for span in comparison.dropped)),
        sources=[source.basis() for source in match.origins],
    )


def _conflicts(match: Match[Source], comparison: Comparison) -> bool:
    if match.origins[0].field == "heading":
        # A heading knows the title and the dates, and nothing of "six years of experience".
        is_date = (figure.months for span in comparison.numbers for figure in figures(span.text))
        return match.is_sure and all(is_date)
    return match.is_sure


def _compare(text: str, match: Match[Source], sources: Sources) -> Comparison:
    context = "\n".join(map(sources.context, match.origins))
    comparison = compare(text, [source.text for source in match.origins], context=context)
    if match.origins[0].field == "heading":
        # A job's line has capitals throughout, may name its town, and needn't repeat every fact.
        dates = [each.span for each in figures(text) if each.span not in comparison.numbers]
        added = tuple(span for span in comparison.added if span not in dates)
        return replace(comparison, names=(), added=added, dropped=())
    return comparison


def _without_links(text: str) -> str:
    """A link points to proof. The words and numbers in its address are no claim."""
    return " ".join(_LINK.sub(" ", text).split())


def _items(sentence: Sentence) -> list[Sentence]:
    """A list of skills as its separate items, since each may rest on another record."""
    label = _LABEL.match(sentence.text)
    listed = _LIST_BREAK.split(sentence.text[label.end() if label else 0 :].rstrip(".。"))
    items = [_FAMILIAR.sub("", item) for item in listed if item]
    if label and len(items) == 1 and len(mentioned(items[0])) > 2:
        items = items[0].split()
    known = sum(canonical(item) is not None for item in items)
    if known and 2 * known >= len(items) and all(len(item.split()) <= 3 for item in items):
        return [replace(sentence, text=item, kind="item") for item in items]
    return [sentence]
