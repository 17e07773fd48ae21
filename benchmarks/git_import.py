"""Import a generated history, and compare the time with that of `git log --numstat` on it.

It has 200 release tags, and a changelog that each release adds to.
Targets: at most twice git's time plus two seconds, and under 300 MB. The import runs beside git,
so the processor time of both together is shown too: that is what it takes with one core free.

    python benchmarks/git_import.py [COMMITS]
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

AUTHOR = "Sample Author <author@example.test>"
VERBS = ["Add", "Fix", "feat: support", "fix(api): handle", "Refactor", "Speed up", "Document"]
UPKEEP = ["Fix typo", "Bump version to 1.2.3", "Format code", "wip", "Update README.md"]
ROUNDS, TAGS = 3, 200
# Runs a command, then prints its processor time and peak memory, which count its children too.
MEASURED = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
"""


def history(commits: int, tags: int = 0) -> Iterator[bytes]:
    """A stream for `git fast-import`: one author, who edits one to four of 600 files a commit."""
    dice = random.Random(0)
    words = ["".join(dice.choices("abcdefghijklmnopqrstuvwxyz", k=7)) for _ in range(2000)]
    files = {f"src/{words[at % 30]}/{words[at]}.py": ["pass\n"] for at in range(600)}
    paths = list(files)
    changelog, unreleased = "", []
    for number in range(commits):
        subject = f"{dice.choice(VERBS)} {' '.join(dice.sample(words, 3))}"
        if number % 7 == 0:
            subject = dice.choice(UPKEEP)
        elif number % 5 == 0:
            subject += f" (#{number})"
            unreleased.append(f"- {subject}\n")
        when = 1_400_000_000 + number * 15_000
        yield f"commit refs/heads/main\ncommitter {AUTHOR} {when} +0000\n".encode()
        yield f"data {len(subject)}\n{subject}\n".encode()
        for path in dice.sample(paths, dice.randint(1, 4)):
            lines, at = files[path], dice.randrange(len(files[path]))
            written = [f"{dice.choice(words)} = {number}\n" for _ in range(dice.randint(1, 8))]
            lines[at : at + dice.randint(0, 4)] = written
            text = "".join(lines)
            yield f"M 100644 inline {path}\ndata {len(text)}\n{text}\n".encode()
        if tags and (number + 1) % max(1, commits // tags) == 0:
            version = f"v1.{number}.0"
            changelog, unreleased = f"## {version}\n\n{''.join(unreleased)}\n{changelog}", []
            yield f"M 100644 inline CHANGELOG.md\ndata {len(changelog)}\n{changelog}\n".encode()
            yield f"reset refs/tags/{version}\nfrom refs/heads/main\n\n".encode()


class Cost(NamedTuple):
    seconds: float
    processor: float
    megabytes: float


def measure(*command: object) -> Cost:
    start = time.perf_counter()
    used = subprocess.check_output([sys.executable, "-c", MEASURED, *map(str, command)])
    return Cost(time.perf_counter() - start, *map(float, used.split()))


def main() -> None:
    commits = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
    eos = Path(sys.executable).with_name("eos")
    with tempfile.TemporaryDirectory() as scratch:
        repository = Path(scratch, "history")
        git = ["git", "-C", str(repository)]
        subprocess.run(["git", "init", "-q", "-b", "main", repository], check=True)
        subprocess.run(
            [*git, "fast-import", "--quiet"], input=b"".join(history(commits, TAGS)), check=True
        )

        logs, imports = [], []
        for turn in range(ROUNDS):
            home = Path(scratch, f"home-{turn}")
            command = [eos, "--home", home, "import", repository, "--author", AUTHOR, "-y"]
            logs.append(measure(*git, "log", "--numstat"))
            imports.append(measure(*command))
        again = measure(*command)
        records = [json.loads(path.read_bytes()) for path in home.glob("experiences/*.json")]

    cited = {
        id for record in records for claim in record["contribution"] for id in claim["evidence"]
    }
    if len(cited) != commits:
        sys.exit(f"Only {len(cited):,} of {commits:,} commits were imported.")
    peak = max(cost.megabytes for cost in imports)
    claims = sum(len(record["contribution"]) for record in records)
    releases = {c["release"]["name"] for r in records for c in r["contribution"] if "release" in c}
    print(
        f"{commits:,} commits gave {claims:,} claims in {len(releases)} releases. Best of {ROUNDS}:"
    )
    for label, field in (("elapsed", "seconds"), ("on one core", "processor")):
        log, ours = (min(getattr(cost, field) for cost in costs) for costs in (logs, imports))
        allowed = 2 * log + 2
        print(f"{label:18} {ours:6.2f} s   {ours / allowed:.2f} of {allowed:.2f} s", end="")
        print(f"   (git log --numstat: {log:.2f} s)")
    print(f"peak memory        {peak:6.0f} MB  {peak / 300:.2f} of 300 MB")
    print(f"with nothing new   {again.seconds:6.2f} s")


if __name__ == "__main__":
    main()
