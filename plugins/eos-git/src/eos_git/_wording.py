"""Word a claim. Beyond the author's own text, only facts of the history are added."""

from dataclasses import dataclass

from eos_git._bundling import main_area
from eos_git._pieces import Piece
from eos_git._subjects import Intent
from eos_git._text import CHINESE


@dataclass(frozen=True)
class Phrases:
    """The few words that are ours, in the language that the author writes."""

    fixes: str
    additions: str
    changes: str
    within: str
    such_as: str
    both: str
    changes_to: str
    listing: str
    aside: str
    shared: str
    partly_shared: str
    maintenance: str
    wrote: str
    co_wrote: str
    share: str
    all_commits: str


ENGLISH = Phrases(
    fixes="{} smaller fixes",
    additions="{} smaller additions",
    changes="{} smaller changes",
    within="{} in {}",
    such_as="{}, such as {}",
    both=" and ",
    changes_to="Changes to {}",
    listing=", ",
    aside="{} ({})",
    shared="co-authored",
    partly_shared="partly co-authored",
    maintenance="Routine maintenance in {}",
    wrote="wrote {:,}",
    co_wrote="co-authored {:,}",
    share="I {did} of the project's {total:,} commits, as of {date}.",
    all_commits="I wrote every commit in the project: {total:,} as of {date}.",
)
SIMPLIFIED_CHINESE = Phrases(
    fixes="{} 项较小的修复",
    additions="{} 项较小的新增",
    changes="{} 项较小的改动",
    within="{1} 中的 {0}",
    such_as="{}，如{}",
    both="、",
    changes_to="修改 {}",
    listing="、",
    aside="{}（{}）",
    shared="与他人合作",
    partly_shared="部分与他人合作",
    maintenance="{} 年日常维护",
    wrote="提交 {:,} 次",
    co_wrote="合作提交 {:,} 次",
    share="截至 {date}，项目共有 {total:,} 次提交，其中本人{did}。",
    all_commits="截至 {date}，项目的 {total:,} 次提交均由本人完成。",
)
_EXAMPLES = 2
# Past this many files, their top folders say more.
_NAMED_FILES = 6


def phrases_for(subjects: list[str]) -> Phrases:
    """Chinese authors leave many subjects to their tools, in English, so a third is enough."""
    chinese = sum(1 for subject in subjects if not subject.isascii() and CHINESE.search(subject))
    return SIMPLIFIED_CHINESE if 3 * chinese > len(subjects) else ENGLISH


def claim_text(piece: Piece, phrases: Phrases) -> str:
    if piece.members:
        return _counted(piece, phrases)
    return piece.title.text if piece.title.words else _untold(piece, phrases)


def _counted(bundle: Piece, phrases: Phrases) -> str:
    """A bundle is no one piece of work, so it says what it holds, and quotes examples."""
    first, *other_sorts = {piece.title.intent for piece in bundle.members}
    nouns = {Intent.FIX: phrases.fixes, Intent.FEATURE: phrases.additions}
    noun = phrases.changes if other_sorts else nouns.get(first, phrases.changes)
    text = noun.format(len(bundle.members))
    if bundle.area:
        text = phrases.within.format(text, _short(bundle.area))
    told = dict.fromkeys(piece.title.text for piece in bundle.members if piece.title.words)
    examples = phrases.both.join(f"“{each}”" for each in list(told)[:_EXAMPLES])
    return phrases.such_as.format(text, examples) if examples else text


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
        placed = where in title.text or title.text.endswith(")")
        return title.text if placed else phrases.aside.format(title.text, where)
    return phrases.changes_to.format(where)


def _short(path: str) -> str:
    """A deep path is known by its end."""
    parts = path.rstrip("/").split("/")
    return "/".join(parts if len(path) <= 32 else parts[-2:] if path.endswith("/") else parts[-1:])
