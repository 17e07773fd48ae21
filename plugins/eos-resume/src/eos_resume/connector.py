"""The `resume` connector: a file in, drafts and notices out."""

import os
from collections.abc import Iterator
from pathlib import Path

from eos_core import (
    Context,
    Draft,
    Experience,
    NextStep,
    Notice,
    Period,
    Source,
    build_experience,
    claim_id,
)
from eos_resume._messages import tr
from eos_resume.drafts.experiences import entry_of, experience_of
from eos_resume.drafts.keys import keys_for
from eos_resume.options import ImportOptions
from eos_resume.reading import read_resume
from eos_resume.resume import Entry, Resume

_PROFILE_MESSAGES: dict[tuple[str, ...], str] = {
    ("name",): tr.mark("The resume gives the name “{name}”."),
    ("headline",): tr.mark("The resume gives the headline “{headline}”."),
    ("name", "headline"): tr.mark(
        "The resume gives the name “{name}” and the headline “{headline}”."
    ),
}


def import_resume(source: str, options: ImportOptions, ctx: Context) -> Iterator[Draft | Notice]:
    path = Path(os.path.expanduser(source))
    resume = read_resume(path)
    origin = Source(origin=resume.origin, ref=path.name)
    model = None
    if options.ai and resume.text:
        answer = ctx.run("extract", {"text": resume.text})
        model = answer["model"]
        experiences = [
            _from_model(build_experience(item), origin) for item in answer["experiences"]
        ]
        entries = [entry_of(experience) for experience in experiences]
        sent = tr(
            "The text of {file} was sent to {model}. Check its drafts.", file=path.name, model=model
        )
        yield Notice(sent, "info")
        yield from (Notice(f"{path.name}: {reason}") for reason in answer["withheld"])
    else:
        entries = resume.entries
        experiences = [experience_of(entry, origin) for entry in entries]
        if options.ai:
            yield Notice(
                tr("{file} is in fields already, so no model was asked.", file=path.name), "info"
            )
        yield from _left_out(resume, path.name)
    yield from _drafts(entries, experiences, model, ctx)
    yield from _profile(resume, ctx)
    if not experiences and not (resume.origin == "linkedin" and resume.name):
        steps: tuple[NextStep, ...] = ()
        text = tr("{file}: no experience was found.", file=path.name)
        if resume.text and not options.ai:
            text = tr(
                "{file}: no experience was found. If it is a resume, check its headings.",
                file=path.name,
            )
            steps = (NextStep(tr("To have a model read it"), ("--ai",), again=True),)
        yield Notice(text, "error", steps=steps)


def _drafts(
    entries: list[Entry], experiences: list[Experience], model: str | None, ctx: Context
) -> Iterator[Draft | Notice]:
    summaries = ctx.archive.summaries()
    ids = {summary.id for summary in summaries}
    records = {key: summary.id for summary in summaries for key in summary.import_keys}
    for entry, experience, keys in zip(
        entries, experiences, keys_for(entries, records), strict=True
    ):
        if known := next((records[key] for key in keys if key in records), None):
            _keep_known_end(entry, experience.period, ctx.archive.get(known).period)
        elif entry.exported_from in ids:
            yield Notice(
                tr("“{title}” was exported from this archive, which has it.", title=entry.title),
                "info",
            )
            continue
        yield Draft(keys=keys, experience=experience, whole=True, model=model)


def _from_model(experience: Experience, source: Source) -> Experience:
    experience.source, experience.visibility = source, "public"
    for _, claim in experience.claims():
        claim.id = claim_id(source.origin, claim.text)
    return experience


def _keep_known_end(entry: Entry, offered: Period, stored: Period) -> None:
    """A file with no end for a job may be outdated, so it takes back no end and no "Present"."""
    if entry.is_ongoing_by_default and stored.end:
        offered.end, offered.ongoing = stored.end, False
    offered.ongoing |= _has_blank_end(entry) and stored.ongoing


def _has_blank_end(entry: Entry) -> bool:
    when = entry.when
    return bool(when.start) and not (when.end or when.ongoing or entry.exported_from)


def _left_out(resume: Resume, name: str) -> Iterator[Notice]:
    if titles := ", ".join(f"“{one.title}”" for one in resume.entries if _has_blank_end(one)):
        yield Notice(
            tr("{file} gives no end for {titles}, so it stays blank.", file=name, titles=titles),
            "info",
            steps=(NextStep(tr("If one still goes on"), ("set", "ID", "end", "present")),),
        )
    for sentence in resume.unread:
        yield Notice(f"{name}: {sentence}")
    if resume.skipped:
        titles = ", ".join(dict.fromkeys(resume.skipped))
        yield Notice(
            tr(
                "{file}: not imported, as they are not experiences: {titles}.",
                file=name,
                titles=titles,
            ),
            "info",
        )


def _profile(resume: Resume, ctx: Context) -> Iterator[Notice]:
    found = {"name": resume.name, "headline": resume.headline}
    offered = {key: text for key, text in found.items() if text and not getattr(ctx.profile, key)}
    if offered:
        message = _PROFILE_MESSAGES[tuple(offered)]
        settings = {f"profile.{key}": text for key, text in offered.items()}
        yield Notice(tr(message, **offered), "info", settings)
