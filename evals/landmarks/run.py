"""How many of the things that a project is known for are named at the top of its author's profile.

Each repository is imported as its author into an empty archive. A landmark counts if its pattern
matches in the first 200 words of `export markdown`, less the project's description and the
addresses of links. Those words are mostly the names of themes, so the weights have a second score:
the landmarks that the 15 weightiest claims name in their own words. All are model-labelled.

Usage: python evals/landmarks/run.py CLONES [--set NAME] [--show]

CLONES is a folder with a full clone of each repository, under the repository's name.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
SETS = ("first", "second", "third", "set-aside")
WORDS, CLAIMS, TARGET = 200, 15, 0.75


def profile(clone: Path, authors: list[str]) -> tuple[str, dict[str, Any]]:
    """The Markdown profile of one clone, and its record."""
    with tempfile.TemporaryDirectory() as home:
        eos = [str(Path(sys.executable).with_name("eos")), "--home", home]
        as_author = [part for author in authors for part in ("--author", author)]
        subprocess.run([*eos, "import", clone, *as_author, "-y"], check=True, capture_output=True)
        export = [*eos, "export", "markdown", "--include", "private", "--status", "draft"]
        record = json.loads(next(Path(home).glob("experiences/*.json")).read_bytes())
        return subprocess.check_output(export, encoding="utf-8"), record


def opening(markdown: str, description: str) -> str:
    """The first words that a reader meets. Whatever stands between spaces counts as a word."""
    described = re.findall(r"[^\W_]+", description)
    text = re.sub(r"\]\([^)]*\)", "]", markdown)
    lines = (line for line in text.splitlines() if re.findall(r"[^\W_]+", line) != described)
    return " ".join(" ".join(lines).split()[:WORDS])


def weightiest(record: dict[str, Any]) -> str:
    claims = sorted(record["contribution"], key=lambda claim: -claim.get("weight", 0))
    return "\n".join(claim["text"] for claim in claims[:CLAIMS])


def missing(landmarks: dict[str, str], text: str) -> list[str]:
    return [name for name, pattern in landmarks.items() if not re.search(pattern, text, re.I)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--set", choices=SETS, action="append")
    parser.add_argument("--show", action="store_true", help="print the words that were searched")
    options = parser.parse_args()
    for name in options.set or SETS:
        named = by_weight = total = 0
        for project in json.loads((HERE / f"{name}.json").read_text("utf-8")):
            repository, landmarks = project["repository"], project["landmarks"]
            clone = options.clones / repository.partition("/")[2]
            markdown, record = profile(clone, project["authors"])
            text = opening(markdown, record.get("description", ""))
            by_weight += len(landmarks) - len(missing(landmarks, weightiest(record)))
            missed = missing(landmarks, text)
            named, total = named + len(landmarks) - len(missed), total + len(landmarks)
            print(f"{repository:26} {len(landmarks) - len(missed)}/{len(landmarks)}", end="  ")
            print(f"lacks {', '.join(missed)}" if missed else "")
            if options.show:
                print(text, end="\n\n")
        print(f"{name}: {named} of {total}, {named / total:.0%} (target {TARGET:.0%})")
        print(f"in the {CLAIMS} weightiest claims: {by_weight} of {total}\n")


if __name__ == "__main__":
    main()
