"""Compares a sentence with its sources, in English and Chinese: numbers, names, roles and words.

It advises and never certifies. A sentence in which it finds nothing may still be false, so show
the reader the words that were added and dropped.
"""

from eos_llm.checks.comparison import Comparison, compare
from eos_llm.checks.words import Span, content_keys, same_words

__all__ = ["Comparison", "Span", "compare", "content_keys", "same_words"]
