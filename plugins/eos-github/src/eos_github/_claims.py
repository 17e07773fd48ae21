"""Turn one repository's pull requests, commits, reviews and issues into claims."""

import re
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime, timezone

from eos_core import Claim, Evidence, claim_id
from eos_core.repos import (
    clean_subject,
    is_routine,
    maintenance_seed,
    parse_subject,
    pull_request_seed,
)
from eos_github._work import Commit, Item, Repo, Role

# Commits are grouped by month, or by quarter when that would give more claims than this.
_MOST_MONTHS = 12
_SUBJECTS_IN_A_CLAIM = 3
# Past this, a bigger change is more likely generated files than more work.
_LARGE_CHANGE = 1000
_YEARLY = {
    Role.REVIEWED: "Reviewed {count:,} pull request{s} opened in {year}",
    Role.OPENED: "Opened {count:,} issue{s} in {year}",
}
_CHINESE = re.compile(r"[\u3400-\u9fff]")
# Chinese has no spaces, and about two characters to a word.
_WORD = re.compile(r"[\u3400-\u9fff]{1,2}|[^\s\u3400-\u9fff]+")
_ENOUGH_WORDS = 8
_ADDS = re.compile(
    r"(Add|Buil[dt]|Creat|Implement|Introduc|Support)\w{0,3}\b|新增|添加|增加|实现|支持"
)
_MENDS = re.compile(r"(Fix|Correct|Tweak|Updat)\w{0,3}\b|修复|修正|修改|更新")

Commits = dict[str, Commit]


@dataclass(frozen=True)
class Backed:
    claim: Claim
    evidence: list[Evidence]


class Claims:
    """`seen` holds the ids of what earlier imports offered."""

    def __init__(self, site: str, repo: Repo, seen: Container[str]) -> None:
        self._seen = seen
        self._site = site
        self._repo = repo
        self._first_name = _bare([*repo.former_names, repo.name][0])

    def all(self, commits: Commits) -> list[Backed]:
        """The most substantial first."""
        by_pull: defaultdict[int | None, Commits] = defaultdict(dict)
        for sha in sorted(commits, key=lambda sha: (_day(commits[sha].authored) or "", sha)):
            by_pull[commits[sha].pull][sha] = commits[sha]
        pulls = sorted(
            self._repo.pulls.values(),
            key=lambda pull: (-min(pull.changed_lines, _LARGE_CHANGE), -pull.number),
        )
        claims = [self._pull(pull, by_pull.pop(pull.number, {})) for pull in pulls]
        claims += self._commit_groups(by_pull)
        claims += self._yearly(Role.REVIEWED) + self._yearly(Role.OPENED)
        return sorted(claims, key=lambda backed: backed.claim.routine)

    def _pull(self, pull: Item, commits: Commits) -> Backed:
        evidence = [self._item_evidence(pull, Role.MERGED), *self._commit_evidence(commits)]
        claim = Claim(
            id=claim_id(pull_request_seed(_bare(pull.home), pull.number)),
            text=clean_subject(pull.title) or pull.title.strip() or f"Pull request #{pull.number}",
            date=_day(pull.done),
            evidence=[item.id for item in evidence],
            routine=is_routine(pull.title),
        )
        return Backed(claim, evidence)

    def _commit_groups(self, by_pull: dict[int | None, Commits]) -> list[Backed]:
        """Commits that none of the person's own pull requests covers."""
        months = {(_day(c.authored) or "")[:7] for c in by_pull.get(None, {}).values()}
        work: defaultdict[str, Commits] = defaultdict(dict)
        upkeep: defaultdict[int, Commits] = defaultdict(dict)
        for number, commits in by_pull.items():
            for sha, commit in commits.items():
                day = _day(commit.authored) or "0000-01"
                year, month = int(day[:4]), int(day[5:7])
                if is_routine(commit.subject) or not clean_subject(commit.subject):
                    upkeep[year][sha] = commit
                elif number:
                    work[pull_request_seed(self._first_name, number)][sha] = commit
                else:
                    seed = self._span_seed(year, month, by_quarter=len(months) > _MOST_MONTHS)
                    work[seed][sha] = commit
        groups = sorted(work.items(), key=lambda group: -len(group[1]))
        return [self._work(seed, commits) for seed, commits in groups] + [
            self._summary(
                maintenance_seed(self._first_name, year),
                f"Routine maintenance in {year}" if year else "Routine maintenance",
                self._commit_evidence(commits),
                routine=True,
            )
            for year, commits in upkeep.items()
        ]

    def _span_seed(self, year: int, month: int, *, by_quarter: bool) -> str:
        """A quarter keeps the grouping that it has, or its commits would be worded twice."""
        prefix, index = f"commits:{self._first_name}:{year}", (month - 1) // 3
        quarter = f"{prefix}-Q{index + 1}"
        months = [f"{prefix}-{3 * index + step}" for step in (1, 2, 3)]
        if by_quarter:
            by_quarter = not any(claim_id(seed) in self._seen for seed in months)
        return quarter if by_quarter or claim_id(quarter) in self._seen else f"{prefix}-{month}"

    def _work(self, seed: str, commits: Commits) -> Backed:
        ranked = dict(sorted(commits.items(), key=lambda each: _rank(each[1].subject)))
        text = _wording([clean_subject(commit.subject) for commit in ranked.values()])
        return self._summary(seed, text, self._commit_evidence(ranked))

    def _yearly(self, role: Role) -> list[Backed]:
        years: defaultdict[int, list[Evidence]] = defaultdict(list)
        for item in sorted(self._repo.items[role].values(), key=lambda item: item.number):
            years[item.created.year].append(self._item_evidence(item, role))
        return [
            self._summary(
                f"{role.value}:{self._first_name}:{year}",
                _YEARLY[role].format(count=len(evidence), s="s" * (len(evidence) > 1), year=year),
                evidence,
            )
            for year, evidence in sorted(years.items(), reverse=True)
        ]

    def _summary(
        self, seed: str, text: str, evidence: list[Evidence], *, routine: bool = False
    ) -> Backed:
        claim = Claim(
            id=claim_id(seed),
            text=text,
            date=max((item.date for item in evidence if item.date), default=None),
            evidence=[item.id for item in evidence],
            routine=routine,
        )
        return Backed(claim, evidence)

    def _item_evidence(self, item: Item, role: Role) -> Evidence:
        is_issue = role is Role.OPENED
        return Evidence(
            kind="issue" if is_issue else "pull_request",
            location=f"{self._site}/{item.home}/{'issues' if is_issue else 'pull'}/{item.number}",
            description=f"Reviewed: {item.title}" if role is Role.REVIEWED else item.title,
            date=_day(item.done),
            private=bool(self._repo.private),
        )

    def _commit_evidence(self, commits: Commits) -> list[Evidence]:
        return [
            Evidence(
                kind="commit",
                location=f"{self._site}/{self._repo.name}/commit/{sha}",
                description=commit.subject,
                date=_day(commit.authored),
                private=bool(self._repo.private),
            )
            for sha, commit in commits.items()
        ]


def _rank(subject: str) -> tuple[bool, bool, bool, int]:
    """With no diff to weigh: features first and fixes last, then the subjects that say the most."""
    text = clean_subject(subject)
    feature = parse_subject(subject).kind.startswith("feat") or _ADDS.match(text)
    words = min(len(_WORD.findall(text)), _ENOUGH_WORDS)
    return words < 2, not feature, bool(_MENDS.match(text)), -words


def _wording(ranked: list[str]) -> str:
    """A few subjects in full, or the two that tell the most and a count of the other commits."""
    subjects = list(dict.fromkeys(ranked))
    # A lone word such as "Update" says nothing beside a sentence.
    named = [text for text in subjects if len(_WORD.findall(text)) > 1] or subjects[:1]
    if len(named) > _SUBJECTS_IN_A_CLAIM:
        named = named[: _SUBJECTS_IN_A_CLAIM - 1]
    others = sum(text not in named for text in ranked)
    if _CHINESE.search(named[0]):
        return "；".join([*named, f"另有 {others:,} 次提交"] if others else named)
    more = f"and {others:,} more commit{'s' * (others > 1)}"
    return "; ".join([*named, more] if others else named)


def _bare(name: str) -> str:
    return name.partition("/")[2].casefold()


def _day(time: datetime | None) -> str | None:
    return time.astimezone(timezone.utc).date().isoformat() if time else None
