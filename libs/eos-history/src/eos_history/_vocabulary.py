"""Learn from a project's documents and modules which terms are its own names for its parts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from eos_history._changelog import is_changelog
from eos_history._markup import plain, sections, without_code
from eos_history._terms import Term, names_nothing, terms, whole_terms, word_term
from eos_history._work import Project

# How strongly each place in the documents says that a term names a part of the project.
PAGE, HEADING, _FEATURE, _IN_A_HEADING = 1.0, 0.5, 0.35, 0.15
_LONGEST_NAMING_HEADING = 4
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]+")
# A reference has a heading for every function and option.
_CODE = re.compile(r"^\W|[_(]|^\S+-\S+$(?<![A-Z])|\w\.\w")
_FEATURES = re.compile(r"(?i)\b(?:features|highlights)\b|^why\b|特性|特点|功能")
_ITEM = re.compile(r"^\s*(?:[-*+]|\d+[.、])\s*(.{1,100})", re.M)
_NOT_A_PAGE = re.compile(r"(?i)(?:^|/)readme[^/]*$|^[^/]+$")
# With few sections, every word is in a large share of them.
_EXTRA_SECTIONS = 20


class Vocabulary:
    """The terms that stand in a project's page titles, headings and module names."""

    def __init__(self, project: Project, modules: Iterable[str]) -> None:
        self.own_name = set(terms(project.name))
        self.modules = {term for name in modules for term in whole_terms(name)}
        self.documented: dict[Term, float] = defaultdict(float)
        self.pages: set[Term] = set()
        """Those that are both the file name and the whole title of a page."""
        self.headings: dict[Term, Counter[str]] = defaultdict(Counter)
        """How each term is written where it is a heading, or a clause of one."""
        self.acronyms: dict[Term, Counter[Term]] = defaultdict(Counter)
        """What each could stand for: `fts` for a heading such as "Full-text search"."""
        self.spellings: dict[str, Counter[str]] = defaultdict(Counter)
        """For each word in lower case, how many sections write it in each way, outside code."""
        self._sections_on: Counter[Term] = Counter()
        self._in_passing: Counter[Term] = Counter()
        self._sections = _EXTRA_SECTIONS
        for path, text in project.documents.items():
            if not is_changelog(path):
                self._read(path, text)

    def spread(self, term: Term) -> float:
        """The share of sections that use a word without being about it, as "table" may be used."""
        return self._in_passing[term] / self._sections

    def _read(self, path: str, document: str) -> None:
        is_page = not _NOT_A_PAGE.search(path)
        page = set(whole_terms(path.rpartition("/")[2].partition(".")[0])) if is_page else set()
        self.documented.update(dict.fromkeys(page - {"index"}, PAGE))
        for at, (heading, text) in enumerate(sections(document)):
            is_title = is_page and at == 0
            named = self._read_heading(heading, PAGE if is_title else HEADING)
            if is_title and len(whole := whole_terms(heading)) == 1:
                self.pages.update(page.intersection(whole))
            page.update(named if is_title else ())
            words = set(_WORD.findall(text))
            for word in set(_WORD.findall(without_code(text))):
                self.spellings[word.lower()][word] += 1
            if _FEATURES.search(heading):
                for item in _ITEM.findall(text):
                    for term in terms(plain(item)):
                        self._note(term, _FEATURE)
            self._in_passing.update(set(map(word_term, words)) - named - page)
            self._sections += 1

    def _read_heading(self, heading: str, place: float) -> set[Term]:
        found = terms(heading)
        for term, written in found.items():
            self._note(term, _IN_A_HEADING * place / HEADING)
            if len(words := term.split()) == 3:
                self.acronyms["".join(word[0] for word in words)][term] += 1
                self.headings[term][written] += 1
        if _CODE.search(heading):
            return set(found)
        first, _, rest = heading.partition(" ")
        # "Showing progress bars" is about progress bars.
        chief = rest if rest and word_term(first) and names_nothing(word_term(first)) else heading
        named = whole_terms(chief) if len(heading.split()) <= _LONGEST_NAMING_HEADING else {}
        for term, written in named.items():
            self.headings[term][written] += 10 if place == PAGE else 2
        # "Extracting columns into a separate table" is about extracting.
        if first.endswith("ing") and (term := word_term(first)) and term not in named:
            named[term] = first
            self.headings[term][first] += 1
        for term in named:
            self._sections_on[term] += 1
            self._note(term, max(place, min(PAGE, HEADING * self._sections_on[term] ** 0.35)))
        return set(found)

    def _note(self, term: Term, place: float) -> None:
        self.documented[term] = max(self.documented[term], place)
