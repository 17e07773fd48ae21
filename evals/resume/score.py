"""Score the resume reader on a folder of resumes, against the folder's `expected.json`.

    python evals/resume/score.py FOLDER [--verbose]

`expected.json` is a list of {"file", "entries"}. An entry has a `key` that must appear in a
draft's title, organization or role, its `start`, `end` and `ongoing`, and its number of `bullets`.
An entry is right when a draft has its key and its dates, compared to the month. A draft is noise
when it matches the key of no entry. Each draft answers for one entry at most.
Awards, certificates and publications are scored only in a resume that has `"achievements": true`,
which says that its entries include them.
"""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from eos_core import EosError
from eos_resume.language.achievements import ACHIEVEMENT_TYPES
from eos_resume.reading import read_resume
from eos_resume.resume import Entry


def _folded(text: str) -> str:
    return "".join(text.casefold().split())


def _has_key(draft: Entry, wanted: dict[str, Any]) -> bool:
    return _folded(wanted["key"]) in _folded(f"{draft.title}|{draft.organization}|{draft.role}")


def _has_dates(draft: Entry, wanted: dict[str, Any]) -> bool:
    start, end = (date and date[:7] for date in (draft.when.start, draft.when.end))
    return (start, end, draft.when.ongoing) == (wanted["start"], wanted["end"], wanted["ongoing"])


def score(drafts: list[Entry], expected: list[dict[str, Any]]) -> tuple[Counter[str], list[str]]:
    """The counts for one resume, and a line for each fault."""
    counts = Counter(entries=len(expected), drafts=len(drafts))
    counts["bullets"] = sum(wanted["bullets"] for wanted in expected)
    faults, spare, missing = [], list(drafts), list(expected)
    for exact in (True, False):
        for wanted in list(missing):
            named = (draft for draft in spare if _has_key(draft, wanted))
            draft = next((one for one in named if _has_dates(one, wanted) or not exact), None)
            if draft is None:
                continue
            spare.remove(draft)
            missing.remove(wanted)
            counts["right"] += exact
            counts["kept"] += min(len(draft.bullets), wanted["bullets"])
            counts["extra"] += max(0, len(draft.bullets) - wanted["bullets"])
            if not exact:
                faults.append(f"wrong dates: {wanted['key']}: {draft.when}")
            if len(draft.bullets) != wanted["bullets"]:
                faults.append(
                    f"{len(draft.bullets)} of {wanted['bullets']} bullets: {wanted['key']}"
                )
    counts["noise"] = len(spare)
    faults += [f"missed: {wanted['key']}" for wanted in missing]
    return counts, faults + [f"noise: {draft.title}" for draft in spare]


def _summary(counts: Counter[str]) -> str:
    def share(part: str, whole: str) -> str:
        return f"{counts[part]}/{counts[whole]} ({counts[part] / (counts[whole] or 1):.0%})"

    return (
        f"right {share('right', 'entries')}  noise {share('noise', 'drafts')}"
        f"  bullets {share('kept', 'bullets')}, {counts['extra']} extra"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description="Score the resume reader on a folder of resumes.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--verbose", action="store_true", help="list every fault")
    parser.add_argument("--min-right", type=float, default=0.85, help="fail below this share")
    parser.add_argument("--max-noise", type=float, default=0.10, help="fail above this share")
    options = parser.parse_args()
    total: Counter[str] = Counter()
    for sample in json.loads((options.folder / "expected.json").read_text("utf-8")):
        try:
            drafts = read_resume(options.folder / sample["file"]).entries
        except EosError as error:
            print(error.message)
            drafts = []
        if not sample.get("achievements"):
            drafts = [draft for draft in drafts if draft.type not in ACHIEVEMENT_TYPES]
        counts, faults = score(drafts, sample["entries"])
        total += counts
        print(f"{sample['file']:36} {_summary(counts)}")
        for fault in faults if options.verbose else ():
            print(f"    {fault}")
    print(f"{'total':36} {_summary(total)}")
    is_right = total["right"] >= options.min_right * total["entries"]
    return 0 if is_right and total["noise"] <= options.max_noise * total["drafts"] else 1


if __name__ == "__main__":
    sys.exit(main())
