"""The links that wait, and the user's yes or no to one."""

from pydantic import BaseModel, Field

from eos_core import (
    Context,
    Experience,
    NextStep,
    NotFoundError,
    UsageError,
    View,
    edits,
    phrases,
    verify,
    write_atomically,
)
from eos_insights._messages import tr
from eos_insights.links.matching import Match, bullets_of, find_matches

_REFUSED = "refused-links.txt"


class Link(BaseModel):
    id: str
    experience: str
    title: str
    claim: str
    text: str = Field(description="The self-reported claim.")
    source: str = Field(description="The record that has the checked work.")
    source_title: str
    source_claim: str
    source_text: str
    date: str | None
    backing: str = Field(description="What would be linked, such as `2 commits`.")
    words: list[str] = Field(description="The stems that the two share.")


class Links(BaseModel):
    links: list[Link]


class LinkChoice(BaseModel):
    link: str = Field(description="The id of a suggested link.")
    accept: bool


class LinkOutcome(BaseModel):
    message: str


def _refused(ctx: Context) -> list[str]:
    file = ctx.folders.state / _REFUSED
    return file.read_text("ascii", "replace").split() if file.exists() else []


def open_links(view: View, ctx: Context) -> list[Match]:
    """Only the owner gets any. The work behind a selected record may lie outside the filters."""
    if view.public:
        return []
    every = view.unfiltered()
    checked = [s.id for s in every.summaries() if s.verified and s.status != "archived"]
    unbacked = [s.id for s in view.summaries() if s.self_reported and s.status != "archived"]
    records = list(filter(bullets_of, map(every.get, unbacked))) if checked else []
    if not records:
        return []
    refused = set(_refused(ctx))
    matches = find_matches(records, [every.get(id) for id in checked])
    return [match for match in matches if match.id not in refused]


def describe(match: Match) -> Link:
    return Link(
        id=match.id,
        experience=match.record.id,
        title=match.record.title,
        claim=match.bullet.id,
        text=match.bullet.text,
        source=match.source.id,
        source_title=match.source.title,
        source_claim=match.piece.id,
        source_text=match.piece.text,
        date=match.piece.date,
        backing=phrases.counted({"commit": len(match.commits)}),
        words=list(match.words),
    )


def suggest(_: None, ctx: Context) -> Links:
    return Links(links=[describe(match) for match in open_links(ctx.view, ctx)])


def decide(choice: LinkChoice, ctx: Context) -> LinkOutcome:
    if ctx.view.public:
        raise UsageError(tr("Deciding on a link needs the owner's view of the archive."))
    match = next((each for each in open_links(ctx.view, ctx) if each.id == choice.link), None)
    if match is None:
        raise NotFoundError(
            tr("No link called {id!r} is suggested.", id=choice.link),
            steps=[NextStep(tr("To see those that are"), ("suggest-links",))],
        )
    return LinkOutcome(message=apply(match, ctx, accept=choice.accept))


def apply(match: Match, ctx: Context, *, accept: bool) -> str:
    """Returns what to tell the user."""
    if not accept:
        with ctx.archive.locked():
            lines = "".join(f"{id}\n" for id in (*_refused(ctx), match.id))
            ctx.folders.state.mkdir(parents=True, exist_ok=True)
            write_atomically(ctx.folders.state / _REFUSED, lines.encode())
        return tr("It will not be suggested again.")
    source = match.source
    hidden = source.visibility != "public" or source.status != "active" or match.piece.private

    def link(record: Experience) -> None:
        known = {item.id for item in record.evidence}
        for commit in match.commits:
            # The subject stays behind, where rewording or hiding its own claim still governs it.
            item = edits.link(record, commit.location, claim=match.bullet.id, kind="commit")
            if item.id not in known:
                item.date, item.private = commit.date, hidden or commit.private

    ctx.archive.update(match.record.id, link, "link")
    verify(ctx, [match.record.id], offline=True, unchecked_only=True)
    if hidden:
        return tr("Linked. The commits are not public, so readers see only their number.")
    return tr("Linked.")
