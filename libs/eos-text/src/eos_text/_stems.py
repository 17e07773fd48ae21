"""The one stemmer, so that search, themes and checks agree on which words are the same."""

import functools

import Stemmer  # type: ignore[import-not-found]


@functools.lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The Snowball stem of an English word, in lower case. Other words stay as they are."""
    result: str = Stemmer.Stemmer("english", 0).stemWord(word.lower())  # One isn't thread-safe.
    return result
