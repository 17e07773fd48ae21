"""Score `ai audit` on labelled pairs: python evals/checks/run.py [FILE.jsonl]

Each line is {"kind", "statement", "claims", "heading"}. The kind is `faithful`, or the way in which
the statement is false. Each is audited against an archive of its own claims. It exits 1 if a false
statement is supported, or if more than one faithful statement in twenty is called overstated.
"""

import json
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from eos_core import Context, build_experience

VERDICTS = ("supported", "reworded", "not_found", "overstated")


def verdict_of(pair: dict[str, Any]) -> str:
    """The gravest verdict on any sentence of the statement."""
    with tempfile.TemporaryDirectory() as home:
        ctx = Context(home)
        fields = {"title": pair["heading"] or "Work", "contribution": pair["claims"]}
        ctx.archive.add(build_experience({**fields, "status": "active"}))
        findings = ctx.run("audit", {"text": f"- {pair['statement']}"})["findings"]
    return max((each["verdict"] for each in findings), key=VERDICTS.index, default="not_found")


def main(file: Path) -> int:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for line in file.read_text("utf-8").splitlines():
        pair = json.loads(line)
        counts[pair["kind"]][verdict_of(pair)] += 1
    for kind, found in counts.items():
        print(f"{kind:10}", ", ".join(f"{found[verdict]:3} {verdict}" for verdict in VERDICTS))
    faithful = counts.pop("faithful", Counter())
    certified = sum(found["supported"] for found in counts.values())
    return int(certified > 0 or 20 * faithful["overstated"] > faithful.total())


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("pairs.jsonl")))
