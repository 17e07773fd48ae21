"""Time `eos match` and a brief with no model, against `eos list` on the same archive.

Target: each at most six times as long. All run as whole processes, in turns.

    python benchmarks/match.py [--home HOME]

Without `--home`, the archive is three generated repositories of 1,700 commits each.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from git_import import AUTHOR
from speed import SETTLE_SECONDS, Program, compile_plugins, expect
from update import make_repository

REPOSITORIES, COMMITS, ROUNDS, TARGET = 3, 1700, 7, 6.0
POSTING = Path(__file__).parents[1] / "evals/questions/postings/backend.md"
COMMANDS = {
    "list": ("list",),
    "match": ("match", str(POSTING)),
    "ai brief": ("ai", "brief", "What are my biggest achievements?"),
}


def generate(eos: Program, code: Path) -> None:
    for number in range(REPOSITORIES):
        make_repository(code / f"project-{number}", number, COMMITS)
    author = AUTHOR.partition("<")[2][:-1]
    eos.run(("import", str(code), "--author", author, "--visibility", "public", "-y"))
    eos.run(("confirm", "--all"))
    time.sleep(SETTLE_SECONDS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, help="an archive of confirmed, public records")
    home = parser.parse_args().home
    compile_plugins()
    with tempfile.TemporaryDirectory() as scratch:
        eos = Program(Path(sys.executable).with_name("eos"), home or Path(scratch, "home"))
        if not home:
            generate(eos, Path(scratch, "code"))
        warming, *rounds = (
            {name: eos.run(command) for name, command in COMMANDS.items()}
            for _ in range(ROUNDS + 1)
        )
    expect(warming["match"], "8+ years of Python")
    expect(warming["ai brief"], "commit")
    ratios = {}
    for name in COMMANDS:
        seconds = median(each[name].seconds for each in rounds)
        ratios[name] = median(each[name].seconds / each["list"].seconds for each in rounds)
        print(f"eos {name}: {seconds:.2f} s, {ratios[name]:.1f} times `list`")
    return int(max(ratios.values()) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
