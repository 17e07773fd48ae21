"""A brief as lines for a terminal, and as Markdown."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from urllib.parse import quote as escape_url

from eos_core.terminal import count, style
from eos_llm._brief.budget import clip
from eos_llm._brief.relevance import Question
from eos_llm._brief.results import Brief, Link, Quote, Statement

_LINKS_SHOWN = 5
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~$&]|^[#+=-]|(?<=\d)[.)](?= |$)|(?<=\w):(?=//)|(?<=www)\.")


def text_lines(brief: Brief) -> Iterator[Sequence[str]]:
    """The parts of each line, for `say`."""
    yield (style(_flat(brief.question), "bold"),)
    if opening := _opening(brief):
        yield from ((), (opening,))
    for number, statement in enumerate(brief.statements, 1):
        yield ()
        yield f"{number}. {_said(statement)}  ", style(f"[{statement.proof}]", statement.proof)
        for source in statement.sources:
            yield from _source_lines(source, brief, repeat=not statement.quoted)
    if brief.closest:
        yield from ((), (style("The closest claims, quoted", "bold"),))
        for source in brief.closest:
            yield from _source_lines(source, brief, repeat=True)
    for title, items in _sections(brief):
        yield from ((), (style(title, "bold"),))
        yield from ((f"  - {item}",) for item in items)
    yield ()
    yield from ((style(_flat(line), "dim"),) for line in _closing(brief))


def markdown_lines(brief: Brief) -> Iterator[str]:
    yield f"# {_escaped(brief.question)}"
    if opening := _opening(brief):
        yield from ("", opening)
    for number, statement in enumerate(brief.statements, 1):
        marker = f"{number}. "
        yield from ("", f"{marker}{_escaped(_said(statement))} *({statement.proof})*")
        for source in statement.sources:
            lines = _markdown_source(source, brief, repeat=not statement.quoted)
            yield from ((" " * len(marker) + line).rstrip() for line in lines)
    if brief.closest:
        yield from ("", "## The closest claims, quoted")
        for source in brief.closest:
            yield from _markdown_source(source, brief, repeat=True)
    for title, items in _sections(brief):
        yield from ("", f"## {title}", "", *(f"- {_escaped(item)}" for item in items))
    yield from ("", "---", "", _escaped(" ".join(_closing(brief))))


def _opening(brief: Brief) -> str:
    if brief.pause:
        return "The run is paused, and has no findings yet."
    if brief.statements:
        return ""
    if brief.closest:
        return "The model found nothing in the archive that answers this."
    return "The archive has nothing on this."


def _sections(brief: Brief) -> Iterator[tuple[str, list[str]]]:
    if brief.withheld:
        reasons = Counter(withheld.reason for withheld in brief.withheld)
        lines = [f"{count(n, 'statement')}: {reason}" for reason, n in reasons.items()]
        yield f"Withheld: {count(len(brief.withheld), 'statement')}", lines
    if brief.gaps:
        yield "Gaps (the model's suggestions, not findings)", brief.gaps
    if brief.next_actions:
        yield "Next actions (the model's suggestions, not findings)", brief.next_actions


def _closing(brief: Brief) -> list[str]:
    if not brief.report:
        return brief.notes
    requests = brief.report.requests
    used = sum(request.input_tokens + request.output_tokens for request in requests)
    facts = [brief.report.model, count(len(requests), "request")]
    if used:
        seconds = sum(request.seconds for request in requests)
        facts += [count(used, "token"), f"{seconds:.0f} s"]
    return [*brief.notes, f"Run {brief.run_id}: {', '.join(facts)}."]


def _said(statement: Statement) -> str:
    return f"“{_flat(statement.text)}”" if statement.quoted else statement.text


def _origin(source: Quote) -> str:
    proof = (
        "self-reported: no evidence backs it" if source.proof == "self-reported" else source.proof
    )
    return f"{_flat(source.title)} ({source.field}, {proof})"


def _source_lines(source: Quote, brief: Brief, *, repeat: bool) -> Iterator[Sequence[str]]:
    if repeat:
        yield (f"   “{_flat(source.text)}”",)
    yield (style(f"   from {_origin(source)}", "dim"),)
    for link in _leading_links(source, brief):
        yield f"     {_flat(link.location)}", style(_about(link, source), "dim")
    if rest := _rest(source):
        yield (style(f"     {rest}", "dim"),)


def _markdown_source(source: Quote, brief: Brief, *, repeat: bool) -> Iterator[str]:
    if repeat:
        yield from ("", f"> {_escaped(source.text)}")
    yield from ("", f"From {_escaped(_origin(source))}")
    for link in _leading_links(source, brief):
        target = f"<{escape_url(link.url, safe=':/?#@!$&+,;=%()')}>" if link.url else ""
        yield f"- {target or _escaped(link.location)} {_escaped(_about(link, source))}".rstrip()
    if rest := _rest(source):
        yield f"- {rest}"


def _leading_links(source: Quote, brief: Brief) -> list[Link]:
    """A claim may gather dozens of commits, so those that bear on the question come first."""
    scores = Question(brief.question).scores([link.description for link in source.evidence])
    best = sorted(zip(scores, source.evidence, strict=True), key=lambda pair: -pair[0])
    return [link for _, link in best[:_LINKS_SHOWN]]


def _about(link: Link, source: Quote) -> str:
    verdict = {"ok": " (checked)", "broken": " (broken)"}.get(link.verdict or "", "")
    described = link.description.strip() not in ("", source.text.strip())
    return verdict + (f"  {clip(_flat(link.description), 30)}" if described else "")


def _rest(source: Quote) -> str:
    parts = []
    if (more := len(source.evidence) - _LINKS_SHOWN) > 0:
        parts.append(f"{more:,} more")
    if source.private_evidence:
        parts.append(f"{count(source.private_evidence, 'private item')} of evidence")
    return " and ".join(parts)


def _flat(text: str) -> str:
    return " ".join(text.split())


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _flat(text))
