"""From what is known of a person's work to drafts, and to notices of what is not in them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from eos_core import Archive, Draft, Evidence, Experience, Notice, Period, Source, evidence_id
from eos_core.repos import Repository, with_year, without_year
from eos_core.technologies import canonical
from eos_github._claims import Backed, Claims, Commits
from eos_github._gathering import Report, Scope
from eos_github._matching import in_doubt, match_by_message, original_commits
from eos_github._work import Repo, Role, Work

_LEAST_LANGUAGE_SHARE = 0.05
_NAMES_SHOWN = 5


class Drafting:
    def __init__(self, archive: Archive, work: Work, host: str, login: str) -> None:
        self._archive = archive
        self._work = work
        self._host = host
        self._site = f"https://{host}"
        self._login = login
        self._records: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """For each repository's key, its records by year, which is empty unless they are split."""
        for summary in archive.summaries():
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
                report.add_gap(repo.name, "It is not yet known whether these are private")
            else:
                yield from self.of(repo, commits, self._mere_forks(repo, originals))
        if held:
            cause = "It is not yet known whether pull requests cover these"
            report.add_gap(f"{held:,} of the commits", cause)
        if only_issues:
            yield Notice(
                f"Left out, because {self._login} only opened issues there: {some(only_issues)}. "
                "To import one, name it: github:OWNER/REPO.",
                "info",
            )

    def of(self, repo: Repo, commits: Commits, forks: Sequence[Repo] = ()) -> Iterator[Draft]:
        """One draft; or one for each year, where the import of a clone has split the record."""
        keys = [key for each in (repo, *forks) for key in self._keys(each)]
        ids = {year: id for key in reversed(keys) for year, id in self._records[key].items()}
        imports = {year: self._archive.get(id).imports for year, id in ids.items()}
        seen = {id: year for year in imports for entry in imports[year] for id in entry.seen}
        cloned = [
            entry for each in imports.values() for entry in each if entry.connector != "github"
        ]
        unclaimed = _unclaimed(repo, commits, {id for entry in cloned for id in entry.seen})
        backed = Claims(self._site, repo, seen).all(unclaimed)
        parts = _by_year(backed, seen) if any(ids) else {"": backed}
        # A year with nothing new is offered too: its repository may have become private.
        for year in sorted({*parts, *ids}):
            experience = self._experience(repo, parts.get(year, []), has_commits=bool(commits))
            experience.title += f" ({year})" if year else ""
            yield Draft([with_year(key, year) for key in keys], experience, quotes_evidence=True)

    def _experience(self, repo: Repo, backed: list[Backed], *, has_commits: bool) -> Experience:
        evidence = [item for each in backed for item in each.evidence]
        # An issue reported years before the work began does not lengthen the period.
        days = [item.date for item in evidence if item.date and item.kind != "issue"]
        days = days or [item.date for item in evidence if item.date and not has_commits]
        own = repo.owner.lower() == self._login.lower()
        page = Evidence(
            kind="repo", location=f"{self._site}/{repo.name}", private=bool(repo.private)
        )
        return Experience(
            title=repo.name.partition("/")[2] if own else repo.name,
            type="personal" if own else "other" if repo.private else "open_source",
            period=Period(start=min(days, default=None), end=max(days, default=None)),
            description=repo.description.strip(),
            technology=_technology(repo),
            tags=repo.topics,
            contribution=[each.claim for each in backed],
            evidence=[page, *evidence],
            visibility="private" if repo.private else "public",
            source=Source(origin="github", ref=page.location),
        )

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


def _unclaimed(repo: Repo, commits: Commits, brought: set[str]) -> Commits:
    """Without the loose commits that a clone has brought, which a group would word again.

    A pull request keeps its commits: by them the core knows it as the same work.
    """
    return {
        sha: commit
        for sha, commit in commits.items()
        if commit.pull in repo.pulls or evidence_id(f"git:{sha}") not in brought
    }


def _by_year(backed: list[Backed], seen: dict[str, str]) -> dict[str, list[Backed]]:
    """Work stays in the record that has it, and goes by its date if none has."""
    parts = defaultdict(list)
    for each in backed:
        known = (seen[id] for id in (each.claim.id, *each.claim.evidence) if id in seen)
        year = next(known, (each.claim.date or "")[:4])
        others = {id for id in each.claim.evidence if seen.get(id, year) != year}
        each.claim.evidence = [id for id in each.claim.evidence if id not in others]
        parts[year].append(Backed(each.claim, [e for e in each.evidence if e.id not in others]))
    return parts


def some(names: list[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


def _technology(repo: Repo) -> list[str]:
    least = _LEAST_LANGUAGE_SHARE * sum(repo.languages.values())
    names = sorted(repo.languages, key=lambda name: -repo.languages[name])
    return [canonical(name) or name for name in names if repo.languages[name] >= least]
