"""What a reader gets of a private record, and whether its public words give it away."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from eos_core._base.events import NextStep, Notice
from eos_core._base.locations import web_url
from eos_core._base.messages import tr
from eos_core._base.text import HAN, one_line
from eos_core._context import Context
from eos_core._model.experience import Experience
from eos_core._model.summary import Filters
from eos_core._views.highlights import highlights
from eos_core._views.shown import ClaimView, ExperienceView
from eos_core.technologies import canonical

# Parts of an address or of a company's name that many have in common.
_COMMON = re.compile(
    r"(?i)www|git|github|gitlab|gitee|bitbucket|codeberg|dev|azure|code|scm|src|corp|internal|"
    r"com|org|net|example|projects|repos|commits?|pull|the|inc|ltd|llc|gmbh"
)
_LEGAL_FORM = r"(股份|科技|技术|集团)*(有限|责任)*(公司|集团)$"
# A capital in the middle of a sentence marks a name. An acronym such as SSO has no small letter.
_PROPER_NAME = r"(?:(?<=[\w,] )|(?<=[^\x00-\x7f]))[A-Z][a-z]{2}\w*"


@dataclass(frozen=True)
class SharingPreview:
    """A private record's sharing, as its owner needs to see it."""

    shown: ExperienceView | None
    """What a reader gets, once the record is confirmed. None while it is not shared."""
    job: str
    """The title of the job that it stands under for a reader, if any."""
    candidates: tuple[ClaimView, ...]
    """The claims that have no public wording yet, the best first."""
    warnings: tuple[Notice, ...]
    """Private names in the public words, and whatever keeps those words from being shown."""


def preview_sharing(ctx: Context, reference: str) -> SharingPreview:
    """For the owner only: the candidates and warnings hold the private words."""
    record = ctx.archive.get(reference)
    view = ctx.public_view(Filters(status=("active", record.status)))
    face = next((id for id, (stored, _) in view._faces.items() if stored == record.id), None)
    shown = view.get(face) if face else None
    pieces = highlights(ctx.owner_view().get(record.id)).chosen
    claims = (claim for piece in pieces for claim in (piece.claim, *piece.story))
    job = view.get(shown.parent).title if shown and shown.parent else ""
    return SharingPreview(
        shown,
        job,
        tuple(c for c in claims if not (c.shared_as or c.private or c.pending)),
        (*_disclosures(ctx, record, job), *_obstacles(record, shown)),
    )


def _disclosures(ctx: Context, record: Experience, job: str) -> Iterator[Notice]:
    names = _private_names(record)
    for parent in (s for s in ctx.archive.summaries() if s.id == record.parent):
        # Standing under its job, it has been tied to that employer on purpose.
        employer = _spellings(parent.organization)
        names = names - employer if job else names | employer
    wordings: list[tuple[str, str, tuple[str, ...]]] = [
        (record.shared_as, f"{record.description}\n{record.context}", ("TITLE",))
    ]
    wordings += [(c.shared_as, f"{c.text}\n{c.detail}", (c.id, "TEXT")) for _, c in record.claims()]
    for public, private, arguments in (each for each in wordings if each[0]):
        proper = set(re.findall(_PROPER_NAME, private, re.ASCII))
        found = [name for name in names if _holds(public.casefold(), name.casefold())]
        found += [name for name in proper if _holds(public, name) and not canonical(name)]
        if found:
            said = tr(
                "{text!r} still holds {name!r}, a name from the private record.",
                text=one_line(public, 80),
                name=max(sorted(found), key=len),
            )
            step = NextStep(tr("To word it differently"), ("share", record.id, *arguments))
            yield Notice(said, steps=(step,))


def _private_names(record: Experience) -> set[str]:
    names = {record.title.strip(), *_spellings(record.organization)}
    works = (e.location for e in record.evidence if e.kind in ("repo", "commit", "pull_request"))
    for location in {re.sub(r"/[0-9a-f]+$", "", each) for each in works}:
        if (url := web_url(location)) and "[" not in url:
            parts = urlsplit(url)
            names.update(parts.netloc.split(".")[:-1], parts.path.split("/")[1:3])
    return {name for name in names if len(name) > 1 and not _COMMON.fullmatch(name)}


def _spellings(organization: str) -> set[str]:
    """`Acme Ltd` is also written `Acme`."""
    words = [word for word in re.findall(r"[\w&-]+", organization) if not _COMMON.fullmatch(word)]
    short = [re.sub(_LEGAL_FORM, "", word) for word in words[:1]]
    return {name for name in (organization.strip(), *short) if len(name) > 1}


def _holds(text: str, name: str) -> bool:
    """As a word of its own, and with `acme-pay` also written `acme pay` or `acmepay`."""
    letter = f"[^\\W_{HAN}]"
    spelt = "[-_. ]?".join(map(re.escape, re.split(r"[-_. ]+", name)))
    return bool(re.search(f"(?<!{letter}){spelt}(?!{letter})", text))


def _obstacles(record: Experience, shown: ExperienceView | None) -> Iterator[Notice]:
    if shown is None:
        return
    if record.status != "active":
        command: tuple[str, ...] = ("confirm", record.id)
        if record.status == "archived":
            command = ("set", record.id, "status", "active")
        said = tr(
            "Readers get none of this while the record is {status}.", status=tr(record.status)
        )
        yield Notice(said, steps=(NextStep(tr("To show it"), command),))
    if record.shared_under_parent and not shown.parent:
        yield Notice(tr("Its job is not public, so it stands on its own."))
    if waiting := sum(bool(c.shared_as) for _, c in record.claims()) - len(shown.claims):
        said = tr.plural(
            "{n} claim has a public wording, but is hidden or pending.",
            "{n} claims have a public wording, but are hidden or pending.",
            waiting,
        )
        yield Notice(said, steps=(NextStep(tr("To see which"), ("show", record.id, "--all")),))
