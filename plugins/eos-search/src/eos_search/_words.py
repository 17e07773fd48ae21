"""The other ways to write a word: its forms, its other names and its likely slips."""

import re
import string
from functools import lru_cache

from whoosh.lang.porter2 import stem

from eos_core import technologies
from eos_search._tokens import tokens

# Each line is one word. A stemmer cannot tell that these belong together.
_IRREGULAR = """
build built; rebuild rebuilt; write wrote written; rewrite rewrote rewritten; lead led; run ran
make made; teach taught; win won; grow grew grown; speed sped; find found; choose chose chosen
drive drove driven; take took taken; give gave given; keep kept; hold held; send sent; sell sold
buy bought; bring brought; catch caught; draw drew drawn; speak spoke spoken; break broke broken
begin began begun; fall fell fallen; rise rose risen; pay paid; spend spent; lose lost; meet met
learn learnt; shrink shrank shrunk; freeze froze frozen; hide hid hidden; oversee oversaw overseen
index indices; matrix matrices; child children; person people; fast faster fastest; add added adding
reduce reduction; produce production; recognize recognition; reconcile reconciliation
verify verification; notify notification; classify classification; modify modification
simplify simplification; scale scalable scalability; analyze analysis analyses; retry retries
"""
# Short forms that are no technology's name, so `eos_core.technologies` doesn't know them.
_SHORT_FORMS = """
ml|machine learning; ai|artificial intelligence; nlp|natural language processing; db|database
llm|large language model; ci|continuous integration; sso|single sign on; ui|user interface
ux|user experience; a11y|accessibility; i18n|internationalization|internationalisation
l10n|localization|localisation; auth|authentication; auth|authorization|authorisation
2fa|mfa|two factor; perf|performance; config|configuration; docs|documentation; repo|repository
infra|infrastructure; app|application; cli|command line; e2e|end to end; mq|message queue
gc|garbage collection; ocr|optical character recognition; pr|pull request; qa|quality assurance
"""
_BRITISH = (
    (r"(?<=...)([iy])s(?=(?:e[ds]?|ers?|ing|ations?)$)", r"\1z"),
    (r"(?<=..[lvb])our", "or"),
)
_ENDINGS_OF_A_NAME = re.compile(r"\d+|\.js|s|ed|ing|i[sz](?:e[ds]?|ing|ation)")


def _rows(table: str) -> list[str]:
    return table.strip().replace("\n", "; ").split("; ")


_FAMILIES = {word: row.split() for row in _rows(_IRREGULAR) for word in row.split()}


@lru_cache(maxsize=4096)
def root(word: str) -> str:
    """What the forms of an English word share: `parsers` and `parsing` are both `pars`."""
    for pattern, american in _BRITISH:
        word = re.sub(pattern, american, word)
    family = _FAMILIES.get(word) or _FAMILIES.get(word.removesuffix("s"))
    stemmed: str = stem(family[0] if family else word)
    return re.sub(r"(?<=....)(?:er|or|e)$", "", stemmed)


def beginnings(word: str) -> set[str]:
    """Every form of the word starts with one of these."""
    if not _is_english(word) or technologies.canonical(word):
        return {word} if len(word) > 2 else set()
    shared = root(word).rstrip("eiy")
    family = (each for each in _FAMILIES if each[0] == word[0] and root(each) == root(word))
    return {shared[: max(3, len(shared) - 1)] if len(shared) > 1 else word, *family}


def is_form_of(word: str, other: str) -> bool:
    """A name takes an ending but is never cut short: React is no form of `reaction`."""
    if other == f"{word}.js":
        return True
    if technologies.canonical(word):
        return other.startswith(word) and bool(_ENDINGS_OF_A_NAME.fullmatch(other, len(word)))
    if technologies.canonical(other) and not is_ambiguous(other):
        return is_form_of(other, word)
    return _is_english(other) and root(word) == root(other)


def _is_english(word: str) -> bool:
    return len(word) > 2 and word.isascii() and word.isalpha()


@lru_cache(maxsize=65536)
def is_ambiguous(word: str) -> bool:
    """Whether a technology's name is also an ordinary word, as `go` and `node` are."""
    return bool(technologies.canonical(word)) and not technologies.mentioned(f"with {word} and")


def other_names(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    """The other names of what these tokens name, as tokens."""
    written = " ".join(words)
    names = [*(technologies.aliases(written) or technologies.aliases("".join(words)))]
    for row in _rows(_SHORT_FORMS):
        if written in (forms := row.split("|")) or written.removesuffix("s") in forms:
            names += forms
    if written.endswith("js") and len(written) > 3:
        bare = written[:-2].rstrip(". ")
        names += [f"{bare}.js", f"{bare}js"]
    return [name for name in dict.fromkeys(tuple(tokens(name)) for name in names) if name != words]


def swaps(word: str) -> set[str]:
    return {word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1)} - {word}


def slips(word: str) -> set[str]:
    """Everything one letter away. A shorter word is a letter away from too much, and a real
    name is no slip: Rust, in an archive without it, doesn't mean REST.
    """
    if technologies.canonical(word) or len(word) > 30 or word.isdecimal():
        return set()
    if len(word) < 4 or not word.replace(".", "").isalpha():
        return set(filter(technologies.canonical, swaps(word)))
    letters = {*string.ascii_lowercase, *word, ""}
    cuts = [(word[:i], word[i:]) for i in range(len(word) + 1)]
    changed = {a + letter + b[skip:] for a, b in cuts for letter in letters for skip in (0, 1)}
    return (changed | swaps(word)) - {word}
