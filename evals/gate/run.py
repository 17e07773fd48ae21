"""Score the gate on labelled pairs: python evals/gate/run.py [FILE.jsonl ...]

Each line is {"sources": [{"text", "heading"}], "statement", "faithful"}. The target is that no
false statement passes, and that at most 5% of the faithful ones are refused.
"""

import json
import sys
from pathlib import Path

from eos_llm._gate import Source, judge


def score(file: Path) -> None:
    pairs = [json.loads(line) for line in file.read_text("utf-8").splitlines() if line.strip()]
    faithful = sum(pair["faithful"] for pair in pairs)
    passed = refused = 0
    for pair in pairs:
        judgement = judge(pair["statement"], [Source(**source) for source in pair["sources"]])
        if judgement.passed and not pair["faithful"]:
            passed += 1
            print(f"  passed:  {pair['statement']}")
        elif pair["faithful"] and not judgement.passed:
            refused += 1
            print(f"  refused: {pair['statement']} ({judgement.reason})")
    print(
        f"{file.name}: {passed} of {len(pairs) - faithful} false statements passed, "
        f"{refused} of {faithful} faithful ones refused"
    )


if __name__ == "__main__":
    files = [Path(name) for name in sys.argv[1:]] or sorted(Path(__file__).parent.glob("*.jsonl"))
    for file in files:
        score(file)
