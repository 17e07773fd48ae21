"""Write down one thing, in a record or in the running log of its year."""

from collections.abc import Sequence

from eos_core import edits
from eos_core._archive.transaction import Transaction
from eos_core._base.dates import parse_date, today
from eos_core._base.errors import NotFoundError
from eos_core._base.events import NextStep, Notice
from eos_core._base.ids import derived_experience_id
from eos_core._base.messages import tr
from eos_core._base.vocabulary import VISIBILITIES, choose
from eos_core._context import Context
from eos_core._model.experience import Claim, Experience, Period, Source
from eos_core.edits._claims import matching_claims


def log_claim(
    ctx: Context,
    text: str,
    *,
    to: str | None = None,
    evidence: Sequence[str] = (),
    field: str | None = None,
    date: str | None = None,
    about: str | None = None,
    visibility: str | None = None,
) -> tuple[Experience, Claim]:
    """Add one dated claim to the record `to`, or else to the running log of its year.

    It is a contribution, or with `about` a result of that piece of work, unless `field` says
    otherwise. `visibility` speaks for this claim alone, which otherwise follows its record. A new
    running log is private.
    """
    date = parse_date(date) if date else today()
    visibility = visibility and choose(visibility, VISIBILITIES, tr("visibility"))
    id = ctx.archive.resolve(to) if to is not None else about and _holder_of(ctx, about)
    with ctx.archive.change("log") as transaction:
        record = transaction.get(id) if id else _log(transaction, date[:4], visibility == "public")
        field = field or ("contribution" if about is None else "result")
        claim = edits.add_claim(
            record, field, text, date=date, about=about, private=visibility == "private"
        )
        claim.created_by = "user"
        for location in evidence:
            edits.link(record, location, claim=claim.id)
        transaction.put(record)
    if visibility == "public" and record.visibility == "private":
        said = tr("{title!r} is private, so this claim is private too.", title=record.title)
        step = NextStep(tr("To show it without disclosing the rest"), ("share", record.id))
        ctx.notify(Notice(said, steps=(step,)))
    return record, claim


def _holder_of(ctx: Context, claim: str) -> str:
    archive = ctx.archive
    ids = [s.id for s in archive.summaries() if matching_claims(archive._load(s.id), claim)]
    if len(ids) == 1:
        return ids[0]
    raise NotFoundError(
        tr("Claims of {n} records match {name!r}.", n=len(ids), name=claim)
        if ids
        else tr("No claim matches {name!r}.", name=claim),
        steps=[NextStep(tr("To name the record"), ("--to", "ID"), again=True)],
    )


def _log(transaction: Transaction, year: str, public: bool) -> Experience:
    """Public entries get a log of their own, so one of them never publishes an earlier or a later.

    The ids are derived, so that two machines keep the same logs.
    """
    usual_id, public_id = (derived_experience_id(f"{k}:{year}") for k in ("log", "public log"))
    usual, for_public = _find(transaction, usual_id), _find(transaction, public_id)
    if usual and (usual.visibility == "public" or not public):
        return usual
    if public and for_public:
        return for_public
    visibility = "public" if public else "private"
    return Experience(
        id=public_id if public else usual_id,
        title=f"Log {year} ({visibility})" if usual or for_public else f"Log {year}",
        period=Period(start=year, end=year),
        tags=["log"],
        status="active",
        visibility="public" if public else "private",
        source=Source(origin="log"),
    )


def _find(transaction: Transaction, id: str) -> Experience | None:
    try:
        return transaction.get(id)
    except NotFoundError:
        return None
