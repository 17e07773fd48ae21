"""The verifier. A page that exists says nothing of whose work it is, so `own` stays unknown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from eos_core import Citation, Context, Verdict, web_url
from eos_links._probe import Policy, check_links

_IN_A_REPOSITORY = ("repo", "commit", "pull_request")


def verify_links(citations: Sequence[Citation], ctx: Context) -> Iterator[Verdict]:
    citing: defaultdict[str, list[Citation]] = defaultdict(list)
    for citation in citations:
        if url := web_url(citation.evidence.location):
            citing[url.partition("#")[0]].append(citation)
    links = {
        url: any(each.evidence.kind in _IN_A_REPOSITORY for each in cited)
        for url, cited in citing.items()
    }
    policy = Policy(allow_private_hosts=ctx.settings.get("verify.allow_private_hosts"))
    for url, outcome in check_links(links, policy):
        for citation in citing[url]:
            yield Verdict(citation, outcome.status, outcome.detail)
