"""Which job or degree a project seems to belong to, from its dates and its commits' addresses."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from eos_core._base.events import NextStep, Notice
from eos_core._base.messages import tr
from eos_core._cases.imports.importer import ImportItem
from eos_core._context import Context
from eos_core._model.identities import split_identity
from eos_core._model.summary import Summary

_JOBS = ("work", "internship", "education")
# Parts of host names that tell of no employer: the large mail providers, the forges' stand-in
# addresses, and what git makes up on a machine that has no address set.
_ANYONES = {
    *("gmail", "googlemail", "outlook", "hotmail", "live", "msn", "yahoo", "icloud", "me", "mac"),
    *("aol", "proton", "protonmail", "pm", "fastmail", "gmx", "web", "yandex", "zoho", "hey"),
    *("qq", "foxmail", "163", "126", "139", "yeah", "sina", "sohu", "aliyun", "naver"),
    *("noreply", "local", "localhost", "localdomain"),
}
_UNTELLING = {"com", "org", "net", "edu", "gov", "mail", "corp", "inc", "ltd", "the", "and"}


@dataclass(frozen=True)
class ParentSuggestion:
    """A project, and the job or degree in whose time and from whose addresses it was written."""

    project: Summary
    job: Summary
    domain: str


def suggest_parents(ctx: Context, among: Collection[str] | None = None) -> list[ParentSuggestion]:
    """A job for each imported project that has none, where exactly one fits.

    With `among`, only where the project or the job has one of those ids.
    """
    summaries = [each for each in ctx.archive.summaries() if each.first_day and not each.parent]
    jobs = [each for each in summaries if each.type in _JOBS and not _is_history(each)]
    found = []
    for project in filter(_is_history, summaries):
        during = [
            j for j in jobs if j.first_day <= project.last_day and project.first_day <= j.last_day
        ]
        if any(among is None or project.id in among or job.id in among for job in during):
            imports = ctx.archive._load(project.id).imports
            identities = [identity for entry in imports for identity in entry.identities]
            if (best := _best(project, during, identities)) and (
                among is None or project.id in among or best.job.id in among
            ):
                found.append(best)
    return found


def _is_history(summary: Summary) -> bool:
    return any(key.startswith(("repo:", "git:")) for key in summary.import_keys)


def _best(project: Summary, jobs: list[Summary], identities: list[str]) -> ParentSuggestion | None:
    """A domain that names the employer decides. Any other of an organisation needs the dates."""
    domains = list(dict.fromkeys(_domains_of_organizations(identities)))
    named = {job.id: (job, d) for d in domains for job in jobs if _names(d, job.organization)}
    holding = {
        job.id: (job, domains[0])
        for job in jobs
        if domains and job.first_day <= project.first_day and project.last_day <= job.last_day
    }
    fitting = {id: each for id, each in named.items() if id in holding} or named or holding
    return ParentSuggestion(project, *fitting.popitem()[1]) if len(fitting) == 1 else None


def _domains_of_organizations(identities: list[str]) -> Iterator[str]:
    for name, address in map(split_identity, identities):
        domain = address.rpartition("@")[2].casefold()
        own = any(word in domain for word in _words(name) if len(word) > 3)
        if "." in domain and not own and _ANYONES.isdisjoint(domain.split(".")):
            yield domain


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _names(domain: str, organization: str) -> bool:
    """`acme.com` names Acme Corp, `acmepay.io` Acme Pay, and `mit.edu` its three initials."""
    words = _words(organization)
    initials = "".join(word[0] for word in re.findall(r"\w+", organization) if word[0].isupper())
    spellings = {initials.casefold(), *("".join(words[: n + 1]) for n in range(len(words))), *words}
    labels = {label.replace("-", "") for label in domain.split(".")[:-1]}
    return any(len(label) > 2 for label in (spellings & labels) - _UNTELLING)


def parent_notices(ctx: Context, saved: Sequence[ImportItem]) -> Iterator[Notice]:
    """The suggestions that concern the new records of an import."""
    new = {item.experience.id for item in saved if item.outcome == "new"}
    for each in suggest_parents(ctx, new) if new else ():
        short = ctx.archive.short_ids((each.project.id, each.job.id))
        employer = "" if each.job.organization in each.job.title else each.job.organization
        text = tr(
            "{project} may belong to {job}: the dates fit, and its commits came from {domain}.",
            project=each.project.title,
            job=" · ".join(filter(None, (each.job.title, employer))),
            domain=each.domain,
        )
        command = ("set", short[each.project.id], "parent", short[each.job.id])
        yield Notice(text, "info", steps=(NextStep(tr("To put it there"), command),))
