"""Read a query. Whatever is not syntax is text, so no query is an error."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from eos_core import HAN
from eos_search.index.store import Index
from eos_search.question.concepts import SAME, Concept, Lexicon
from eos_search.question.cutting import Term, terms_of
from eos_search.question.periods import Period, read_period
from eos_search.question.wording import (
    ASKING,
    BEFORE_A_VERB,
    FRAME,
    GENERAL,
    NOUNS_IN_LY,
    OPENERS,
    PERSONAL,
    ROLE_VERBS,
    SMALL,
)
from eos_text import Topic, camel_parts, tokens

_SYNTAX = re.compile(r'["|]|OR|(?<!\S)-')
_PAIR = 0.4
_PLAIN_SIGNS = str.maketrans("＂“”„「」『』－ＯＲ\u3000\n\t", '""""""""-OR   ')


@dataclass
class Question:
    lexicon: Lexicon
    asked: bool
    """It is a sentence, whose framing words are dropped, and not a list of keywords."""
    period: Period | None = None
    concepts: list[Concept] = field(default_factory=list)
    excluded: list[Concept] = field(default_factory=list)


def read_question(text: str, index: Index, topics: Sequence[Topic]) -> Question:
    text = re.sub("[\ud800-\udfff]", " ", text).translate(_PLAIN_SIGNS)
    words = tokens(re.sub(r'"[^"]*"|\S*[_/]\S*', " ", text))
    opens = len(words) > 2 and words[0] in OPENERS
    asked = bool(words) and bool(opens or PERSONAL & set(words) or re.search(ASKING, text))
    period, text = read_period(text)
    question = Question(Lexicon(index, topics, strict=asked), asked, period)
    if _SYNTAX.search(text):
        _add_clauses(text, question)
    else:
        question.concepts += _concepts(text, 0, len(text), question)
    telling = [c for c in question.concepts if c.role == "name" or "".join(c.words) not in SMALL]
    if telling or asked or period:
        question.concepts = telling
    _mark_restatements(question)
    question.concepts = list({(c.words, c.role): c for c in question.concepts}.values())
    return question


def _add_clauses(text: str, question: Question) -> None:
    from eos_search.question.syntax import clauses  # The parser is slow to import.

    for kind, parts in clauses(text):
        if kind == "not":
            question.excluded += [_whole(part, question, wide=False) for part in parts]
        elif kind == "words":
            question.concepts += _concepts(text, *parts[0][:2], question)
        else:
            question.concepts.append(_either([_whole(part, question) for part in parts]))


def _mark_restatements(question: Question) -> None:
    """In "a tricky bug that I tracked down", the last words only say the topic again."""
    topics = {c: {m.topic for m in question.lexicon.mentions(c.words)} for c in question.concepts}
    named = {topic for c in topics if c.role == "topic" for topic in topics[c]}
    for concept in question.concepts:
        concept.incidental |= concept.role == "word" and bool(topics[concept] & named)


def _whole(part: tuple[int, int, str, bool], question: Question, *, wide: bool = True) -> Concept:
    start, end, text, quoted = part
    words = tuple(tokens(text))
    if quoted:
        return question.lexicon.exact(text, words)
    concept = question.lexicon.concept(text, words, wide=wide)
    concept.span = start, end
    return concept


def _either(concepts: list[Concept]) -> Concept:
    first, *others = concepts
    for other in others:
        first.text, first.listed = f"{first.text} OR {other.text}", True
        first.types += other.types
        for run, strength in other.spellings.items():
            first.add([run], strength)
    return first


def _concepts(text: str, start: int, end: int, question: Question) -> Iterator[Concept]:
    lexicon, text = question.lexicon, text[start:end]
    terms = list(terms_of(text, lexicon, FRAME if question.asked else SMALL))
    found: list[Concept] = []
    for at, term in enumerate(terms):
        word = " ".join(term.words) if term.text.isascii() else "".join(term.words)
        is_name = term.named and lexicon.is_listed(term.words)
        is_adverb = (
            word.endswith("ly") and len(word) > 6 and not term.named and word not in NOUNS_IN_LY
        )
        if question.asked and (word in FRAME or is_adverb) and not is_name:
            continue
        if not question.asked and "_" in term.text:
            found += _identifier(term, lexicon)
            continue
        concept = lexicon.concept(term.text, term.words, named=term.named or "_" in term.text)
        concept.span = start + term.start, start + term.end
        concept.add([tuple(parts) for parts in camel_parts(term.text).values()], SAME)
        if concept.role == "word" and (word in GENERAL or word in FRAME):
            concept.role = "general"
        is_verb = at > 0 and terms[at - 1].words[0] in BEFORE_A_VERB and not concept.listed
        concept.incidental = word in ROLE_VERBS or (is_verb and concept.role == "word")
        if question.asked and found and at and terms[at - 1].text in ("or", "或", "或者"):
            concept = _either([found.pop(), concept])
        found.append(concept)
    yield from found
    # `time series` is found first where its words stand together, though `time` frames questions.
    for left, right in pairwise(terms) if question.asked else ():
        pair = (*left.words, *right.words)
        if text[left.end : right.start] == " " and SMALL.isdisjoint(pair):
            is_subject = any(concept.words in (left.words, right.words) for concept in found)
            yield from [Concept(" ".join(pair), pair, "bonus", {pair: _PAIR})] if is_subject else ()
    for run in re.findall(f"[{HAN}]{{3,12}}|[A-Za-z]+(?:-[A-Za-z]+)+", text):
        if all(term.text != run for term in terms):
            yield Concept(run, tuple(tokens(run)), "bonus", {tuple(tokens(run)): 1})


def _identifier(term: Term, lexicon: Lexicon) -> Iterator[Concept]:
    """Its words may stand apart, but the whole comes first."""
    for word in term.words:
        concept = lexicon.concept(word, (word,), wide=False)
        concept.listed = True
        concept.add([("".join(term.words),)], SAME)
        yield concept
    yield Concept(term.text, term.words, "bonus", {term.words: 1, ("".join(term.words),): SAME})
