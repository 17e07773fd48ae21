"""Word a claim. Beyond the author's own text, only facts of the history are added."""

from dataclasses import dataclass

from eos_git._bundling import main_area
from eos_git._pieces import Piece
from eos_git._subjects import Intent
from eos_git._text import CHINESE


@dataclass(frozen=True)
class Phrases:
    """The few words that are ours, in the language that the author writes."""

    separator: str
    more: str
    more_in: str
    changes_to: str
    listing: str
    aside: str
    shared: str
    partly_shared: str
    maintenance: str
    share: str
    all_commits: str


ENGLISH = Phrases(
    separator="; ",
    more="{}; and {count} smaller changes",
    more_in="{}; and {count} more changes in {area}",
    changes_to="Changes to {}",
    listing=", ",
    aside="{} ({})",
    shared="co-authored",
    partly_shared="partly co-authored",
    maintenance="Routine maintenance in {}",
    share="Commits: {mine:,} of the {total:,} made up to {date}.",
    all_commits="Commits: all {total:,} made up to {date}.",
)
SIMPLIFIED_CHINESE = Phrases(
    separator="；",
    more="{}；另有 {count} 项较小改动",
    more_in="{}；{area} 另有 {count} 项改动",
    changes_to="修改 {}",
    listing="、",
    aside="{}（{}）",
    shared="与他人合作",
    partly_shared="部分与他人合作",
    maintenance="{} 年日常维护",
    share="截至 {date} 的 {total:,} 次提交中，本人参与 {mine:,} 次。",
    all_commits="截至 {date} 的 {total:,} 次提交均由本人参与。",
)
_NAMED_IN_A_BUNDLE = 3
# Past this many files, their top folders say more.
_NAMED_FILES = 6


def phrases_for(subjects: list[str]) -> Phrases:
    """Chinese authors leave many subjects to their tools, in English, so a third is enough."""
    chinese = sum(1 for subject in subjects if not subject.isascii() and CHINESE.search(subject))
    return SIMPLIFIED_CHINESE if 3 * chinese > len(subjects) else ENGLISH


def claim_text(piece: Piece, phrases: Phrases) -> str:
    if not piece.title.words:
        return _untold(piece, phrases)
    told = [piece.title.text, *(other.title.text for other in piece.others if other.title.words)]
    named = list(dict.fromkeys(told))[:_NAMED_IN_A_BUNDLE]
    if len(named) > len(piece.others):
        return phrases.separator.join(named)
    named = named[: _NAMED_IN_A_BUNDLE - 1]
    count = len(piece.others) + 1 - len(named)
    if count < 2:
        return phrases.separator.join(named)
    more = phrases.more_in if piece.area else phrases.more
    return more.format(phrases.separator.join(named), count=count, area=_short(piece.area))


def _untold(piece: Piece, phrases: Phrases) -> str:
    """Where no subject says what was done, the files say where."""
    area = main_area(piece)
    names = [area] if area and "/" in area.rstrip("/") else []
    files = list(piece.files())
    if len(files) > _NAMED_FILES:
        files = [path[: path.find("/") + 1] or path for path in files]
    where = phrases.listing.join(list(dict.fromkeys(map(_short, names or files)))[:3])
    # "Initial commit" and "Version 2.0" tell little, but more than "wip".
    title = piece.title
    if title.text and (piece.begins_history or title.routine or title.intent is Intent.FEATURE):
        return title.text if where in title.text else phrases.aside.format(title.text, where)
    return phrases.changes_to.format(where)


def _short(path: str) -> str:
    """A deep path is known by its end."""
    parts = path.rstrip("/").split("/")
    return "/".join(parts if len(path) <= 32 else parts[-2:] if path.endswith("/") else parts[-1:])
