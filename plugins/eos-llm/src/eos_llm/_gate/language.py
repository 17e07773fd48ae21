"""Tells English from Chinese, and both from languages that the rules can't read."""

from __future__ import annotations

import re
from typing import Literal

from .lexicon import HAN

_OTHER_SCRIPT = re.compile(r"[\u0370-\u03bb\u03bd-\u1cff\u3040-\u30ff\uac00-\ud7af]")
_ENGLISH = re.compile(r"\b(?:the|an?|of|to|and|in|on|for|with|by|from|at|was|is|that)\b", re.I)
_EUROPEAN = re.compile(
    r"\b(?:der|das|und|von|mit|auf|für|eine?|le|la|les|des|du|et|une?|pour|avec|el|los|las|del|de"
    r"|y|con|para|por|il|di|em|het|een|van)\b"
)


def language_of(text: str) -> Literal["english", "chinese", "other"] | None:
    """None for a text with no words, such as a bare number."""
    han, english = len(HAN.findall(text)), len(_ENGLISH.findall(text))
    words = len(re.findall(r"[A-Za-z]{2,}", text))
    if len(_OTHER_SCRIPT.findall(text)) > max(words, han / 4):
        return "other"
    # Chinese prose is full of Latin names, and English prose may name a Chinese company.
    if han and (han > 4 * english if english else han >= words):
        return "chinese"
    if len(_EUROPEAN.findall(text)) > english + 1:
        return "other"
    return "english" if words else None


def is_translation(statement: str, texts: list[str]) -> bool:
    """Whether a statement is in a language that none of its sources is in."""
    languages = {language_of(text) for text in texts} - {None}
    if not languages or language_of(statement) in {*languages, None}:
        return False
    # A short mixed text can be taken for either, so shared Chinese words decide.
    chinese = re.findall(f"{HAN.pattern}+", statement)
    latin = {word.lower()[:3] for word in re.findall("[A-Za-z]{3,}", statement)}
    given = " ".join(texts).lower()
    shared = sum(start in given for start in latin)
    return not (chinese and all(run in given for run in chinese) and 2 * shared >= len(latin))
