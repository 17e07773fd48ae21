"""A concept is one thing that was asked for, with all the ways in which the index may say it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product
from typing import Literal

from eos_core import technologies
from eos_search.index.entries import AS_A_NAME, is_ambiguous
from eos_search.index.store import Index
from eos_search.question.wording import KINDS, SHORT_FORMS
from eos_text import (
    Mention,
    Topic,
    bases,
    forms,
    inflections,
    is_unspaced,
    stem,
    tokens,
    whole_mentions,
)

Words = tuple[str, ...]
Role = Literal["name", "topic", "word", "general", "bonus"]
"""A `general` word says little alone. A `bonus` is the whole of which other concepts are parts."""

# How surely a spelling means what was asked for. Below `SURE` it proves nothing.
AS_TYPED, FORM, SAME, SURE, KIN, HINT = 1.0, 0.95, 0.9, 0.8, 0.6, 0.35
_SHOWS = 0.85
_ENDINGS_OF_A_NAME = re.compile(r"\d+|\.js|s|ed|i[sz](?:e[ds]?|ing|ation)")
_MOST_COMBINATIONS = 24


@dataclass(eq=False)
class Concept:
    text: str
    """As it was written."""
    words: Words
    role: Role = "word"
    spellings: dict[Words, float] = field(default_factory=dict)
    """Runs of terms, each with how surely it means this."""
    types: tuple[str, ...] = ()
    """Any record of these types is a match."""
    listed: bool = False
    """A table of names or topics has it."""
    incidental: bool = False
    """Work without it is still about the subject, as with the verb of a question."""
    span: tuple[int, int] = (0, 0)

    def add(self, runs: Iterator[Words] | Sequence[Words], strength: float) -> None:
        for run in runs:
            self.spellings[run] = max(strength, self.spellings.get(run, 0))


class Lexicon:
    """Makes concepts. With `strict`, as for a question, a word doesn't stand for its loose kin."""

    def __init__(self, index: Index, topics: Sequence[Topic], *, strict: bool) -> None:
        self.index, self.topics, self.strict = index, topics, strict
        self._listed: dict[Words, bool] = {}

    def mentions(self, words: Sequence[str]) -> list[Mention]:
        """The topics' entries that these very words are."""
        return whole_mentions(words, self.topics)

    def is_listed(self, words: Words) -> bool:
        """Whether several tokens are one term of the trade."""
        if words not in self._listed:
            self._listed[words] = bool(
                _technology(words)
                or _kind(words)
                or any(each.kind != "hints" or len(words) > 1 for each in self.mentions(words))
                or any(" ".join(words) in row for row in SHORT_FORMS)
            )
        return self._listed[words]

    def is_one_term(self, words: Words) -> bool:
        """Keywords that are found nowhere as one term may still be found apart."""
        if not self.is_listed(words):
            return False
        if self.strict or _technology(words) or _kind(words):
            return True
        spellings = self.concept("", words).spellings
        return any(self.index.matches(run) for run in spellings if spellings[run] > HINT)

    def exact(self, text: str, words: Words) -> Concept:
        return Concept(text, words, "name", {words: AS_TYPED}, listed=True)

    def concept(
        self, text: str, words: Words, *, named: bool = False, wide: bool = True
    ) -> Concept:
        """`named`: it was written as a name. Without `wide`, topics and kinds are not read."""
        concept = Concept(text, words, "name" if named else "word")
        technology, ordinary = _technology(words), len(words) == 1 and is_ambiguous(words[0])
        if technology:
            self._add_technology(concept, technology, only=named and self.strict)
            if named or not ordinary:
                concept.role = "name"
            return concept
        concept.add([words], AS_TYPED)
        concept.add(self._inflected(words), AS_TYPED if self.strict else FORM)
        concept.add(self._respelled(words), SAME)
        for mention in self.mentions(words):
            self._add_mention(concept, mention, wide=wide)
        if wide and (kind := _kind(words)):
            if self.strict and concept.role != "topic":
                concept.spellings.clear()  # `study` asks for a degree, and not for a case study.
            concept.types, concept.role, concept.listed = kind[0], "topic", True
            for word in kind[1]:
                concept.add(self._inflected(tuple(tokens(word))), SURE)
        elif len(words) == 1 and not (self.strict and (concept.listed or named)):
            concept.add(self._kin(words[0]), KIN)
        return concept

    def _add_technology(self, concept: Concept, name: str, *, only: bool) -> None:
        concept.listed = True
        for words in {concept.words, *(tuple(tokens(each)) for each in technologies.aliases(name))}:
            strength, word = AS_TYPED if words == concept.words else SAME, words[0]
            if len(words) > 1:
                concept.add([words, ("".join(words),)], strength)
            elif is_ambiguous(word):
                concept.add([(AS_A_NAME + word,)], strength)
                if words == concept.words and not only:
                    concept.add([words], KIN)
            else:
                # A name takes an ending but is never cut short: React is no form of `reaction`.
                longer = self.index.terms(word) if len(word) > 2 else ()
                endings = [(t,) for t in longer if _ENDINGS_OF_A_NAME.fullmatch(t, len(word))]
                concept.add(endings, SAME)
                concept.add([words], strength)

    def _add_mention(self, concept: Concept, mention: Mention, *, wide: bool) -> None:
        concept.listed |= mention.kind != "hints" or " " in concept.text
        entries = [(mention.spellings, SAME)]
        if wide and mention.kind == "names":
            topic, concept.role = mention.topic, "topic"
            entries += [(each, SURE) for each in topic.names]
            entries += [(each, SAME if self.strict else _SHOWS) for each in topic.words]
            entries += [(each, HINT) for each in topic.hints]
        for spellings, strength in entries:
            for words in filter(None, (tuple(tokens(each)) for each in spellings)):
                if len(words) == 1 and is_ambiguous(words[0]):
                    concept.add([(AS_A_NAME + words[0],)], strength)
                else:
                    concept.add(self._inflected(words, bases=True), strength)

    def _inflected(self, words: Words, *, bases: bool = False) -> Iterator[Words]:
        vary = inflections if bases else forms
        held = []
        for word in words:
            held.append(sorted(filter(self.index.may_hold, vary(word))))
            if not held[-1]:
                break
        return islice(product(*held), _MOST_COMBINATIONS)

    def _respelled(self, words: Words) -> Iterator[Words]:
        """Joined or apart, and in short: `realtime` and `real-time`, `repo` and `repository`."""
        word, written = "".join(words), " ".join(words)
        if is_unspaced(word) or word.isdecimal():
            return
        for row in SHORT_FORMS:
            if not forms(written).isdisjoint(row):
                for each in row:
                    yield from self._inflected(tuple(each.split()))
        yield (f"{word.removesuffix('js').rstrip('.')}.js",)
        if len(words) > 1:
            yield from self._inflected((word,))
        elif 4 <= len(word) <= 30:
            least = 3 if self.strict else 1
            yield from ((word[:at], word[at:]) for at in range(least, len(word) - least + 1))

    def _kin(self, word: str) -> Iterator[Words]:
        """Words of the same stem: `crawling` finds crawler. An operator is no operation, though."""
        if len(word) < 4 or not (word.isascii() and word.isalpha()):
            return
        if self.strict and re.search("(?:[eo]rs?|ity|ive|al)$", word):
            return
        roots = {_root(form) for form in (word, word.replace("is", "iz"))}
        for term in self.index.terms(min(roots)[: max(3, len(min(roots)) - 2)]):
            if technologies.canonical(term) and not is_ambiguous(term):
                if word.startswith(term) and _ENDINGS_OF_A_NAME.fullmatch(word, len(term)):
                    yield (term,)
            elif _root(term) in roots:
                yield (term,)


def _root(word: str) -> str:
    return re.sub(r"(?<=....)(?:er|or|e)$", "", stem(word))


def _technology(words: Words) -> str | None:
    names = (gap.join(words) for gap in (" ", "", "/"))
    return next(filter(None, map(technologies.canonical, names)), None)


def _kind(words: Words) -> tuple[tuple[str, ...], list[str]] | None:
    keys = ((*words[:-1], form) for form in bases(words[-1]))
    return next((KINDS[key] for key in keys if key in KINDS), None)
