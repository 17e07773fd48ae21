"""Word a piece of work. Beyond the author's own text, only names from the repository are used."""

import re
from collections.abc import Sequence

from eos_core import HAN
from eos_git.grouping.pieces import Piece
from eos_git.grouping.steps import Step

_CHINESE = re.compile(f"[{HAN}]")
_KANA = re.compile("[\u3040-\u30ff]")
_FIRST_COMMIT = re.compile(r"(?i)\binit|\bfirst\b|初始|首次|第一")
_NAMED_FILES = 3


def language_of(steps: Sequence[Step]) -> str:
    """Chinese authors leave many subjects to their tools, in English, so a third is enough."""
    subjects = [step.title.text for step in steps if step.title.words]
    subjects = subjects or [step.title.text for step in steps]
    with_han = [text for text in subjects if not text.isascii() and _CHINESE.search(text)]
    japanese = sum(1 for text in with_han if _KANA.search(text))
    return "zh" if 3 * len(with_han) > len(subjects) and 5 * japanese < len(with_han) else "en"


def module_title(piece: Piece) -> str:
    """Where the author's words say nothing, the module does: `Borrow (BorrowService, BorrowDao)`.

    That has no word of ours, so it reads the same in every language.
    """
    if piece.begins_history and _FIRST_COMMIT.search(piece.title.text):
        return piece.title.text
    spellings = re.findall(re.escape(piece.module), " ".join(piece.files()), re.IGNORECASE)
    module = min(spellings, default=piece.module)
    names = list(dict.fromkeys(_file_name(path, module) for path in piece.files()))
    if len(names) == 1 and names[0].startswith(f"{module}."):
        return names[0]
    return f"{module} ({', '.join(names[:_NAMED_FILES])})" if names else piece.title.text


def _file_name(path: str, module: str) -> str:
    """A class goes by its bare name."""
    name = path.rpartition("/")[2]
    bare = name.partition(".")[0]
    return bare if bare != module and bare[:1].isupper() else name
