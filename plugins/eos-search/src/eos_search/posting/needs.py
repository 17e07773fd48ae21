"""The things that one requirement names, and which of them can stand in for each other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from eos_search.posting import wording
from eos_search.question.concepts import Concept, Lexicon
from eos_search.question.cutting import Term, terms_of
from eos_search.question.periods import NUMBER, number
from eos_search.question.wording import FRAME, GENERAL

_YEARS = re.compile(
    rf"(?<![a-z\d])(?!a )({NUMBER})(?: ?\(\d+\))? ?(?:(?:[-–—~至到]|to) ?\d{{1,2}})? ?"
    r"(?:\+|plus|or more)?[ -]?(?:years?|yrs?|年)(?![a-z级])(?! old| degree)",
    re.IGNORECASE,
)


class _Fillers:
    def __contains__(self, word: object) -> bool:
        text = str(word)
        return text in wording.FILLERS or text in FRAME or text in GENERAL or text.isdecimal()


@dataclass
class Thing:
    """Words that stand together, such as `Kubernetes operators`. One piece must hold them all."""

    concepts: list[Concept]
    start: int
    end: int
    text: str = ""

    @property
    def anchors(self) -> list[Concept]:
        """The names and the terms of the trade in it."""
        return [each for each in self.concepts if each.listed or each.role == "name"]

    @property
    def names(self) -> list[Concept]:
        return [each for each in self.concepts if each.role == "name"]


class Years(NamedTuple):
    asked: int
    of: list[Thing]
    """Any one of these. With none, they are years of any work."""


class Needs(NamedTuple):
    groups: list[list[Thing]]
    """Each group is needed, and any one of its things will do."""
    years: list[Years]


def beside_a_degree(requirement: str) -> str:
    """The years that are asked for as well as a degree, and not in its place."""
    degree, years = wording.A_DEGREE.search(requirement), _YEARS.search(requirement)
    if not (degree and years):
        return ""
    if years.start() < degree.start():
        return requirement[: degree.start()]
    is_instead = re.search(r"(?i)(?:\bor|或) ?(?:\w+ ){0,3}$", requirement[: years.start()])
    return "" if is_instead and "and" not in is_instead[0] else requirement[years.start() :]


def needs_of(requirement: str, lexicon: Lexicon) -> Needs:
    figures = list(_YEARS.finditer(requirement))
    text = _YEARS.sub(lambda found: " " * len(found[0]), requirement)
    groups = _grouped(list(_things(text, lexicon)), text)
    years = []
    for figure, following in zip(figures, [*figures[1:], None], strict=False):
        end = following.start() if following else len(text)
        # `5 years of engineering, including Go` asks for no five years of Go.
        pause = re.compile(r"[,;，；]|including").search(text, figure.end(), end)
        after = [
            g for g in groups if figure.end() <= g[0].start < (pause.start() if pause else end)
        ]
        is_last = not following and not re.search("[a-z]{3}.*[a-z]{3}", text[figure.end() :])
        before = groups[-1:] if is_last and len(figures) == len(groups) == 1 and not pause else []
        subjects = [[thing for thing in group if thing.anchors] for group in after or before]
        named = [each for each in subjects if any(thing.names for thing in each)]
        subjects = named or subjects
        years += [Years(number(figure[1]), each) for each in list(filter(None, subjects)) or [[]]]
    return Needs(groups, years)


def _things(text: str, lexicon: Lexicon) -> Iterator[Thing]:
    fillers = _Fillers()
    aside = wording.ASIDE.search(text, 12)
    thing: Thing | None = None
    for term in terms_of(text, lexicon, fillers):
        concept = _concept(term, lexicon, fillers)
        if not concept or (aside and term.start > aside.start() and concept.role != "name"):
            continue
        # Two names side by side are a list without its commas.
        is_second_name = thing and thing.concepts[-1].role == concept.role == "name"
        if thing and text[thing.end : term.start] in ("", " ", "-") and not is_second_name:
            thing.concepts.append(concept)
            thing.end = term.end
        else:
            yield from [thing] if thing else ()
            thing = Thing([concept], term.start, term.end)
        thing.text = text[thing.start : thing.end]
    yield from [thing] if thing else ()


def _concept(term: Term, lexicon: Lexicon, fillers: _Fillers) -> Concept | None:
    word = " ".join(term.words) if term.text.isascii() else "".join(term.words)
    is_listed = lexicon.is_listed(term.words)
    if not (is_listed and term.named):
        is_stray = len(word) == 1 or word.endswith("ly") or all(w in fillers for w in term.words)
        if word in fillers or (is_stray and not (is_listed and len(word) > 1)):
            return None
    return lexicon.concept(term.text, term.words, named=term.named)


def _grouped(things: list[Thing], text: str) -> list[list[Thing]]:
    lists: list[tuple[list[Thing], list[str]]] = []
    for before, thing in zip([None, *things], things, strict=False):
        gap = text[before.end if before else 0 : thing.start]
        is_next = re.fullmatch(r"(?i)(?:[\s,，、/&]|and|or|an?|和|与|及|或者?)*", gap)
        if lists and (is_next or (wording.OR.search(gap) and len(gap) < 30)):
            lists[-1][0].append(thing)
            lists[-1][1].append(gap)
        else:
            lists.append(([thing], [gap]))
    groups: list[list[Thing]] = []
    for members, (lead, *gaps) in lists:
        are_examples = wording.EXAMPLES.search(lead) or re.search(r"[(（]\s*$", lead)
        is_open = re.match(r"(?i)[\s,]*(?:etc|or )|等", text[members[-1].end :])
        clause = re.split("[;，；]", text[: members[0].start])[-1]
        clause += re.split("[,;，；]", text[members[-1].end :])[0]
        is_choice = any(wording.OR.search(gap) for gap in gaps) or set(gaps) == {"/"}
        if are_examples and groups and not groups[-1][-1].anchors:
            groups[-1] = members  # They say what the vague words before them mean.
        elif are_examples and groups and not groups[-1][-1].names:
            groups[-1] += members
        elif are_examples or is_open or is_choice or wording.ANY_ONE.search(clause):
            groups.append(members)
        else:
            groups += [[each] for each in members]
    return groups
