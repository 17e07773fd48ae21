"""Search keys that know the gate's synonyms, cheap enough to take from a whole archive."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from eos_core.technologies import canonical

from .lexicon import lemma, lexicon, stem

_RUNS = re.compile(r"[\u3400-\u9fff]+|[^\W\d_\u3400-\u9fff][^\W_\u3400-\u9fff]*[+#]*|\d[\d,.]*\d")


def search_keys(text: str) -> set[str]:
    """One key for each word that bears meaning, and for each pair of Chinese characters."""
    keys: set[str] = set()
    for run in _RUNS.findall(unicodedata.normalize("NFKC", text)):
        chinese = "\u3400" <= run[0] <= "\u9fff"
        words = [run[at : at + 2] for at in range(max(len(run) - 1, 1))] if chinese else [run]
        keys.update(map(_key, words))
    return keys - {""}


@lru_cache(maxsize=100_000)
def _key(word: str) -> str:
    known = lexicon()
    senses = known.look_up((lemma(word),))
    technology = canonical(word)
    if technology and (word[0].isupper() or not senses):
        return technology
    if senses & known.free:
        return ""
    return min(senses) if senses else stem(word.replace(",", ""))


def narrow(text: str, statement: str, limit: int) -> str:
    """The sentences of a long text that bear most on a statement, whole and in their order."""
    if len(text) <= limit:
        return text
    wanted = search_keys(statement)
    sentences = re.split(r"(?<=[。！？\n])|(?<=[.!?]) ", text)
    ranked = sorted(enumerate(sentences), key=lambda each: -len(search_keys(each[1]) & wanted))
    kept = []
    for index, sentence in ranked:
        if len(sentence) <= limit:
            kept.append((index, sentence))
            limit -= len(sentence) + 1
    return "\n".join(sentence for _, sentence in sorted(kept))
