"""The `resume` connector: a file in, drafts and notices out."""

import os
from collections.abc import Iterator
from pathlib import Path

from eos_core import Context, Draft, Experience, Notice, Source, build_experience, claim_id
from eos_resume._drafts import entry_of, experience_of
from eos_resume._files import read_resume
from eos_resume._keys import keys_for
from eos_resume._options import ImportOptions
from eos_resume._resume import Entry, Resume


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
        yield Notice(f"The text of {path.name} was sent to {model}. Check its drafts.", "info")
        yield from (Notice(f"{path.name}: {reason}") for reason in answer["withheld"])
    else:
        entries = resume.entries
        experiences = [experience_of(entry, origin) for entry in entries]
        if options.ai:
            yield Notice(f"{path.name} is in fields already, so no model was asked.", "info")
        yield from _left_out(resume, path.name)
    yield from _drafts(entries, experiences, model, ctx)
    yield from _profile(resume, ctx)
    if not experiences and not (resume.origin == "linkedin" and resume.name):
        hint = " If it is a resume, check its headings, or try --ai." if not options.ai else ""
        yield Notice(f"{path.name}: no experience was found.{hint if resume.text else ''}", "error")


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
            record = ctx.archive.get(known)
            _keep_other_source(experience, record)
            # A blank end says nothing, so it doesn't take back a "Present" from another file.
            experience.period.ongoing |= _has_blank_end(entry) and record.period.ongoing
        elif entry.exported_from in ids:
            yield Notice(f"“{entry.title}” was exported from this archive, which has it.", "info")
            continue
        yield Draft(keys=keys, experience=experience, whole=True, model=model)


def _from_model(experience: Experience, source: Source) -> Experience:
    experience.source = source
    for _, claim in experience.claims():
        claim.id = claim_id(source.origin, claim.text)
    return experience


def _keep_other_source(offer: Experience, record: Experience) -> None:
    """LinkedIn and a resume tell of the same jobs, but neither is a newer version of the other."""
    other = "resume" if offer.source.origin == "linkedin" else "linkedin"
    for field, claim in record.claims():
        if claim.id == claim_id(other, claim.text):
            getattr(offer, field).append(claim.model_copy(update={"evidence": []}))


def _has_blank_end(entry: Entry) -> bool:
    when = entry.when
    return bool(when.start) and not (when.end or when.ongoing or entry.exported_from)


def _left_out(resume: Resume, name: str) -> Iterator[Notice]:
    if titles := ", ".join(f"“{one.title}”" for one in resume.entries if _has_blank_end(one)):
        yield Notice(
            f"{name} gives no end for {titles}, so it stays blank."
            " If one still goes on, run `eos set ID end present`.",
            "info",
        )
    for sentence in resume.unread:
        yield Notice(f"{name}: {sentence}")
    if resume.skipped:
        titles = ", ".join(dict.fromkeys(resume.skipped))
        yield Notice(f"{name}: not imported, as they are not experiences: {titles}.", "info")


def _profile(resume: Resume, ctx: Context) -> Iterator[Notice]:
    found = {"name": resume.name, "headline": resume.headline}
    offered = {key: text for key, text in found.items() if text and not getattr(ctx.profile, key)}
    if offered:
        told = " and ".join(f"the {key} “{text}”" for key, text in offered.items())
        settings = {f"profile.{key}": text for key, text in offered.items()}
        yield Notice(f"The resume gives {told}.", "info", settings)
