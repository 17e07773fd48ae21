"""Gather pieces of work under the terms that their author kept coming back to."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from eos_history._candidates import Candidates
from eos_history._subjects import Intent
from eos_history._terms import Term, identifier_parts, whole_terms
from eos_history._work import Work

_FEWEST_PIECES = 3
# Fewer will do for a large effort, but not in a short history.
_LARGE_EFFORT, _SHORT_HISTORY = 0.6, 40
# The score that a theme needs. It grows slowly with the history, as chance repeats do.
_LEAST_SCORE, _GROWTH = 0.1, 0.2


@dataclass(eq=False)
class Theme:
    """Pieces of work under one name."""

    name: str
    terms: list[Term] = field(default_factory=list)
    named_by: set[Work] = field(default_factory=set)
    """The pieces whose own words have one of `terms`."""


def find_themes(
    works: Sequence[Work], candidates: Candidates, modules: Mapping[str, str]
) -> dict[Work, Theme]:
    """The theme of each piece that has one. Work that came with a theme stays in it."""
    gathering = _Gathering(works, candidates)
    gathering.by_terms()
    gathering.by_origin()
    gathering.by_identifiers()
    gathering.by_place({work: work.path for work in works})
    gathering.by_place({work: modules[work.path] for work in works})
    return gathering.theme_of


class _Gathering:
    def __init__(self, works: Sequence[Work], candidates: Candidates) -> None:
        self._works, self._candidates = works, candidates
        self._stored_sizes = Counter(work.theme for work in works if work.theme)
        self._last_stored = max((work.date for work in works if work.theme), default="")
        self._by_name = {name.casefold(): Theme(name) for name in self._stored_sizes}
        self._by_term: dict[Term, Theme] = {}
        self.theme_of = {w: self._by_name[w.theme.casefold()] for w in works if w.theme}
        self._claimed: set[Work] = set()
        """The work that has met its best term, whether or not it had a theme before."""

    def by_terms(self) -> None:
        """The best term takes all the work that uses it, and the next is judged on what is left."""
        candidates = self._candidates
        stored = {term for name in self._stored_sizes for term in whole_terms(name)}
        known = stored.intersection(candidates.users).union(candidates.standing)
        queue = [(-math.inf, term) for term in sorted(known)]
        while queue:
            before, term = heapq.heappop(queue)
            free = [work for work in candidates.users[term] if work not in self._claimed]
            if (score := candidates.score(term, free)) < -before:
                heapq.heappush(queue, (-score, term))
            elif theme := self._stored_theme(term, free) or self._new_theme(term, free):
                self._take(theme, term, free)

    def _stored_theme(self, term: Term, works: Sequence[Work]) -> Theme | None:
        """The theme that an earlier import made of a term, whatever the user has since named it."""
        earlier = sum(work.date <= self._last_stored for work in works)
        for name, count in Counter(work.theme for work in works if work.theme).most_common():
            is_most = 2 * count >= self._stored_sizes[name] and 2 * count > earlier
            if term in whole_terms(name) or (count >= 2 and is_most):
                return self._by_name[name.casefold()]
        return None

    def _new_theme(self, term: Term, free: Sequence[Work]) -> Theme | None:
        candidates, history = self._candidates, len(self._works)
        works = [work for work in free if not work.theme]
        score = candidates.score(term, works)
        count = sum(work.intent is not Intent.SUPPORT for work in works)
        fewest = _FEWEST_PIECES
        if score >= _LARGE_EFFORT and history >= _SHORT_HISTORY:
            fewest = 1 if candidates.has_page(term) else 2
        if count < fewest or score < _LEAST_SCORE * history**_GROWTH:
            return None
        # "Embedding models" is more of the stored theme of "embedding", and no sibling of it.
        first = term.partition(" ")[0]
        if stored := self._stored_theme(first, candidates.users.get(first, ())):
            return stored
        # What "preview window" has left of "preview" is no second theme.
        longer = next(
            (t for other, t in self._by_term.items() if other.startswith(f"{term} ")), None
        )
        if longer and longer.name in self._stored_sizes:
            return longer
        name = candidates.name(term, [*works, *(longer.named_by if longer else ())])
        if longer:
            longer.name = name
        return self._by_name.setdefault(name.casefold(), longer or Theme(name))

    def _take(self, theme: Theme, term: Term, works: Sequence[Work]) -> None:
        theme.terms.append(term)
        self._by_term[term] = theme
        self._claimed.update(works)
        theme.named_by.update(w for w in works if self.theme_of.setdefault(w, theme) is theme)

    def by_origin(self) -> None:
        """ "Plugin hook for embeddings" goes to embeddings if that is where they began."""
        introduced = self._candidates.introduced
        for term, theme in self._by_term.items():
            for work in self._candidates.founders(term):
                now = self.theme_of[work]
                stays = work.theme or len(now.named_by) <= _FEWEST_PIECES
                if not stays and introduced(work, [term]) > 2 * introduced(work, now.terms):
                    now.named_by.discard(work)
                    self.theme_of[work] = theme
                if self.theme_of[work] is theme:
                    theme.named_by.add(work)

    def by_identifiers(self) -> None:
        """`MockTransport` belongs with transports."""
        for work in self._works:
            if work not in self.theme_of:
                for term in identifier_parts(work.title):
                    if term in self._by_term:
                        self.theme_of[work] = self._by_term[term]

    def by_place(self, places: Mapping[Work, str]) -> None:
        """Work that has no theme joins that of most of the work in its file or module."""
        by_place = defaultdict(list)
        for work, place in places.items():
            if place:
                by_place[place].append(work)
        for works in by_place.values():
            found = (self.theme_of.get(work) for work in works)
            named = Counter(t for w, t in zip(works, found, strict=True) if t and w in t.named_by)
            for theme, count in named.most_common(1):
                if count >= 2 and 2 * count > sum(1 for work in works if work.title):
                    for work in works:
                        self.theme_of.setdefault(work, theme)
