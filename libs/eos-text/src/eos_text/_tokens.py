"""The one tokenizer, for English, identifiers and Chinese.

Each Chinese character is a token, and a word is characters that stand side by side. That finds
words of any length with no dictionary to load, and none to disagree with the writer.
"""

import re
import unicodedata

from eos_core import HAN

_LONGEST = 64
_KANA = "\u3040-\u3096\u30a1-\u30fa\u30fc"
_UNSPACED = _KANA + HAN
_LETTER = rf"[^\W_{_UNSPACED}]"
_TOKEN = re.compile(
    rf"[{_UNSPACED}]"
    rf"|(?<=[{_UNSPACED}])[^\w\s](?=[^\w]{{0,3}}[{_UNSPACED}])"  # No word reaches across a comma.
    r"|(?:(?<![a-z\d.])|(?<=asp)|(?<=ado)|(?<=vb))\.net(?![a-z])|r&d(?![a-z])"
    r"|\d{1,3}(?:,\d{3})+(?!\d)|\d{1,12}(?=(?:m?s|[xkm]|[kmgt]b|[qrt]ps)(?![a-z\d]))"
    r"|[cg]\+\+|[cf]#"
    rf"|{_LETTER}+(?:\.js(?![a-z\d]))?"
)
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]").match
_CAMEL_CASE = re.compile(r"(?<![A-Za-z])[A-Za-z][a-z]*(?:[A-Z]+[a-z]+)+")
_CAMEL_PART = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]{2,}")
_UNACCENTED = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "♯": "#"}


class _Folding(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        folded = unicodedata.normalize("NFKD", character).casefold()
        self[code] = "".join(
            _UNACCENTED.get(each, each)
            for each in (" " if character in "™℠" else folded)
            if unicodedata.category(each) not in ("Mn", "Cf", "Cs")
        )
        return self[code]


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Without letter case, accents, full-width forms or invisible characters."""
    return text.lower() if text.isascii() else text.translate(_FOLDING)


def is_unspaced(token: str) -> bool:
    """Whether a token is a character of a script that has no spaces, as Chinese is."""
    return _IS_UNSPACED(token) is not None


def tokens(text: str) -> list[str]:
    """The folded words, numbers and Chinese characters of a text, in order.

    `C++`, `.NET` and `Node.js` stay whole, and `max_retry_count` is three tokens. Punctuation
    between two Chinese characters is a token too, so that they don't count as side by side.
    """
    return [
        token.replace(",", "")[:_LONGEST] if len(token) > 4 else token
        for token in _TOKEN.findall(fold(text))
    ]


def spans(text: str) -> list[tuple[int, int]]:
    """Where each of the `tokens` stands in the text as it was written."""
    found = [match.span() for match in _TOKEN.finditer(fold(text))]
    if text.isascii():
        return found
    origins = [at for at, character in enumerate(text) for _ in _FOLDING[ord(character)]]
    origins.append(len(text))
    # A token ends where the next folded character begins, so it keeps its last accent.
    return [(origins[start], max(origins[end], origins[end - 1] + 1)) for start, end in found]


def camel_parts(text: str) -> dict[str, list[str]]:
    """For each token that was written like `PaymentGateway`, the words that it is made of."""
    if text[1:].islower():
        return {}
    return {
        name.lower(): [part.lower() for part in _CAMEL_PART.findall(name)]
        for name in _CAMEL_CASE.findall(text)
    }
