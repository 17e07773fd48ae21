"""Guess what a word that matches nothing was meant to be, from the words that the view holds."""

from collections.abc import Collection
from itertools import islice

from eos_core import technologies
from eos_search._matching import Matcher
from eos_search._passages import passage_at
from eos_search._query import Term
from eos_search._tokens import is_unspaced, tokens
from eos_search._words import root, slips, swaps

_MOST_CORRECTIONS = 8  # Each costs hundreds of look-ups, and a query of more is no slip.
_MOST_GUESSES = 30
_START = 3


class Corrector:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._tries = _MOST_CORRECTIONS
        self._changes: dict[tuple[int, int], str] = {}

    def correct(self, term: Term, likely: Collection[int]) -> Term:
        """The term as it was probably meant. `likely` are the records that the rest matches."""
        if term.quoted:
            return term
        if is_unspaced(term.words[0]):
            words = self._swapped(term.words) or self._replaced(term.words) or term.words
        else:
            words = tuple(self._word(word, likely) for word in term.words)
        for span, typed, meant in zip(term.spans, term.words, words, strict=True):
            if typed != meant:
                self._changes[span] = meant
        return term._replace(words=words)

    def rewritten(self, query: str) -> str | None:
        """The query with its corrections, if it has any."""
        for (start, end), word in sorted(self._changes.items(), reverse=True):
            query = query[:start] + word + query[end:]
        return query if self._changes else None

    def _swapped(self, characters: tuple[str, ...]) -> tuple[str, ...] | None:
        """Two characters the other way round are most often another word, so those are left."""
        guesses = sorted(swaps("".join(characters))) if 2 < len(characters) < 12 else ()
        return next((tuple(g) for g in guesses if self._matcher.sequence(g)), None)

    def _replaced(self, characters: tuple[str, ...]) -> tuple[str, ...] | None:
        """An input method's wrong choice of one character, read from the text that has the rest."""
        count = len(characters)
        index = self._matcher.index
        for at in range(count) if 4 <= count < 12 else ():
            rest = [(n, index.postings(each)) for n, each in enumerate(characters) if n != at]
            holders = set.intersection(*(set(postings) for _, postings in rest))
            gaps = (
                (record, gap)
                for record in sorted(holders, key=lambda each: (index.lengths[each], each))
                for gap in sorted(
                    set.intersection(*({p - n + at for p in each[record]} for n, each in rest))
                )
            )
            for record, gap in islice(gaps, _MOST_GUESSES):
                passage = passage_at(index.passages(record), gap)
                run = [t if is_unspaced(t) else "" for t in ("", *tokens(passage.text), "")]
                place = gap - passage.start + 1
                if not 0 < place < len(run) - 1 or not run[place]:
                    continue
                # At an end, the text must end too: 分布式锁 is no slip for part of 分布式缓存.
                if not (at == 0 and run[place - 1]) and not (at == count - 1 and run[place + 1]):
                    return (*characters[:at], run[place], *characters[at + 1 :])
        return None

    def _word(self, word: str, likely: Collection[int]) -> str:
        if self._matcher.word(word) or not self._tries:
            return word
        self._tries -= 1
        best, best_fit = word, (0, 0)
        for guess_at in (self._slips, self._completions, self._slips_of_other_forms):
            for guess in sorted(guess_at(word)):
                found = self._matcher.word(guess)
                if (fit := (sum(record in likely for record in found), len(found))) > best_fit:
                    best, best_fit = guess, fit
            if best_fit[0] or (best != word and not likely):
                break
        return best

    def _slips(self, word: str) -> list[str]:
        """Most guesses begin as the word does, and one scan of those terms rules them out."""
        index, start = self._matcher.index, word[:_START]
        near = set(index.terms(start)) if (guesses := slips(word)) else set()
        return [
            guess
            for guess in guesses
            if technologies.canonical(guess)
            or ((guess in near or not guess.startswith(start)) and index.postings(guess))
        ]

    def _completions(self, word: str) -> list[str]:
        """`kube`. A whole name is never completed, so Java doesn't find JavaScript."""
        if len(word) < 4 or not word.isalpha() or technologies.canonical(word):
            return []
        index = self._matcher.index
        held = filter(index.postings, sorted(index.terms(word), key=len))
        return list(islice(held, _MOST_GUESSES))

    def _slips_of_other_forms(self, word: str) -> list[str]:
        """`migartion`, where the records only say `migrated`."""
        if len(word) < 7:
            return []
        index = self._matcher.index
        starts = {each[:_START] for each in (word, *swaps(word))}
        near = [term for start in starts for term in index.terms(start) if len(term) > 4]
        longer_starts = {term[: _START + 1] for term in near}
        guesses = [guess for guess in slips(word) if guess[: _START + 1] in longer_starts]
        roots = set(map(root, guesses))
        forms = (term for term in near if root(term) in roots and not technologies.canonical(term))
        return list(filter(index.postings, forms))
