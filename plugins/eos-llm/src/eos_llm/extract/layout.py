"""Where the entries of a resume begin, and how to send a long one in parts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from eos_llm.checks.sentences import Sentence
from eos_llm.providers.budget import tokens


def has_year(some: list[Sentence]) -> bool:
    return any(re.search(r"(?:19|20)\d\d", sentence.text) for sentence in some)


def opens_entry(written: list[Sentence], index: int) -> bool:
    """Whether a sentence is a heading, or follows a list and has a date close by."""
    sentence, previous = written[index], written[index - 1]
    if sentence.kind == "heading":
        return previous.kind != "heading"
    header = [each for each in written[index : index + 3] if each.kind == "prose"]
    return previous.kind == "item" and sentence.kind == "prose" and has_year(header)


def dated_lists(written: list[Sentence]) -> Iterator[tuple[Sentence, Sentence]]:
    """Each list under a date, which is surely an entry: its opening, and its first item."""
    dated = None
    for index, sentence in enumerate(written):
        if sentence.kind == "item":
            if dated:
                yield dated, sentence
            dated = None
        elif has_year([sentence]):
            only_dates = index and len(sentence.text) < 25 and written[index - 1].kind != "item"
            dated = written[index - 1] if only_dates else sentence
        elif sentence.kind == "heading":
            dated = None


def divide(written: list[Sentence], size: int) -> Iterator[list[Sentence]]:
    """Parts of about `size` tokens, cut between entries. A long entry repeats its opening lines."""
    starts = [index for index in range(1, len(written)) if opens_entry(written, index)]
    part: list[Sentence] = []
    used = 0
    for start, end in pairwise([0, *starts, len(written)]):
        entry = written[start:end]
        if part and used + _cost(entry) > size:
            yield part
            part, used = [], 0
        opening = [line for line in entry[:3] if line.kind != "item" and _cost([line]) < size // 8]
        for sentence in entry:
            if len(part) > len(opening) and used + _cost([sentence]) > size:
                yield part
                part, used = list(opening), _cost(opening)
            part.append(sentence)
            used += _cost([sentence])
    yield part


def _cost(some: list[Sentence]) -> int:
    return sum(2 + tokens(sentence.text) for sentence in some)
