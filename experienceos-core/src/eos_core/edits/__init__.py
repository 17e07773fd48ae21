"""Changes to one record, in place. Pass them to `Archive.update`, which saves the result.

A `claim` argument is a claim's id, a unique prefix of it, or its text. No edit but `hide_claim`,
`link`, `set_field` and those that share makes anything public that was hidden.
"""

from eos_core.edits._claims import (
    add_claim,
    date_claim,
    drop_claim,
    drop_claims,
    find_claim,
    hide_claim,
    merge_claims,
    move_claim,
    pin_claim,
    reword_claim,
    set_about,
)
from eos_core.edits._evidence import link, unlink
from eos_core.edits._fields import add_labels, set_field
from eos_core.edits._sharing import share, share_under_parent, withdraw
from eos_core.edits._themes import drop_theme, find_theme, rename_theme, set_theme

__all__ = [
    "add_claim",
    "add_labels",
    "date_claim",
    "drop_claim",
    "drop_claims",
    "drop_theme",
    "find_claim",
    "find_theme",
    "hide_claim",
    "link",
    "merge_claims",
    "move_claim",
    "pin_claim",
    "rename_theme",
    "reword_claim",
    "set_about",
    "set_field",
    "set_theme",
    "share",
    "share_under_parent",
    "unlink",
    "withdraw",
]
