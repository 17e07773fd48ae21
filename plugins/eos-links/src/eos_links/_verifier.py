"""The verifier. A page that exists says nothing of whose work it is, so `own` stays unknown."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from eos_core import Citation, Context, Verdict, web_url
from eos_links._probe import Policy, check_links, site_of

_IN_A_REPOSITORY = ("repo", "commit", "pull_request")


def verify_links(citations: Sequence[Citation], ctx: Context) -> Iterator[Verdict]:
    citing: defaultdict[str, list[Citation]] = defaultdict(list)
    for citation in citations:
        if url := web_url(citation.evidence.location):
            citing[url.partition("#")[0]].append(citation)
    forges = _own_forges(ctx)
    links = {
        url: site_of(url) in forges or any(each.evidence.kind in _IN_A_REPOSITORY for each in cited)
        for url, cited in citing.items()
    }
    policy = Policy(allow_private_hosts=ctx.settings.get("verify.allow_private_hosts"))
    for url, outcome in check_links(links, policy):
        for citation in citing[url]:
            yield Verdict(citation, outcome.status, outcome.detail)


def _own_forges(ctx: Context) -> set[str]:
    """The code hosts that other plugins' settings name. They too hide private pages behind 404."""
    named = ctx.settings.raw("git.forges")
    hosts = [ctx.settings.raw("github.host"), *(named if isinstance(named, Mapping) else ())]
    return {host.lower() for host in hosts if isinstance(host, str)}
