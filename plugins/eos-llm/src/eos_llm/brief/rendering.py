"""A brief as lines for a terminal, and as Markdown."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote as escape_url

from eos_core import HAN, phrases
from eos_core.terminal import style
from eos_llm._messages import tr
from eos_llm.brief.results import Brief, Link, Quote, Sentence
from eos_llm.providers.budget import clip

_LINKS_SHOWN = 3
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~$&]|^[#+=-]|(?<=\d)[.)](?= |$)|(?<=\w):(?=//)|(?<=www)\.")


def text_lines(brief: Brief) -> Iterator[Sequence[str]]:
    """The parts of each line, for `say`."""
    yield (style(_flat(brief.question), "bold"),)
    if opening := _opening(brief):
        yield from ((), (opening,))
    for number, finding in enumerate(brief.statements, 1):
        yield from _quote_lines(f"{number}. ", finding.sources[0], partial=finding.partial)
    if brief.closest:
        yield from ((), (style(tr("The best matches of a search"), "bold"),))
        for quote in brief.closest:
            yield from _quote_lines("- ", quote)
    if brief.draft:
        yield from ((), (style(_draft_title(), "bold"),), (f"  {_paragraph(brief)}",), ())
        yield (style("  " + tr("Check the words in brackets, which the findings lack."), "dim"),)
        for sentence in brief.draft:
            parts = (style(f"[{t}]", "yellow") if new else t for t, new in _runs(sentence))
            yield ("  - ", *parts)
            yield from ((style(f"    {line}", "dim"),) for line in _rests_on(sentence, brief))
    for title, items in _sections(brief):
        yield from ((), (style(title, "bold"),))
        yield from ((f"  - {item}",) for item in items)
    if closing := _closing(brief):
        yield from ((), *((style(_flat(line), "dim"),) for line in closing))


def markdown_lines(brief: Brief) -> Iterator[str]:
    yield f"# {_escaped(_flat(brief.question))}"
    if opening := _opening(brief):
        yield from ("", _escaped(opening))
    for number, finding in enumerate(brief.statements, 1):
        yield from _markdown_quote(f"{number}. ", finding.sources[0], partial=finding.partial)
    if brief.closest:
        yield from ("", "## " + tr("The best matches of a search"))
        for quote in brief.closest:
            yield from _markdown_quote("- ", quote)
    if brief.draft:
        yield from ("", f"## {_draft_title()}", "", _escaped(_paragraph(brief)), "")
        yield from (tr("Check the words in brackets, which the findings lack."), "")
        for sentence in brief.draft:
            runs = ((_escaped(text), new) for text, new in _runs(sentence))
            yield "- " + "".join(rf"\[**{text}**\]" if new else text for text, new in runs)
            yield from (f"  - {_escaped(line)}" for line in _rests_on(sentence, brief))
    for title, items in _sections(brief):
        yield from ("", f"## {title}", "", *(f"- {_escaped(item)}" for item in items))
    if closing := _closing(brief):
        yield from ("", "---", "", _escaped(_flat(" ".join(closing))))


def _opening(brief: Brief) -> str:
    words = _quoted(brief.looked_for)
    if brief.statements:
        missing = _quoted(brief.missing)
        return tr("The best match does not mention {words}.", words=missing) if missing else ""
    if brief.closest:
        return tr("The model chose nothing as an answer.")
    if words:
        return tr("Nothing was found. Looked for {words}.", words=words)
    return tr("There are no findings to show.")


def _draft_title() -> str:
    return tr("Draft (the model's proposal, not findings)")


def _paragraph(brief: Brief) -> str:
    paragraph = ""
    for sentence in brief.draft:
        text = sentence.text
        if text.rstrip("\"'”’)）")[-1:] not in ".!?。！？…":
            text += "。" if re.search(f"[{HAN}]", text) else "."
        paragraph += text if text[-1] in "。！？" else f"{text} "
    return paragraph.rstrip()


def _runs(sentence: Sentence) -> Iterator[tuple[str, bool]]:
    """Its text in stretches, each with whether the findings lack it."""
    at = 0
    for start, end in sentence.added:
        yield sentence.text[at:start], False
        yield sentence.text[start:end], True
        at = end
    yield sentence.text[at:], False


def _rests_on(sentence: Sentence, brief: Brief) -> list[str]:
    return [f"({n}) “{_flat(brief.statements[n - 1].text)}”" for n in sentence.findings]


def _sections(brief: Brief) -> Iterator[tuple[str, list[str]]]:
    if n := len(brief.withheld):
        reasons = Counter(withheld.reason for withheld in brief.withheld)
        title = tr.plural(
            "Left out of the draft: {n} sentence", "Left out of the draft: {n} sentences", n
        )
        yield title, [f"{why} (×{times})" if times > 1 else why for why, times in reasons.items()]
    if brief.gaps:
        yield tr("Gaps (the model's suggestions, not findings)"), brief.gaps
    if brief.next_actions:
        yield tr("Next actions (the model's suggestions, not findings)"), brief.next_actions


def _closing(brief: Brief) -> list[str]:
    if not brief.report:
        return brief.notes
    requests = brief.report.requests
    used = sum(request.input_tokens + request.output_tokens for request in requests)
    facts = [brief.report.model, tr.plural("{n} request", "{n} requests", len(requests))]
    if used:
        seconds = round(sum(request.seconds for request in requests))
        facts += [tr.plural("{n} token", "{n} tokens", used), tr("{n} s", n=seconds)]
    return [*brief.notes, tr("Run {id}: {facts}.", id=brief.run_id, facts=phrases.listed(facts))]


def _quote_lines(marker: str, quote: Quote, *, partial: bool = False) -> Iterator[Sequence[str]]:
    indent = " " * len(marker)
    yield ()
    yield f"{marker}“{_flat(quote.text)}”  ", style(f"[{_proof(quote, partial)}]", quote.proof)
    yield from ((indent + line,) for line in _explanation(quote))
    if origin := _origin(quote):
        yield (style(indent + origin, "dim"),)
    for link in quote.evidence[:_LINKS_SHOWN]:
        yield f"{indent}  {_flat(link.location)}", style(_about(link, quote), "dim")
    if rest := _rest(quote):
        yield (style(f"{indent}  {rest}", "dim"),)


def _markdown_quote(marker: str, quote: Quote, *, partial: bool = False) -> Iterator[str]:
    indent = " " * len(marker)
    yield from ("", f"{marker}“{_escaped(_flat(quote.text))}” *({_proof(quote, partial)})*")
    for line in filter(None, (*_explanation(quote), _origin(quote))):
        yield from ("", indent + _escaped(line))
    for link in quote.evidence[:_LINKS_SHOWN]:
        target = f"<{escape_url(link.url, safe=':/?#@!$&+,;=%()')}>" if link.url else ""
        about = _escaped(_flat(_about(link, quote)))
        yield f"{indent}- {target or _escaped(_flat(link.location))} {about}".rstrip()
    if rest := _rest(quote):
        yield f"{indent}- {rest}"


def _proof(quote: Quote, partial: bool) -> str:
    return phrases.listed([phrases.proof_name(quote.proof), tr("partial match") if partial else ""])


def _explanation(quote: Quote) -> Iterator[str]:
    if quote.about:
        yield tr("About “{work}”", work=_flat(quote.about))
    if quote.detail:
        yield _flat(quote.detail)


def _origin(quote: Quote) -> str:
    title = "" if quote.field == "title" else quote.title
    return _flat(" · ".join(filter(None, (title, quote.organization, quote.date, quote.backing))))


def _about(link: Link, quote: Quote) -> str:
    broken = " " + tr("(broken)") if link.verdict == "broken" else ""
    described = link.description.strip() not in ("", quote.text.strip())
    return broken + (f"  {clip(_flat(link.description), 30)}" if described else "")


def _rest(quote: Quote) -> str:
    more = len(quote.evidence) - _LINKS_SHOWN
    return tr("and {n:,} more", n=more) if more > 0 else ""


def _quoted(words: Iterable[str]) -> str:
    return phrases.listed(f"“{_flat(word)}”" for word in words)


def _flat(text: str) -> str:
    return " ".join(text.split())


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)
