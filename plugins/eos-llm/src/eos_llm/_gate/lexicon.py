"""The gate's vocabulary: which words mean the same, and which of them claim something."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files

HAN = re.compile(r"[\u3400-\u9fff]")

_IRREGULAR = """
led:lead built:build rebuilt:rebuild wrote:write written:write rewrote:rewrite rewritten:rewrite
ran:run made:make did:do done:do does:do doing:do took:take taken:take gave:give given:give got:get
went:go gone:go goes:go going:go grew:grow grown:grow rose:rise risen:rise fell:fall fallen:fall
brought:bring bought:buy sold:sell taught:teach won:win drove:drive driven:drive held:hold kept:keep
found:find chose:choose chosen:choose began:begin begun:begin spoke:speak spent:spend sent:send
met:meet saw:see seen:see shown:show oversaw:oversee overseen:oversee undertook:undertake
shrank:shrink shrunk:shrink sped:speed broke:break drew:draw drawn:draw caught:catch came:come
became:become left:leave lent:lend lost:lose paid:pay said:say stood:stand dealt:deal dug:dig
laid:lay sat:sit hid:hide hidden:hide learnt:learn thought:think redid:redo cut:cut set:set put:put
split:split freed:free panicking:panic panicked:panic sought:seek beaten:beat
forbade:forbid forbidden:forbid withdrew:withdraw froze:freeze fed:feed tore:tear children:child
analyses:analysis has:have had:have having:have
"""
_BASE_FORMS = dict(pair.split(":") for pair in _IRREGULAR.split())
# Words whose ending only looks like an inflection, or whose inflection has a sense of its own.
_UNINFLECTED = frozenset(
    {"founded", "architected", "projected", "news", "billing", "savings", "earnings", "takings"}
    | {"during", "thing", "string", "bring", "nothing", "everything", "staging", "marketing"}
    | {"speed", "need", "exceed", "feed", "embed", "advanced", "seasoned", "accounting", "its"}
    | {"rating", "ratings", "engineered", "engineering", "https", "rtos", "mvcc", "locale"}
    | {"scrapped", "stats", "seed"}
)
_BRITISH = (
    (r"(?<=\w{3})is(?=e$|e[ds]$|ing$|ations?$|ers?$)", "iz"),
    (r"(?<=\w{3})our(?=s?$|ed$|al$)", "or"),
    (r"ys(?=e$|ed$|ing$)", "yz"),
    (r"(?<=[^aeiou])tre(?=s?$)", "ter"),
    (r"(?<=\wlog)ue$|(?<=gram)me(?=s?$)", ""),
)
_DERIVATION = re.compile(
    r"(?<=\w{4})(?:ication|ization|ational|ation|ition|ator|ion|ment|anc|enc|abiliti|abl|iti|ness"
    r"|ativ|iv|ful|alli|al|li|er|or|ur|at|iz|ic|i)$"
)


@dataclass
class Lexicon:
    """Phrases are keyed by the lemmas of their words, and Chinese words by themselves."""

    senses: dict[tuple[str, ...], set[str]] = field(default_factory=lambda: defaultdict(set))
    supporters: dict[str, set[str]] = field(default_factory=dict)
    kinds: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    free: set[str] = field(default_factory=set)
    general: set[str] = field(default_factory=set)
    implied: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def look_up(self, key: tuple[str, ...]) -> frozenset[str]:
        return frozenset(self.senses.get(key, ()))


@cache
def lexicon() -> Lexicon:
    """The word lists under words/, read once."""
    known = Lexicon()
    for file in ("grammar", "actions", "claims", "things", "jargon", "names"):
        for head, words in entries(file):
            _add(known, "things" if file == "jargon" else file, head, words)
    for sense, technologies in entries("implied"):
        for technology in technologies:
            known.implied[technology.replace("_", " ")].add(sense)
    return known


def entries(kind: str) -> Iterator[tuple[str, list[str]]]:
    """The head and the words of each line of a word list."""
    text = (files(__package__) / "words" / f"{kind}.txt").read_text(encoding="utf-8")
    for line in re.sub(r"\n +", " ", text).splitlines():
        if line and not line.startswith("#"):
            head, _, words = line.partition(": ")
            yield head, words.split()


def _add(known: Lexicon, kind: str, head: str, words: list[str]) -> None:
    name, *supporters = head.replace("<", " ").split()
    sense = name.rstrip("?~")
    known.kinds[kind].add(sense)
    known.supporters[sense] = {sense, *supporters}
    if kind == "grammar" or name.endswith("?"):
        known.free.add(sense)
    if name.endswith("~"):
        known.general.add(sense)
    for word in words:
        known.senses[tuple(lemma(part) for part in word.split("_"))].add(sense)


def is_past(word: str) -> bool:
    """Whether an English word looks like a past tense or participle."""
    word = word.lower()
    if word in _BASE_FORMS:
        return not word.endswith(("s", "ing", "children"))
    return len(word) > 3 and word.endswith("ed") and not word.endswith("eed")


@lru_cache(maxsize=50_000)
def lemma(word: str) -> str:
    """One key for all inflections and both spellings of a word. It need not be a word itself."""
    word = re.sub(r"(?<=[A-Z]{2})s$", "", word).lower()
    if word in _UNINFLECTED or not (word.isascii() and word.isalpha()):
        return word
    word = _BASE_FORMS.get(word, word)
    for british, american in _BRITISH:
        word = re.sub(british, american, word)
    if len(word) > 3:
        word = re.sub(r"(?<=[sxzh])es$|(?<![su])(?<!si)s$", "", word)
    ending = re.fullmatch(r"(\w*[aeiouy]\w*?)(?:ed|ing)", word)
    if ending and word not in _UNINFLECTED:
        word = ending[1]
        if re.fullmatch(r"[^aeiou]?[aeiou][^aeiouwxy]", word):
            word += "e"
    if len(word) > 4:
        word = word.removesuffix("e")
    if len(word) > 3:
        word = re.sub(r"([^aeiou])\1$", r"\1", word)
    return re.sub(r"(?<=[^aeiou])(?:y|ie)$", "i", word)


def stem(word: str) -> str:
    """One key for a word and those derived from it: migrate, migration."""
    return _DERIVATION.sub("", lemma(word))
