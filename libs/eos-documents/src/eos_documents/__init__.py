"""What the exporters share. A view goes in; a career, its skills or one page of it comes out.

Nothing here writes a claim. Within a record, every choice is made by `eos_core.highlights`.
"""

from eos_documents._career import HONOURS, JOBS, Entry, career, known_for, share_out
from eos_documents._emptiness import explain_empty
from eos_documents._lines import (
    bare_address,
    code_spans,
    home_page,
    legend,
    position,
    released,
    theme_names,
)
from eos_documents._one_page import Bullet, Item, OnePage, Section, one_page
from eos_documents._options import DocumentOptions, TailoredOptions
from eos_documents._posting import Scores, scores_for
from eos_documents._records import records_of
from eos_documents._skills import Skill, skills_line, skills_of

__all__ = [
    "HONOURS",
    "JOBS",
    "Bullet",
    "DocumentOptions",
    "Entry",
    "Item",
    "OnePage",
    "Scores",
    "Section",
    "Skill",
    "TailoredOptions",
    "bare_address",
    "career",
    "code_spans",
    "explain_empty",
    "home_page",
    "known_for",
    "legend",
    "one_page",
    "position",
    "records_of",
    "released",
    "scores_for",
    "share_out",
    "skills_line",
    "skills_of",
    "theme_names",
]
