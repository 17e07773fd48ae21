"""Time `eos update` with 20 repositories and nothing new, against `eos list` on the same archive.

Target: at most five times as long. Both run as whole processes, in turns.

    python benchmarks/update.py
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from git_import import AUTHOR, history
from speed import SETTLE_SECONDS, Program, compile_plugins

REPOSITORIES, COMMITS, ROUNDS, TARGET = 20, 200, 7, 5.0


def make_repository(folder: Path, number: int, commits: int = COMMITS) -> None:
    subprocess.run(["git", "init", "-q", "-b", "main", folder], check=True)
    # Each needs commits of its own, or they would all be clones of one project.
    stream = b"".join(history(commits)).replace(b"inline src/", b"inline src%d/" % number)
    subprocess.run(["git", "-C", folder, "fast-import", "--quiet"], input=stream, check=True)


def main() -> int:
    compile_plugins()
    with tempfile.TemporaryDirectory() as scratch:
        code = Path(scratch, "code")
        for number in range(REPOSITORIES):
            make_repository(code / f"project-{number}", number)
        eos = Program(Path(sys.executable).with_name("eos"), Path(scratch, "home"))
        eos.run(("import", str(code), "--author", AUTHOR.partition("<")[2][:-1], "-y"))
        if eos.run(("confirm", "--all")).output.count("Confirmed") != REPOSITORIES:
            sys.exit("The import did not make one record for each repository.")
        time.sleep(SETTLE_SECONDS)
        first = eos.run(("update",))
        rounds = [(eos.run(("update",)), eos.run(("list",))) for _ in range(ROUNDS)]
    if any(update.output != "Nothing new.\n" for update in (first, *(r[0] for r in rounds))):
        sys.exit("An update found something new.")
    update, listing = (median(run.seconds for run in runs) for runs in zip(*rounds, strict=True))
    print(f"eos list: {listing:.2f} s")
    print(f"eos update: {update:.2f} s, {update / listing:.1f} times that (target {TARGET:g})")
    print(f"The first after `confirm`: {first.seconds:.2f} s, {first.seconds / listing:.1f} times")
    return int(max(update, first.seconds) > TARGET * listing)


if __name__ == "__main__":
    sys.exit(main())
