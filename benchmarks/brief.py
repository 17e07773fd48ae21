"""Time a brief with no model against `eos list`, on an archive of three repositories.

Target: at most six times as long. Both run as whole processes, in turns, on a warm index.

    python benchmarks/brief.py                     # three generated repositories
    python benchmarks/brief.py --home HOME         # a copy of an archive of yours
"""

import argparse
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from git_import import AUTHOR
from speed import SETTLE_SECONDS, Program, compile_plugins
from update import make_repository

REPOSITORIES, COMMITS, ROUNDS, TARGET = 3, 1700, 5, 6.0
QUESTIONS = (
    "Tell me about a time I improved performance",
    "What are my biggest achievements?",
    "Have I written Kubernetes operators?",
)


def fill(eos: Program, code: Path) -> None:
    for number in range(REPOSITORIES):
        make_repository(code / f"project-{number}", number, COMMITS)
    eos.run(("import", str(code), "--author", AUTHOR.partition("<")[2][:-1], "-y"))
    eos.run(("confirm", "--all"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, help="An archive whose records are copied.")
    home = parser.parse_args().home
    compile_plugins()
    with tempfile.TemporaryDirectory() as scratch:
        eos = Program(Path(sys.executable).with_name("eos"), Path(scratch, "home"))
        if home:
            shutil.copytree(home / "experiences", eos.home / "experiences")
        else:
            fill(eos, Path(scratch, "code"))
        time.sleep(SETTLE_SECONDS)
        briefs = [("ai", "brief", question, "--include", "private") for question in QUESTIONS]
        warming = [eos.run(brief) for brief in briefs]
        if not any("1. “" in run.output for run in warming):
            sys.exit("No brief had a finding.")
        rounds = [[eos.run(command) for command in (("list",), *briefs)] for _ in range(ROUNDS)]
    listing, *times = (median(run.seconds for run in runs) for runs in zip(*rounds, strict=True))
    print(f"eos list: {listing:.2f} s")
    for question, seconds in zip(QUESTIONS, times, strict=True):
        print(f"{question}: {seconds:.2f} s, {seconds / listing:.1f} times (target {TARGET:g})")
    return int(max(times) > TARGET * listing)


if __name__ == "__main__":
    sys.exit(main())
