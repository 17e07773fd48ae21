"""Judge which terms of an author's titles could name a theme, and which work began each."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from eos_history._general_words import GENERAL_CHINESE, PLATFORMS
from eos_history._names import heading_for
from eos_history._subjects import Intent, chinese_runs
from eos_history._terms import (
    Term,
    is_general,
    is_within,
    names_nothing,
    terms,
    whole_terms,
    word_term,
)
from eos_history._vocabulary import HEADING, PAGE, Vocabulary
from eos_history._work import Work

# What each sign adds to a term's standing, beside its place in the documents.
_MODULE, _SCOPE, _PROPER_NAME, _PHRASE, _ONE_PLACE = 0.35, 0.45, 0.25, 0.25, 0.2
_LEAST_STANDING = 0.25
# A word that this share of the documents use in passing loses half of its standing.
_EVERYDAY = 0.2
# After this much work on a term, in squared sizes, the next piece began it half as much.
_BEGINNING, _ANY_PIECE = 0.2, 0.05
_PLATFORMS, _OF_A_PLATFORM = frozenset(map(word_term, PLATFORMS.split())), 0.6
_IN_EVERY_PROJECT = frozenset(map(word_term, ("api", "cli", "help", "ui", "versions")))
_ASIDE = re.compile(r" \([^()]*\)$")


class Candidates:
    """The terms of the titles and scopes of some work, each with the work that uses it.

    `sizes` has each piece's size in its time.
    """

    def __init__(
        self, sizes: Mapping[Work, float], vocabulary: Vocabulary, modules: Mapping[str, str]
    ) -> None:
        self._sizes, self._vocabulary, self._modules = sizes, vocabulary, modules
        self.users: dict[Term, list[Work]] = defaultdict(list)
        """The oldest first."""
        for work in sorted(sizes, key=lambda work: work.date):
            for term in _terms_of(work):
                self.users[term].append(work)
        scopes = Counter(work.scope for work in sizes if work.scope)
        self._scopes = {term for scope, n in scopes.items() if n > 1 for term in whole_terms(scope)}
        self._module_sizes = Counter(modules[work.path] for work in sizes)
        self._spelled_out = set(self._join_spellings())
        self.standing = {
            term: found
            for term, users in self.users.items()
            if (len(users) > 1 or term in vocabulary.documented)
            and (found := self._standing(term)) >= _LEAST_STANDING
        }
        """How surely each term names a part of the project: 1 or more if surely."""
        self._earliness: dict[Work, dict[Term, float]] = defaultdict(dict)
        for term in self.standing:
            self._find_beginning(term)

    def score(self, term: Term, works: Iterable[Work]) -> float:
        """How good a theme `works` would make. One large effort counts as much as a few pieces."""
        sizes = (self._sizes[work] for work in works if work.intent is not Intent.SUPPORT)
        return self.standing.get(term, 0) ** 2 * math.sqrt(sum(0.5 + 4 * s * s for s in sizes))

    def introduced(self, work: Work, among: Collection[Term] | None) -> float:
        """From 0 to 1: how far a piece began a part of the project, or one of those in `among`."""
        return max(
            (
                early * min(1, self.standing[term] + (0 if among is None else _PHRASE))
                for term, early in self._earliness.get(work, {}).items()
                if among is None or term in among
            ),
            default=0,
        )

    def has_page(self, term: Term) -> bool:
        return term in self._vocabulary.pages

    def founders(self, term: Term) -> list[Work]:
        """The pieces with which a term's work began."""
        return [w for w in self.users[term] if self._earliness.get(w, {}).get(term, 0) > 0.25]

    def name(self, term: Term, works: Sequence[Work]) -> str:
        """A term as a heading. "foreign" is written "Foreign keys" if most of `works` say that."""
        found = [_terms_of(work) for work in works]
        longer = Counter(other for each in found for other in each if is_within(term, other))
        most = max(2, 0.6 * len(works))
        usual = sorted(other for other, n in longer.items() if n >= most and other in self.standing)
        term = max(usual, key=len, default=term)
        forms = [each[term] for each in found if term in each]
        return heading_for(term, forms, [work.title for work in works], self._vocabulary)

    def _join_spellings(self) -> Iterable[Term]:
        """Count `FTS` and `fulltext` as "full-text search" where a heading has that."""
        vocabulary = self._vocabulary
        longer = {
            word_term(re.sub("[ _-]", "", next(iter(forms)))): term
            for term, forms in vocabulary.headings.items()
            if term.count(" ") == 1
        }
        for short, meanings in vocabulary.acronyms.items():
            term, times = meanings.most_common(1)[0]
            if times > 1 and vocabulary.spellings[short][short.upper()] > 1:
                longer[short] = term
        for short, term in longer.items():
            if short in self.users:
                users = dict.fromkeys([*self.users.pop(short), *self.users[term]])
                self.users[term] = sorted(users, key=lambda work: work.date)
                yield term

    def _standing(self, term: Term) -> float:
        vocabulary, words = self._vocabulary, term.split()
        documented = vocabulary.documented.get(term, 0)
        if names_nothing(term) or not vocabulary.own_name.isdisjoint(words):
            return 0
        recurs = len(self.users[term]) > 1
        in_one_place = recurs and term.isascii() and self._is_in_one_place(term)
        is_module = term in vocabulary.modules
        is_part = (is_module and in_one_place) or self.has_page(term)
        is_own = term in self._scopes or (is_part and term not in _IN_EVERY_PROJECT)
        if is_general(term) and not (is_own or (words[1:] and documented >= HEADING)):
            return 0
        if not term.isascii():
            signs = _PHRASE + _ONE_PLACE if self._is_chinese_word(term) else -documented
        elif term in self._spelled_out:
            signs = _PHRASE + _PROPER_NAME
        elif len(words) > 1:
            signs = _PHRASE * self._cohesion(term, documented)
        else:
            signs = _PROPER_NAME * self._is_proper_name(term)
        signs += _MODULE * is_module + _SCOPE * (term in self._scopes) + _ONE_PLACE * in_one_place
        everyday = _EVERYDAY * (2 if documented == PAGE else 1)
        standing = (documented + signs) / (1 + (vocabulary.spread(term) / everyday) ** 2)
        return standing * (_OF_A_PLATFORM if term in _PLATFORMS else 1)

    def _cohesion(self, phrase: Term, documented: float) -> float:
        """From 0 to 2: whether a phrase is a name, as one is whose first word has no other use."""
        first, uses = phrase.partition(" ")[0], len(self.users[phrase])
        if is_general(first):
            return documented >= HEADING
        share = uses / max(uses, len(self.users.get(first, ())))
        return max(documented >= HEADING, 2 * share * min(1, uses / 8))

    def _find_beginning(self, term: Term) -> None:
        """The first work on a term began it, and the more followed, the more that counts."""
        users = [work for work in self.users[term] if work.intent is not Intent.SUPPORT]
        followed = min(1, 0.4 + 0.2 * math.log(len(users) or 1))
        before = 0.0
        for work in users:
            self._earliness[work][term] = followed * 0.5 ** (before / _BEGINNING)
            if (before := before + _ANY_PIECE + self._sizes[work] ** 2) > 5 * _BEGINNING:
                break

    def _is_proper_name(self, term: Term) -> bool:
        """Whether it mostly has a capital letter, and not because it begins the title."""
        users = self.users[term][:20]
        with_capitals = [work for work in users if not work.title[1:].islower()]
        if 2 * len(with_capitals) <= len(users):
            return False
        forms = ((work, terms(work.title).get(term, "")) for work in with_capitals)
        capitals = sum(
            not form[1:].islower() or (form[0].isupper() and not work.title.startswith(form))
            for work, form in forms
            if form
        )
        return 2 * capitals > len(users)

    def _is_in_one_place(self, term: Term) -> bool:
        """Whether its work is mostly in one module, which most other work is not."""
        users = self.users[term]
        module, count = Counter(self._modules[work.path] for work in users).most_common(1)[0]
        return 3 * count >= 2 * len(users) and 3 * self._module_sizes[module] <= len(self._sizes)

    def _is_chinese_word(self, term: Term) -> bool:
        """A word stands at times by itself, or beside general words. Part of one never does."""
        runs = (run for work in self.users[term] for run in chinese_runs(_text_of(work)))
        alone = any(term in (run, *GENERAL_CHINESE.split(run)) for run in runs)
        return alone and not GENERAL_CHINESE.match(term)


def _text_of(work: Work) -> str:
    title = _ASIDE.sub("", work.title) if work.title.endswith(")") else work.title
    return f"{title}; {work.scope}" if work.scope else title


def _terms_of(work: Work) -> dict[Term, str]:
    return terms(_text_of(work))
