"""`add`, `log`, `set`, `add-item` and `link`: the user's own words."""

import os
from collections.abc import Callable, Iterable
from typing import Annotated

import typer

from eos_core import edits, terminal
from eos_core._archive.differences import field_word
from eos_core._base.errors import UsageError
from eos_core._base.events import NextStep, Notice
from eos_core._base.locations import commit_sha, is_checkable, web_url
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._base.vocabulary import CLAIM_FIELDS, LABEL_FIELDS, TYPES, choose
from eos_core._cases.parents import set_parent
from eos_core._cases.running_log import log_claim
from eos_core._context import Context
from eos_core._model.experience import Experience
from eos_core._model.hiding import hidden_claims
from eos_core.cli._common.arguments import IdArgument, named, short_id
from eos_core.terminal import JsonOption, note, say

Text = Annotated[str | None, typer.Option(metavar="TEXT")]
Claims = Annotated[list[str] | None, typer.Option(metavar="TEXT", help="A claim. Repeatable.")]
Locations = Annotated[
    list[str] | None, typer.Option(metavar="LOCATION", help="A URL, a file or git:SHA. Repeatable.")
]

About = Annotated[
    str | None, typer.Option(metavar="CLAIM", help="The piece of work whose story this belongs to.")
]

_QUESTIONS = {
    "title": tr.mark("Title"),
    "type": tr.mark("Type ({types})"),
    "organization": tr.mark("Organization"),
    "role": tr.mark("Your role"),
    "start": tr.mark("Start, such as 2024-03"),
    "end": tr.mark("End, or 'present'"),
    "technology": tr.mark("Technologies, with commas between them"),
    "description": tr.mark("What was it?"),
}
_CLAIM_QUESTIONS = {
    "contribution": tr.mark("What did you do? (one thing a line; Enter to go on)"),
    "result": tr.mark("What came of it? (one thing a line; Enter to go on)"),
}


def _anchored(location: str) -> str:
    """A file is named from where the user stands now, which a later `verify` won't know."""
    if os.path.exists(location) or not (web_url(location) or commit_sha(location)):
        path = os.path.expanduser(location)
        return os.path.abspath(path) if location and os.path.exists(path) else location
    return location


def add(
    ctx: Context,
    title: Text = None,
    type_: Annotated[
        str | None, typer.Option("--type", metavar="TYPE", help=", ".join(TYPES))
    ] = None,
    organization: Text = None,
    role: Text = None,
    start: Annotated[str | None, typer.Option(metavar="DATE")] = None,
    end: Annotated[str | None, typer.Option(metavar="DATE", help="A date, or 'present'.")] = None,
    ongoing: Annotated[bool, typer.Option("--ongoing", help="The work goes on.")] = False,
    context: Text = None,
    description: Text = None,
    tech: Annotated[
        list[str] | None, typer.Option("--tech", "--technology", metavar="NAME")
    ] = None,
    tag: Annotated[list[str] | None, typer.Option("--tag", metavar="TAG")] = None,
    contribution: Claims = None,
    challenge: Claims = None,
    solution: Claims = None,
    result: Claims = None,
    reflection: Text = None,
    evidence: Locations = None,
    status: Annotated[str, typer.Option("--status", metavar="STATUS")] = "active",
    visibility: Annotated[str, typer.Option(metavar="public|private")] = "public",
    as_json: JsonOption = False,
) -> None:
    """Add an experience. Without --title, it asks for the main fields."""
    fields = {
        "title": title,
        "type": type_,
        "organization": organization,
        "role": role,
        "start": start,
        "end": end or ("present" if ongoing else None),
        "context": context,
        "description": description,
        "technology": ",".join(tech) if tech else None,
        "tags": ",".join(tag) if tag else None,
        "reflection": reflection,
        "status": status,
        "visibility": visibility,
    }
    experience = Experience(title="Untitled")
    for key, value in fields.items():
        if value is not None:
            edits.set_field(experience, key, value)
    for field, texts in zip(CLAIM_FIELDS, (contribution, challenge, solution, result), strict=True):
        for text in texts or ():
            edits.add_claim(experience, field, text)
    for location in evidence or ():
        edits.link(experience, _anchored(location))
    if title is None:
        _interview(experience, [key for key in _QUESTIONS if fields[key] is None])
    ctx.archive.add(experience)
    if as_json:
        terminal.print_json(experience.to_json())
    else:
        say(tr("Added {record}", record=named(ctx, experience.id, experience.title)))


def _interview(experience: Experience, keys: list[str]) -> None:
    if not terminal.interactive():
        raise UsageError(tr("There is no terminal to ask on."), tr("Give at least --title."))
    note(tr("Only the title is needed. Press Enter to skip the rest."))
    for key in keys:
        while (
            answer := terminal.ask(tr(_QUESTIONS[key], types=", ".join(TYPES)))
        ) or key == "title":
            try:
                edits.set_field(experience.model_copy(deep=True), key, answer)
            except UsageError as error:
                note(f"{error.message} {error.hint or ''}")
            else:
                edits.set_field(experience, key, answer)
                break
    for field, question in _CLAIM_QUESTIONS.items():
        while answer := terminal.ask(tr(question)):
            edits.add_claim(experience, field, answer)


def log(
    ctx: Context,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="What you did.")],
    to: Annotated[
        str | None, typer.Option(metavar="ID", help="The record; else the year's log.")
    ] = None,
    evidence: Locations = None,
    field: Annotated[
        str | None, typer.Option("--field", metavar="FIELD", help=", ".join(CLAIM_FIELDS))
    ] = None,
    date: Annotated[str | None, typer.Option("--date", metavar="DATE", help="Else today.")] = None,
    about: About = None,
    visibility: Annotated[
        str | None,
        typer.Option(metavar="public|private", help="Of this claim; else that of its record."),
    ] = None,
) -> None:
    """Write down one thing that you did, or with --about what came of a piece of work.

    A new running log is private.
    """
    experience, claim = log_claim(
        ctx,
        text,
        to=to,
        evidence=[_anchored(location) for location in evidence or ()],
        field=field,
        date=date,
        about=about,
        visibility=visibility,
    )
    record = named(ctx, experience.id, experience.title)
    if experience.visibility == "private" or claim.id in hidden_claims(experience, pending=False):
        say(tr("Logged to {record} (private)", record=record))
    else:
        say(tr("Logged to {record}", record=record))
    _warn_of_uncheckable(ctx, evidence or ())
    if experience.status == "draft":
        step = NextStep(tr("To accept it"), ("confirm", short_id(ctx, experience.id)))
        ctx.notify(Notice(tr("That record is a draft."), "info", steps=(step,)))


def _warn_of_uncheckable(ctx: Context, locations: Iterable[str]) -> None:
    for location in locations:
        if not is_checkable(_anchored(location)):
            said = tr(
                "No one could check {text!r}, so it raises no proof.", text=one_line(location, 60)
            )
            ctx.notify(said)


def update(ctx: Context, reference: str, summary: str, edit: Callable[[Experience], object]) -> str:
    """Make an edit, and return the record's name for the line that reports it."""
    experience = ctx.archive.update(reference, edit, summary)
    return named(ctx, experience.id, experience.title)


def set_(
    ctx: Context,
    reference: IdArgument,
    key: Annotated[
        str, typer.Argument(metavar="KEY", help="Such as title, role, start, tags or parent.")
    ],
    value: Annotated[str, typer.Argument(metavar="VALUE", help="Empty text clears the field.")],
) -> None:
    if key.lower() == "parent":
        experience = set_parent(ctx, reference, value)
        record = named(ctx, experience.id, experience.title)
    else:
        record = update(ctx, reference, f"set {key}", lambda e: edits.set_field(e, key, value))
    say(tr("Set {key} of {record}", key=field_word(key), record=record))


def add_item(
    ctx: Context,
    reference: IdArgument,
    field: Annotated[
        str, typer.Argument(metavar="FIELD", help=", ".join(CLAIM_FIELDS + LABEL_FIELDS))
    ],
    items: Annotated[list[str], typer.Argument(metavar="ITEM")],
    date: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help="The claims' date.")
    ] = None,
    about: About = None,
) -> None:
    field = {"tech": "technology", "tag": "tags"}.get(field, field)
    field = choose(field, (*CLAIM_FIELDS, *LABEL_FIELDS, "evidence"), tr("list field"))
    if about is not None and field in LABEL_FIELDS:
        raise UsageError(tr("Only a claim or evidence can be about a piece of work."))

    def edit(experience: Experience) -> None:
        for item in items:
            if field in CLAIM_FIELDS:
                edits.add_claim(experience, field, item, date=date, about=about)
            elif field in LABEL_FIELDS:
                edits.add_labels(experience, field, [item])
            else:
                edits.link(experience, _anchored(item), claim=about)

    record = update(ctx, reference, f"add-item {field}", edit)
    say(
        tr.plural(
            "Added {n} item to {field} of {record}",
            "Added {n} items to {field} of {record}",
            len(items),
            field=field_word(field),
            record=record,
        )
    )


def link(
    ctx: Context,
    reference: IdArgument,
    location: Annotated[str, typer.Argument(metavar="LOCATION", help="A URL, a file or git:SHA.")],
    claim: Annotated[
        str | None, typer.Option("--claim", metavar="CLAIM", help="The claim that it supports.")
    ] = None,
    kind: Annotated[
        str | None, typer.Option("--kind", metavar="KIND", help="Else told from the location.")
    ] = None,
    description: Text = None,
    private: Annotated[
        bool | None, typer.Option("--private/--public", help="Keep it out of exports, or not.")
    ] = None,
) -> None:
    """Attach evidence to a claim or a record. Linking a location again changes its details."""

    def edit(experience: Experience) -> None:
        edits.link(
            experience,
            _anchored(location),
            claim=claim,
            kind=kind,
            description=description,
            private=private,
        )

    record = update(ctx, reference, "link", edit)
    say(
        tr("Linked to {record}", record=record)
        if claim is None
        else tr("Linked to a claim of {record}", record=record)
    )
    _warn_of_uncheckable(ctx, [] if location.startswith("ev_") else [location])
    if claim is None and private is None:
        note(tr("Evidence on the whole record raises no claim's proof. For that, add --claim."))


add_app = terminal.app(add)
log_app = terminal.app(log)
set_app = terminal.app(set_)
add_item_app = terminal.app(add_item)
link_app = terminal.app(link)
