"""Rule 3: every name is in the source or its record's heading."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .clauses import Reading
from .comparison import Comparison
from .lexicon import HAN
from .spelling import respellings
from .terms import Term

_INSTITUTION = re.compile(
    r"(?:在|于|加入|就职于|任职于)([\u3400-\u9fff]{2,6}?(?:公司|集团|银行|大学|学院|医院|科技|研究院))"
)
_PLACING = ("at", "in", "for", "to", "joined", "attended", "在", "于", "为", "加入", "参加")
_MAKERS = ("Amazon", "Google", "Microsoft", "HashiCorp")
_NOT_A_NAME = re.compile("[该这那本某的其一各]|所在|不同|其他")


def faults(comparison: Comparison) -> Iterator[str]:
    for name in foreign(comparison):
        yield f'"{name}" is not in the source or its heading'
    for term in comparison.statement.terms:
        if _is_false_employer(term, comparison):
            yield f'the source does not say that the user was at "{term.text}"'


def _is_false_employer(term: Term, comparison: Comparison) -> bool:
    """Whether a name that the source only mentions has become the place of work."""
    clause = comparison.statement.clause_of[term]
    before, after = clause.before(term)[-1:], clause.after(term)[:1]
    if not before or before[0].text.lower() not in ("at", "在"):
        return False
    if before[0].han and (term.technology or not all(word in clause.verbs for word in after)):
        return False  # "在 Safari 下" is a setting
    if not is_name(term, comparison.statement) or comparison.in_heading(term):
        return False
    places = {match: comparison.clause_of[match] for match in comparison.matches(term)}
    return bool(places) and not any(
        not place.verbs or any(word.text.lower() in _PLACING for word in place.before(match)[-3:])
        for match, place in places.items()
    )


def foreign(comparison: Comparison) -> Iterator[str]:
    """The statement's names that neither the sources nor their headings have."""
    statement = comparison.statement
    given = "\n".join(r.text for r in comparison.sources + comparison.headings)
    for term in statement.terms:
        if is_name(term, statement) and not _is_given(term, comparison, given):
            yield term.text
    for match in _INSTITUTION.finditer(statement.text):
        if match[1][:2] not in given and not _NOT_A_NAME.search(match[1]):
            yield match[1]


def is_name(term: Term, reading: Reading) -> bool:
    if term.technology or term.is_a("names"):
        return True
    word = term.text
    among_chinese = HAN.search(reading.text[max(0, term.start - 2) : term.end + 2]) is not None
    if among_chinese and word.istitle() and not (term.amount or term.is_a("things")):
        return True
    if term.han or not term.content:
        return False
    before = reading.text[: term.start].rstrip(" \"'“*-•(")
    opens_sentence = not before or before[-1] in ".!?:\n"
    if term.senses:  # "the App Store", but not in A Title Written Like This
        prose = re.search(r"\b[a-z]{4,}", reading.text) is not None
        return word.istitle() and prose and not opens_sentence and not term.is_a("claims")
    odd_spelling = any(char.isupper() or char.isdigit() for char in word[1:])
    return odd_spelling or among_chinese or (word[0].isupper() and not opens_sentence)


def _is_given(term: Term, comparison: Comparison, given: str) -> bool:
    if comparison.matches(term) or comparison.in_heading(term):
        return True
    following = comparison.statement.clause_of[term].after(term)[:1]
    if term.text in _MAKERS and any(t.technology and comparison.matches(t) for t in following):
        return True  # "Google BigQuery"
    if (short := re.fullmatch(r"([A-Z]{2,4})(\d+)", term.text)) and re.search(
        r"\b" + "[a-z]* ?".join([*short[1], short[2]]) + r"\b", given
    ):
        return True  # "IE11"
    if term.technology:
        words = term.text.lower().split()
        return len(words) > 1 and set(words) <= set(re.findall(r"[\w.+#]+", given.lower()))
    if re.search(rf"(?<![a-z]){re.escape(term.text)}(?![a-z0-9])", given, re.IGNORECASE):
        return True
    return any(respellings(term, comparison.statement, head) for head in comparison.headings)
