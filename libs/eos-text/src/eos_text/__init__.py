"""Words, stems and interview topics, in English and Chinese."""

from eos_text._forms import bases, forms, inflections
from eos_text._stems import stem
from eos_text._tokens import camel_parts, fold, is_unspaced, spans, tokens
from eos_text._topics import (
    Mention,
    Topic,
    mentions,
    topics,
    topics_file,
    topics_in,
    whole_mentions,
)

__all__ = [
    "Mention",
    "Topic",
    "bases",
    "camel_parts",
    "fold",
    "forms",
    "inflections",
    "is_unspaced",
    "mentions",
    "spans",
    "stem",
    "tokens",
    "topics",
    "topics_file",
    "topics_in",
    "whole_mentions",
]
