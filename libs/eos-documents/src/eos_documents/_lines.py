"""The short lines that every format prints in the same words, as plain text."""

import re
from collections.abc import Iterator, Sequence

from eos_core import ClaimView, ExperienceView, Highlights, phrases
from eos_documents._messages import tr

_CODE = re.compile(r"(?<!`)(``?)(?![`\s])([^`\n]{1,200})(?<!\s)\1(?!`)")


def code_spans(text: str) -> Iterator[tuple[str, bool]]:
    """The parts of a claim, each with whether its author put it in backticks."""
    done = 0
    for span in _CODE.finditer(text) if "`" in text else ():
        if span.start() > done:
            yield text[done : span.start()], False
        yield span[2], True
        done = span.end()
    if done < len(text):
        yield text[done:], False


def position(record: ExperienceView) -> list[str]:
    """The role and the organization, unless the title says them: `Engineer at Example Ltd`."""
    return [fact.strip() for fact in (record.role, record.organization) if fact not in record.title]


def home_page(record: ExperienceView) -> str | None:
    """The one address at which a reader can best check a record."""
    links = [item for item in record.general_evidence if item.url and not item.flawed]
    links.sort(key=lambda item: item.kind != "repo")
    return next((item.url for item in links if item.kind != "commit"), None)


def bare_address(url: str) -> str:
    """An address as it is printed: `github.com/example/ledger`."""
    return url.split("://", 1)[-1].removeprefix("www.").rstrip("/")


def released(claim: ClaimView) -> str:
    return tr("released in {release}", release=claim.release.name) if claim.release else ""


def theme_names(chosen: Highlights, limit: int) -> list[str]:
    return [theme.name for theme in (*chosen.themes, *chosen.more_themes)[:limit]]


def legend(records: Sequence[ExperienceView]) -> str:
    """Who did the checking, when, and as whom."""
    checks = (item.checked_at or "" for record in records for item in record.evidence)
    sentences = [tr("The author’s own copy of ExperienceOS did the checking, not a third party.")]
    if last := max(checks, default="")[:10]:
        sentences.append(tr("Last checked on {date}.", date=last))
    titles: dict[str, list[str]] = {}
    for record in records:
        if record.checked_as:
            titles.setdefault(phrases.listed(record.checked_as), []).append(record.title)
    sentences += [
        tr(
            "The commits of {title} were checked as those of {authors}.",
            title=phrases.listed(each),
            authors=authors,
        )
        for authors, each in titles.items()
    ]
    return "".join(each if each.endswith("。") else f"{each} " for each in sentences).strip()
