"""Turn one repository's pull requests, commits, reviews and issues into claims."""

import re
from collections import defaultdict
from dataclasses import dataclass

from eos_core import Claim, Evidence, claim_id
from eos_core.repos import is_routine, maintenance_seed, parse_subject
from eos_github.collect.work import Item, Repo, Role
from eos_github.drafting.earlier import Earlier
from eos_github.drafting.pieces import Commits, Piece, bare, day, divide, first_name
from eos_github.drafting.quotes import Quotes
from eos_history import Project, Work, label

# Past this, a bigger change is more likely generated files than more work.
_LARGE_CHANGE = 1000
_PAGE = re.compile(r"(?i)(?:.*/)?(?:docs?|documentation|manual|wiki)/.*\.(?:mdx?|rst)")
_NOT_CODE = re.compile(
    r"(?i)(?:^|/)docs?/|\.(?:mdx?|rst|txt|json|ya?ml|toml|lock|csv|png|jpe?g|gif|svg|ico|woff2?)$"
)
# These are stored in English, and `phrases.claim_text` translates them where they are shown.
_YEARLY = {
    Role.REVIEWED: "Reviewed {count:,} pull request{s} opened in {year}",
    Role.OPENED: "Opened {count:,} issue{s} in {year}",
}


@dataclass
class Backed:
    """A claim, the evidence that it cites, and the result that is about it, if there is one."""

    claim: Claim
    evidence: list[Evidence]
    result: Claim | None = None


class Claims:
    def __init__(self, site: str, repo: Repo, earlier: Earlier) -> None:
        self._site = site
        self._repo = repo
        self._earlier = earlier
        self._first_name = first_name(repo)
        self._quotes = Quotes(repo.pulls.values())

    def all(self, commits: Commits) -> list[Backed]:
        """The weightiest first, and upkeep last."""
        pieces, upkeep = divide(self._repo, commits, self._earlier.seen)
        pieces.sort(key=lambda p: (p.date or "", p.pull.number if p.pull else 0), reverse=True)
        backed = {piece: self._piece(piece) for piece in pieces}
        self._label({piece: b.claim for piece, b in backed.items() if not b.claim.routine})
        claims = sorted(backed.values(), key=lambda each: -each.claim.weight)
        claims += self._yearly(Role.REVIEWED) + self._yearly(Role.OPENED) + self._upkeep(upkeep)
        return sorted(claims, key=lambda each: each.claim.routine)

    def _piece(self, piece: Piece) -> Backed:
        commits = self._commit_evidence(piece.commits)
        cited: dict[str | None, Evidence] = dict(zip(piece.commits, commits, strict=True))
        if piece.pull:
            cited = {None: self._item_evidence(piece.pull, Role.MERGED)} | cited
        claim = Claim(
            id=piece.id,
            text=piece.text,
            date=piece.date,
            evidence=[item.id for item in cited.values()],
            routine=is_routine(piece.subject),
        )
        backed = Backed(claim, list(cited.values()))
        if claim.routine:
            return backed
        if detail := self._quotes.detail(piece):
            claim.detail, claim.detail_evidence = detail.text, cited[detail.sha].id
        if result := self._quotes.result(piece):
            backed.result = Claim(
                id=claim_id(f"result:{claim.id}"),
                text=result.text,
                date=claim.date,
                evidence=[cited[result.sha].id],
                about=claim.id,
            )
        return backed

    def _label(self, claims: dict[Piece, Claim]) -> None:
        """Give each claim its theme and its weight. New work joins the record's themes."""
        holders = [self._earlier.holder(claim) for claim in claims.values()]
        works = [_work(piece, holder) for piece, holder in zip(claims, holders, strict=True)]
        held = {holder.id for holder in holders if holder}
        others = [
            Work(claim.text, claim.date or "", theme=claim.theme)
            for claim in self._earlier.claims.values()
            if claim.theme and claim.id not in held
        ]
        project = _project(self._repo)
        themes = label([*works, *others], project)
        # The sizes of the others are not known here, so they must not count in the weighing.
        weights = label(works, project) if others else themes
        for at, claim in enumerate(claims.values()):
            claim.theme, claim.names_theme = themes[at].theme, themes[at].names_theme
            # A clone shows the changes and the changelog, so its weights are the better ones.
            if not (holders[at] and self._earlier.has_clone):
                claim.weight = weights[at].weight

    def _upkeep(self, commits: Commits) -> list[Backed]:
        years: defaultdict[int, Commits] = defaultdict(dict)
        for sha, commit in commits.items():
            years[int((day(commit.authored) or "0")[:4])][sha] = commit
        return [
            self._summary(
                maintenance_seed(self._first_name, year),
                f"Routine maintenance in {year}" if year else "Routine maintenance",
                self._commit_evidence(held),
                routine=True,
            )
            for year, held in years.items()
        ]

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
            date=day(item.done),
            private=bool(self._repo.private),
        )

    def _commit_evidence(self, commits: Commits) -> list[Evidence]:
        return [
            Evidence(
                kind="commit",
                location=f"{self._site}/{self._repo.name}/commit/{sha}",
                description=commit.subject,
                date=day(commit.authored),
                private=bool(self._repo.private),
            )
            for sha, commit in commits.items()
        ]


def _work(piece: Piece, stored: Claim | None) -> Work:
    lines = piece.pull.changed_lines if piece.pull else 0
    return Work(
        title=piece.text,
        date=piece.date or "",
        # Only GraphQL counts lines, and only of pull requests. Otherwise commits stand in.
        size=min(lines, _LARGE_CHANGE) or len(piece.commits) + bool(piece.pull),
        intent=piece.intent,
        scope=parse_subject(piece.subject).scope.lower(),
        theme=stored.theme if stored else "",
    )


def _project(repo: Repo) -> Project:
    """Of its documentation only the README is read. The other pages count by their names."""
    paths = repo.outline.paths
    pages = dict.fromkeys(filter(_PAGE.fullmatch, paths), "")
    code = [path for path in paths if "/" in path and not _NOT_CODE.search(path)]
    return Project(bare(repo.name), code, pages | {"README.md": repo.outline.readme})
