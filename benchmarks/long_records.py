"""Time `eos show` and `eos export markdown` on long histories, against `eos list`.

Target: at most four times as long. All run as whole processes, in turns. Without arguments the
archive has three generated histories of 3,100, 1,150 and 1,100 commits.

    python benchmarks/long_records.py [AUTHOR CLONE...]
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from git_import import AUTHOR, history
from speed import SETTLE_SECONDS, Program, compile_plugins

SIZES, TAGS, ROUNDS, TARGET = (3100, 1150, 1100), 100, 7, 4.0


def generated(folder: Path, commits: int) -> str:
    subprocess.run(["git", "init", "-q", "-b", "main", folder], check=True)
    # Each needs commits of its own, or they would all be clones of one project.
    stream = b"".join(history(commits, TAGS)).replace(b"inline src/", b"inline src%d/" % commits)
    subprocess.run(["git", "-C", folder, "fast-import", "--quiet"], input=stream, check=True)
    return str(folder)


def main() -> int:
    compile_plugins()
    author, *clones = sys.argv[1:] or [AUTHOR]
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        eos = Program(Path(sys.executable).with_name("eos"), home)
        for clone in clones or [generated(Path(scratch, f"project-{n}"), n) for n in SIZES]:
            eos.run(("import", clone, "--author", author, "--visibility", "public", "-y"))
        eos.run(("confirm", "--all"))
        largest = max(home.glob("experiences/*.json"), key=lambda path: path.stat().st_size)
        record = json.loads(largest.read_bytes())
        time.sleep(SETTLE_SECONDS)
        commands = [("list",), ("show", record["id"]), ("export", "markdown")]
        rounds = [[eos.run(command) for command in commands] for _ in range(ROUNDS + 1)][1:]
    if any(record["title"] not in run.output for run in rounds[0]):
        sys.exit("A command left out the largest record.")
    listing, *others = (median(run.seconds for run in runs) for runs in zip(*rounds, strict=True))
    print(
        f"eos list: {listing:.2f} s. The largest record has {len(record['contribution'])} claims."
    )
    for name, seconds in zip(("show", "export markdown"), others, strict=True):
        print(f"eos {name}: {seconds:.2f} s, {seconds / listing:.1f} times (target {TARGET:g})")
    return int(max(others) > TARGET * listing)


if __name__ == "__main__":
    sys.exit(main())
