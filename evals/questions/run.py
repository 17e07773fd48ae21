"""Score questions and job postings on real public histories.

Usage: python evals/questions/run.py FOLDER [--set tuning] [--misses]

FOLDER holds the clones that `ARCHIVES` names. They are imported once, into `--homes`.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from eos_core import ClaimView, Context

HERE = Path(__file__).parent
ARCHIVES = {
    "simon": ("Simon Willison", ("datasette", "llm", "sqlite-utils")),
    "ripgrep": ("Andrew Gallant", ("ripgrep",)),
}
FIRST = 5


class Archive:
    def __init__(self, name: str, clones: Path, homes: Path) -> None:
        author, repositories = ARCHIVES[name]
        home, eos = homes / name, Path(sys.executable).with_name("eos")
        for repository in () if home.exists() else repositories:
            command = [eos, "--home", home, "import", clones / repository, "--author", author]
            subprocess.run([*command, "--yes"], check=True, capture_output=True)
        self._ctx = Context(home)
        self._view = self._ctx.owner_view()
        self.claims = {(r.id, claim.id): claim for r in self._view for claim in r.claims}

    def run(self, action: str, **given: Any) -> dict[str, Any]:
        return self._ctx.run(action, given, view=self._view)


def rows(file: str, wanted: str) -> list[dict[str, Any]]:
    every = map(json.loads, (HERE / file).read_text("utf-8").splitlines())
    return [row for row in every if row["set"] == wanted]


def is_relevant(claim: ClaimView | None, row: dict[str, Any]) -> bool:
    """By the claim's own words, which a reader sees first. Routine work never is."""
    if claim is None or claim.routine or not re.search(row["relevant"], claim.text, re.IGNORECASE):
        return False
    return "year" not in row or any(month.startswith(row["year"]) for month in claim.months)


def score_questions(archives: dict[str, Archive], wanted: str, misses: bool) -> None:
    relevant, silent = [], []
    for row in rows("questions.jsonl", wanted):
        archive = archives[row["archive"]]
        findings = archive.run("retrieve", question=row["question"], limit=FIRST)["findings"]
        claims = [archive.claims.get((each["experience"], each["claim"])) for each in findings]
        if row["relevant"]:
            relevant.append(sum(is_relevant(claim, row) for claim in claims))
        else:
            silent.append(not findings)
        if misses and (relevant[-1] < FIRST - 1 if row["relevant"] else findings):
            print(row["question"], *(claim and claim.text for claim in claims), sep="\n    ")
    print(
        f"{wanted}: {sum(relevant) / len(relevant):.2f} relevant of the first {FIRST}; "
        f"four or more for {sum(count >= 4 for count in relevant)} of {len(relevant)} questions; "
        f"no answer for {sum(silent)} of the {len(silent)} that have none"
    )


def score_postings(archives: dict[str, Archive], wanted: str, misses: bool) -> None:
    labelled = found = right = extra = 0
    for row in rows("postings.jsonl", wanted):
        file = str(HERE / "postings" / row["file"])
        listed = archives[row["archive"]].run("match", file=file)["requirements"]
        faults = []
        for words, statuses in row["requirements"].items():
            status = next((each["status"] for each in listed if words in each["requirement"]), None)
            labelled, found = labelled + 1, found + (status is not None)
            right += status in statuses
            faults += [] if status in statuses else [f"{words}: {status}, not {statuses}"]
        for each in listed:
            if not any(words in each["requirement"] for words in row["requirements"]):
                extra += 1
                faults.append(f"no requirement: {each['requirement']}")
        if misses and faults:
            print(row["file"], *faults, sep="\n    ")
    print(
        f"{wanted}: {found} of {labelled} requirements found, {right} with the right status; "
        f"{extra} other lines taken for requirements"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--homes", type=Path, help="keep the imports here for the next run")
    parser.add_argument("--set", choices=("tuning", "held out"), action="append")
    parser.add_argument("--misses", action="store_true", help="list what fell short")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        homes = given.homes or Path(scratch)
        archives = {name: Archive(name, given.clones, homes) for name in ARCHIVES}
        for wanted in given.set or ("tuning", "held out"):
            score_questions(archives, wanted, given.misses)
            score_postings(archives, wanted, given.misses)


if __name__ == "__main__":
    main()
