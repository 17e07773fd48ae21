"""`--for`: how well each claim answers a job posting, as the `match` action sees it."""

from collections.abc import Mapping, Sequence

from eos_core import Context, Notice, View
from eos_documents._messages import tr
from eos_documents._options import TailoredOptions

SLIGHT = 0.3
"""A piece with less than this share of the weight of its record's best is a trifle."""
Scores = Mapping[str, Mapping[str, float]]
"""By the id of the record, then of the claim. Empty when there is no posting."""


def scores_for(view: View, options: TailoredOptions, ctx: Context) -> Scores:
    """Also tells the author which requirements nothing in the view shows."""
    if not (options.for_ or options.posting.strip()):
        return {}
    given = {"file": str(options.for_)} if options.for_ else {"posting": options.posting}
    matched = ctx.run("match", given, view=view)
    requirements = matched["requirements"]
    if missing := [each["requirement"] for each in requirements if each["status"] == "missing"]:
        heading = tr.plural(
            "Nothing that this export may include shows {n} requirement of the posting:",
            "Nothing that this export may include shows {n} requirements of the posting:",
            len(missing),
        )
        ctx.notify(Notice("\n  - ".join([heading, *missing]), "info"))
    shown_by = [{claim["claim"] for claim in each["claims"]} for each in requirements]
    return _without_trifles(matched["scores"], shown_by, view)


def _without_trifles(scores: Scores, shown_by: Sequence[set[str]], view: View) -> Scores:
    """A small commit that has a posting's word counts only where nothing better shows as much."""
    trifles = set()
    for id in scores:
        claims = view.get(id).claims
        least = SLIGHT * max((claim.weight for claim in claims), default=0)
        trifles |= {claim.id for claim in claims if 0 < claim.weight < least}
    trifles -= {id for ids in shown_by if ids <= trifles for id in ids}
    return {
        id: {claim: score for claim, score in each.items() if claim not in trifles}
        for id, each in scores.items()
    }
