"""Write a term as a heading, in a form and a case that the project itself uses."""

import re
from collections import Counter
from collections.abc import Sequence

from eos_history._general_words import ABBREVIATIONS, INITIALS
from eos_history._markup import without_code
from eos_history._terms import Term
from eos_history._vocabulary import Vocabulary

_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*")
_NO_VOWEL = re.compile(r"[b-df-hj-np-tv-xz]{2,5}\d*")


def heading_for(
    term: Term, in_titles: Sequence[str], titles: Sequence[str], vocabulary: Vocabulary
) -> str:
    """`in_titles` are the ways in which the `titles` of its work write it."""
    forms = Counter(in_titles) + vocabulary.headings.get(term, Counter())
    uses = Counter(form.lower() for form in forms.elements())
    written = max(sorted(uses), key=lambda form: uses[form] ** 0.5 * _fitness(form))
    # A heading may have a capital for each word, so its case says nothing.
    spellings = Counter(word for title in titles for word in _WORD.findall(without_code(title)))

    def spelled(word: re.Match[str]) -> str:
        own = Counter({each: n for each, n in spellings.items() if each.lower() == word[0]})
        return _usual_case(word[0], own + vocabulary.spellings.get(word[0], Counter()))

    name = _WORD.sub(spelled, written.replace("_", " "))
    return name[0].upper() + name[1:] if name.partition(" ")[0].islower() else name


def _fitness(form: str) -> float:
    """A heading is rather a plural or an "-ing" than a verb's past or a name in code."""
    if "_" in form or form in ABBREVIATIONS or form.endswith("ed"):
        return 0.2
    if form.endswith(("s", "ing", "ion")):
        return 3
    return 0.5 if "-" in form and " " not in form else 1


def _usual_case(word: str, spellings: Counter[str]) -> str:
    """`SQLite` and `ASGI`, though people often type them small; but not `PAGER` for "pager"."""
    if word in INITIALS or _NO_VOWEL.fullmatch(word):
        return word.upper()
    for spelling, count in sorted(spellings.items(), key=lambda each: (-each[1], each[0])):
        if spelling[1:] != word[1:] and 3 * count >= spellings.total():
            return spelling
    return word
