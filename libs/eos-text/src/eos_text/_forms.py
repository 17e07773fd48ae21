"""The inflections of an English word, which are closer kin than the words that share its stem.

`operator` and `operation` have one stem, as do `access` and `accessibility`. Where such a
confusion would be a wrong answer, compare forms.
"""

import functools
import re

# Each row is one word whose forms follow no rule. The base comes first.
_IRREGULAR = """
build built; rebuild rebuilt; write wrote written; rewrite rewrote rewritten; lead led; run ran
make made; teach taught; win won; grow grew grown; speed sped; find found; choose chose chosen
drive drove driven; take took taken; give gave given; keep kept; hold held; send sent; sell sold
buy bought; bring brought; catch caught; draw drew drawn; speak spoke spoken; break broke broken
begin began begun; fall fell fallen; rise rose risen; pay paid; spend spent; lose lost; meet met
learn learnt; shrink shrank shrunk; freeze froze frozen; hide hid hidden; oversee oversaw overseen
index indices; matrix matrices; child children; person people; analysis analyses; steal stole stolen
get got gotten; forget forgot forgotten; see saw seen; show shown; throw threw thrown; tell told
become became; override overrode overridden; undo undid undone; bind bound
"""
_FAMILIES = {
    word: row.split() for row in re.split("; |\n", _IRREGULAR.strip()) for word in row.split()
}
_SPELLINGS = (
    (r"(?<=...)([iy])s(?=(?:e[ds]?|ers?|ing|ations?)$)", r"\1z"),
    (r"(?<=...)([iy])z(?=(?:e[ds]?|ers?|ing|ations?)$)", r"\1s"),
    (r"(?<=..[lvb])our", "or"),
    (r"(?<=..[lvb])or(?=s?$)", "our"),
)


@functools.lru_cache(maxsize=4096)
def inflections(base: str) -> frozenset[str]:
    """A folded word with its plural, its tenses and its British or American spelling.

    Some of them are not English. They are for looking up, so those do no harm.
    """
    if len(base) < 3 or not (base.isascii() and base.isalpha()):
        return frozenset({base})
    found = set(_FAMILIES[base] if _FAMILIES.get(base, [""])[0] == base else ())
    for word in {base, *(re.sub(pattern, other, base) for pattern, other in _SPELLINGS)}:
        found |= {word, word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")}
        if re.search("[^aeiou]y$", word):
            found |= {word[:-1] + "ies", word[:-1] + "ied", word + "ing"}
        elif word.endswith("e"):
            found |= {word + "d", word[:-1] + "ing"}
        else:
            doubles = re.search("[^aeiou][aeiou][bdglmnprt]$", word)
            starts = [word + word[-1]] if doubles else []
            # One syllable always doubles, so `planed` is no form of `plan`.
            starts += [] if doubles and len(re.findall("[aeiouy]+", word)) == 1 else [word]
            found |= {start + ending for start in starts for ending in ("ed", "ing")}
    return frozenset(found)


@functools.lru_cache(maxsize=1 << 14)
def bases(word: str) -> tuple[str, ...]:
    """The words of which a folded word is one of the `inflections`, itself among them."""
    if len(word) < 3 or not (word.isascii() and word.isalpha()):
        return (word,)
    spelled = {word, *(re.sub(pattern, other, word) for pattern, other in _SPELLINGS)}
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ied", "y"), ("d", ""), ("ing", "e"))
    found = {_FAMILIES.get(word, [word])[0], *spelled}
    for each in spelled:
        found |= {each.removesuffix(old) + new for old, new in endings if each.endswith(old)}
        if cut := re.fullmatch("(.+)(?:ed|ing)", each):
            found |= {cut[1], cut[1][:-1]}
    return tuple(sorted(base for base in found if word in inflections(base)))


@functools.lru_cache(maxsize=4096)
def forms(word: str) -> frozenset[str]:
    """All the `inflections` of a folded word that may itself be inflected, such as `retries`."""
    return frozenset().union(*map(inflections, bases(word)))
