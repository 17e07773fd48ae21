"""Guess what a word that matches nothing was meant to be, from the words that the view holds."""

from collections.abc import Collection, Iterator

from eos_core import technologies
from eos_search.question.concepts import Concept, Lexicon

_MOST_COMPLETIONS = 30


def corrected(concept: Concept, lexicon: Lexicon, likely: Collection[int]) -> Concept | None:
    """`likely` are the records that the rest of the query matches.

    A known name is no slip: Rust doesn't mean REST. In a question a short word is none either,
    because `games` is a letter away from `names`, and a wrong answer is worse than none.
    """
    word, index = concept.words[0], lexicon.index
    if concept.listed or len(concept.words) > 1 or not word.isalpha() or lexicon.mentions([word]):
        return None
    if not (8 if lexicon.strict else 3) <= len(word) <= 30:
        return None
    for guesses in _guesses(word, lexicon):
        fits = []
        for guess in sorted(guesses):
            meant = lexicon.concept(guess, (guess,))
            runs = meant.spellings if meant.listed else [(guess,)]
            if records := {index.record(entry) for run in runs for entry in index.matches(run)}:
                fits.append(((len(records.intersection(likely)), len(records)), meant))
        if fits:
            return max(fits, key=lambda fit: fit[0])[1]
    return None


def _guesses(word: str, lexicon: Lexicon) -> Iterator[list[str]]:
    # Whoosh counts two swapped letters as two slips, and two slips reach too many words.
    swaps = {word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1)}
    yield [guess for guess in swaps if lexicon.is_listed((guess,))]
    if len(word) > 3:
        for ending in ("", "s"):
            swapped = filter(lexicon.index.may_hold, (guess + ending for guess in swaps))
            yield [*swapped, *lexicon.index.suggestions(word + ending)]
    if len(word) > 3 and not lexicon.strict:
        longer = sorted(lexicon.index.terms(word), key=len)[:_MOST_COMPLETIONS]
        yield [term for term in longer if term.isalpha() or technologies.canonical(term)]
