"""Themes, weights and details for the pieces of work in a repository.

In: pieces of work from any source, and what is known of their project. Out: a theme and a weight
for each, and the sentences of the author's that are fit to quote. Nothing here reads or writes.
"""

from eos_history._changelog import Entry, entries, is_changelog, opening_words
from eos_history._labels import Label, label
from eos_history._modules import Modules
from eos_history._quotes import agreement, explanation, measured_result, sentences
from eos_history._subjects import Intent, intent_of, is_tentative, topic_words, without_hedge
from eos_history._work import Project, Work

__all__ = [
    "Entry",
    "Intent",
    "Label",
    "Modules",
    "Project",
    "Work",
    "agreement",
    "entries",
    "explanation",
    "intent_of",
    "is_changelog",
    "is_tentative",
    "label",
    "measured_result",
    "opening_words",
    "sentences",
    "topic_words",
    "without_hedge",
]
