"""From what is known of a person's work to drafts, and to notices of what is not in them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from eos_core import Context, Draft, Evidence, Experience, Fact, Notice, Period, Source, phrases
from eos_core.repos import Repository, with_year, without_year
from eos_core.technologies import canonical
from eos_github._messages import tr
from eos_github.api.connection import Server
from eos_github.collect.matching import in_doubt, match_by_message, original_commits
from eos_github.collect.scope import Report, Scope
from eos_github.collect.work import Repo, Role, Work
from eos_github.drafting.claims import Backed, Claims
from eos_github.drafting.earlier import Earlier
from eos_github.drafting.facts import role_facts
from eos_github.drafting.pieces import Commits

_LEAST_LANGUAGE_SHARE = 0.05
_NAMES_SHOWN = 5


class Drafting:
    def __init__(self, ctx: Context, work: Work, server: Server, login: str) -> None:
        self._ctx = ctx
        self._work = work
        self._host = server.host
        self._site = f"https://{server.host}"
        self._on_github_com = server.is_github_com
        self._login = login
        self._records: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """For each repository's key, its records by year, which is empty unless they are split."""
        for summary in ctx.archive.summaries():
            for key in summary.import_keys:
                bare = without_year(key)
                self._records[bare][key[len(bare) + 1 :]] = summary.id

    def all(self, scope: Scope, report: Report) -> Iterator[Draft | Notice]:
        """Whatever is held back is added to the report's gaps."""
        originals = original_commits(self._work, self._login)
        held, only_issues = 0, []
        for repo in sorted(filter(scope.holds, self._work.repos.values()), key=lambda r: r.name):
            match_by_message(repo)
            commits = self._settled(repo, originals[repo.name], report)
            held += len(originals[repo.name]) - len(commits)
            issues = repo.items[Role.OPENED]
            if not (commits or repo.pulls or repo.items[Role.REVIEWED] or (issues and scope.repo)):
                if issues and not originals[repo.name]:
                    only_issues.append(repo.name)
            elif repo.private is None:
                report.add_gap(repo.name, tr("It is not yet known whether these are private"))
            else:
                facts = role_facts(repo, self._login, all_pulls_known=report.all_pulls_known)
                yield from self.of(repo, commits, self._mere_forks(repo, originals), facts)
        if held:
            cause = tr("It is not yet known whether pull requests cover these")
            report.add_gap(tr("{n:,} of the commits", n=held), cause)
        if only_issues:
            yield Notice(
                tr(
                    "Left out, because {login} only opened issues there: {repos}. "
                    "To import one, name it: github:OWNER/REPO.",
                    login=self._login,
                    repos=some(only_issues),
                ),
                "info",
            )

    def of(
        self, repo: Repo, commits: Commits, forks: Sequence[Repo] = (), facts: Sequence[Fact] = ()
    ) -> Iterator[Draft]:
        """One draft; or one for each year, where the import of a clone has split the record."""
        keys = [key for each in (repo, *forks) for key in self._keys(each)]
        ids = {year: id for key in reversed(keys) for year, id in self._records[key].items()}
        records = {year: self._ctx.archive.get(id) for year, id in ids.items()}
        earlier = Earlier(records, regroup=self._ctx.request.regroup)
        backed = Claims(self._site, repo, earlier).all(commits)
        parts = _by_year(backed, earlier.years) if any(ids) else {"": backed}
        # A year with nothing new is offered too: its repository may have become private.
        for year in sorted({*parts, *ids}):
            experience = self._experience(repo, parts.get(year, []), has_commits=bool(commits))
            experience.title += f" ({year})" if year else ""
            experience.facts = [fact for fact in facts if _year_of(fact, {*parts, *ids}) == year]
            yield Draft(
                [with_year(key, year) for key in keys],
                experience,
                quotes_evidence=True,
                depth="token" if self._work.had_token and _is_read(repo) else "",
            )

    def _experience(self, repo: Repo, backed: list[Backed], *, has_commits: bool) -> Experience:
        evidence = [item for each in backed for item in each.evidence]
        # An issue reported years before the work began does not lengthen the period.
        days = [item.date for item in evidence if item.date and item.kind != "issue"]
        days = days or [item.date for item in evidence if item.date and not has_commits]
        own = repo.owner.lower() == self._login.lower()
        page = Evidence(
            kind="repo", location=f"{self._site}/{repo.name}", private=bool(repo.private)
        )
        is_open = self._on_github_com and not repo.private
        experience = Experience(
            title=repo.name.partition("/")[2] if own else repo.name,
            type="personal" if own else "open_source" if is_open else "other",
            period=Period(start=min(days, default=None), end=max(days, default=None)),
            description=repo.description.strip(),
            technology=_technology(repo),
            tags=repo.topics,
            contribution=[each.claim for each in backed],
            result=[each.result for each in backed if each.result],
            evidence=[page, *evidence],
            source=Source(origin="github", ref=page.location),
        )
        # What a company's server calls public is left for the user to decide, so it starts private.
        if is_open or repo.private:
            experience.visibility = "public" if is_open else "private"
        return experience

    def _mere_forks(self, repo: Repo, originals: dict[str, Commits]) -> list[Repo]:
        """The forks that only served to contribute. A contributor's clone is often of one."""
        return [
            fork
            for fork in self._work.repos.values()
            if fork.parent == repo.name
            and fork.owner.lower() == self._login.lower()
            and not (fork.stale or fork.pulls or fork.items[Role.REVIEWED] or originals[fork.name])
        ]

    def _keys(self, repo: Repo) -> list[str]:
        """A clone may still have an old name as its remote, unless another repository took it."""
        names = [repo.name, *(name for name in repo.former_names if not self._work.find(name))]
        host = self._host.partition(":")[0]
        keys = [Repository(host, name, "github", self._site).key for name in names]
        return keys + ([f"github:{self._host}/{repo.id}"] if repo.id else [])

    def _settled(self, repo: Repo, commits: Commits, report: Report) -> Commits:
        """The commits whose claim is certain. A wrong claim, once saved, would stay."""
        parent = self._work.find(repo.parent or "")
        known = (parent and parent.described and not parent.stale) or repo.parent in report.gone
        if report.all_pulls_known and (known or not repo.fork):
            doubted = in_doubt(repo, commits)
            return {sha: commit for sha, commit in commits.items() if sha not in doubted}
        return {sha: commit for sha, commit in commits.items() if commit.pull in repo.pulls}


def _is_read(repo: Repo) -> bool:
    """Whether nothing of it still waits to be fetched."""
    items = (item for items in repo.items.values() for item in items.values())
    return not (repo.stale or any(item.incomplete for item in items))


def _year_of(fact: Fact, years: set[str]) -> str:
    """The record for its year, or failing that the latest before it, or the first."""
    return max((year for year in years if year <= fact.date[:4]), default=min(years))


def _by_year(backed: list[Backed], seen: dict[str, str]) -> dict[str, list[Backed]]:
    """Work stays in the record that has it, and goes by its date if none has."""
    parts = defaultdict(list)
    for each in backed:
        known = (seen[id] for id in (each.claim.id, *each.claim.evidence) if id in seen)
        year = next(known, (each.claim.date or "")[:4])
        others = {id for id in each.claim.evidence if seen.get(id, year) != year}
        each.claim.evidence = [id for id in each.claim.evidence if id not in others]
        each.evidence = [item for item in each.evidence if item.id not in others]
        if each.claim.detail_evidence in others:
            each.claim.detail, each.claim.detail_evidence = "", None
        if each.result and others.intersection(each.result.evidence):
            each.result = None
        parts[year].append(each)
    return parts


def some(names: list[str]) -> str:
    first, more = phrases.listed(names[:_NAMES_SHOWN]), len(names) - _NAMES_SHOWN
    return tr("{first} and {n:,} more", first=first, n=more) if more > 0 else first


def _technology(repo: Repo) -> list[str]:
    least = _LEAST_LANGUAGE_SHARE * sum(repo.languages.values())
    names = sorted(repo.languages, key=lambda name: -repo.languages[name])
    return [canonical(name) or name for name in names if repo.languages[name] >= least]
