"""Time `list`, `stats` and `search` as whole processes, against experienceos 0.7.5.

Prints the Markdown tables of docs/performance.md, and exits 1 if a target is missed.
Runs on Linux and macOS.
"""

import argparse
import compileall
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from importlib.metadata import entry_points
from pathlib import Path
from statistics import median
from typing import NamedTuple

from _archives import RARE, write_archive

PEER = "experienceos==0.7.5"
# By number of records: the most that listing, and searching, may take of the peer's time.
TARGETS = {100: (0.75, 0.9), 1000: (0.5, 0.6), 10_000: (0.125, 0.17)}
MEMORY_TARGET_MB = 90
LONG_RECORDS, LONG_COMMITS = 100, 2000
LIST, STATS, SEARCH = ("list", "--limit", "20"), ("stats", "--json"), ("search", RARE[0])
COMMANDS = (LIST, STATS, SEARCH, ("search", RARE[1]), ("search", "cache latency"))
# Longer than the window in which the catalog distrusts the times of a new file.
SETTLE_SECONDS = 2.1


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


class Program(NamedTuple):
    script: Path
    home: Path

    def run(self, arguments: Sequence[str]) -> Run:
        environment = {**os.environ, "EXPERIENCEOS_HOME": str(self.home)}
        environment.setdefault("LANGUAGE", "en")
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            began = time.perf_counter()
            process = subprocess.Popen(
                [self.script, *arguments], env=environment, stdout=out, stderr=err
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - began
            process.returncode = os.waitstatus_to_exitcode(status)
            out.seek(0)
            err.seek(0)
            if process.returncode:
                sys.exit(f"{self.script} {' '.join(arguments)} failed:\n{err.read().decode()}")
            megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
            return Run(seconds, megabytes, out.read().decode())


def install_peer(folder: Path) -> Path:
    if not (uv := shutil.which("uv")):
        sys.exit("uv is needed to install the peer. Install uv, or give --peer.")
    subprocess.run([uv, "venv", "-q", "--no-project", "-p", sys.executable, folder], check=True)
    install = [uv, "pip", "install", "-q", "--compile-bytecode", "-p", str(folder), PEER]
    subprocess.run(install, check=True, cwd=folder)
    return folder / "bin" / "experienceos"


def compile_plugins() -> int:
    """An editable install has no bytecode until it has run. Returns the number of plugins."""
    packages = {point.module.partition(".")[0] for point in entry_points(group="experienceos")}
    for package in packages:
        spec = importlib.util.find_spec(package)
        for folder in (spec and spec.submodule_search_locations) or ():
            compileall.compile_dir(folder, quiet=2)
    return len(packages) - 1


def row(*cells: object) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def shown(run: Run) -> str:
    return f"{run.seconds:.2f} s, {run.megabytes:.0f} MB"


def typical(runs: Sequence[Run]) -> Run:
    return Run(median(run.seconds for run in runs), max(run.megabytes for run in runs), "")


def expect(run: Run, word: str) -> None:
    """A fast wrong answer is no result."""
    if word not in run.output:
        sys.exit(f"The output lacks {word!r}:\n{run.output}")


class Trial:
    """One archive, in a copy for each program."""

    def __init__(self, folder: Path, peer: Path, records: int, commits: int) -> None:
        self.records, self.long = records, commits > 1
        self.name = f"{records:,}" + (f" × {commits:,} commits" if self.long else "")
        self.ours = Program(Path(sys.executable).with_name("eos"), folder / "ours")
        self.peer = Program(peer, folder / "peer")
        self.middle = write_archive(self.ours.home, records, commits)
        shutil.copytree(self.ours.home, self.peer.home)
        time.sleep(SETTLE_SECONDS)

    def cold(self) -> list[Run]:
        """With no cache: our first list, our first search, and the peer's index."""
        listing = self.ours.run(LIST)
        shutil.rmtree(self.ours.home / "cache")
        search = self.ours.run(SEARCH)
        expect(search, RARE[0])
        return [listing, search, self.peer.run(("index", "rebuild"))]

    def warm(self, command: Sequence[str], pairs: int) -> bool:
        """Prints a row, and returns whether its targets were met."""
        runs: dict[Program, list[Run]] = {self.ours: [], self.peer: []}
        for pair in range(pairs + 1):
            for program in list(runs)[:: 1 if pair % 2 else -1]:
                runs[program].append(program.run(command))
        ours, peers = (each[1:] for each in runs.values())  # The first pair only warms up.
        if command[0] == "search":
            expect(ours[0], command[1].split()[0])
        if command == STATS:  # Both programs read every record.
            expect(ours[0], f'"records": {self.records},')
            expect(peers[0], f'"total": {self.records},')
        ratio = median(a.seconds / b.seconds for a, b in zip(ours, peers, strict=True))
        target = None if self.long else TARGETS[self.records][command[0] == "search"]
        met = target is None or (ratio <= target and typical(ours).megabytes < MEMORY_TARGET_MB)
        cells = (shown(typical(ours)), shown(typical(peers)), f"{ratio:.3f}", target or "none")
        print(row(self.name, f"`{' '.join(command)}`", *cells) + ("" if met else " MISSED"))
        return met

    def after_an_edit(self, times: int) -> Run:
        """Each edit keeps the file's length, and the search follows it at once."""
        runs, word = [], RARE[0]
        for number in range(times):
            old, word = word, f"nar{number:04}"
            self.middle.write_bytes(self.middle.read_bytes().replace(old.encode(), word.encode()))
            runs.append(self.ours.run(("search", word)))
            expect(runs[-1], word)
        return typical(runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="the peer's script; else uv installs it")
    parser.add_argument("--pairs", type=int, default=5, help="timed pairs for each row")
    parser.add_argument("--records", type=int, nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--no-long", action="store_true", help="skip the 2,000-commit records")
    given = parser.parse_args()
    shapes = [(records, 1) for records in given.records]
    shapes += [] if given.no_long else [(LONG_RECORDS, LONG_COMMITS)]
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python "
        f"{platform.python_version()}, {compile_plugins()} plugins, {given.pairs} pairs.\n"
    )
    met, first_times = [], []
    with tempfile.TemporaryDirectory() as temporary:
        peer = given.peer or install_peer(Path(temporary, "peer"))
        print(
            row("records", "command", "eos", "peer", "ratio", "target"), row(*["---"] * 6), sep="\n"
        )
        for records, commits in shapes:
            trial = Trial(Path(temporary, f"{records}-{commits}"), peer, records, commits)
            cold = trial.cold()
            met += [trial.warm(command, given.pairs) for command in COMMANDS]
            first_times.append(
                row(trial.name, *map(shown, [*cold, trial.after_an_edit(given.pairs)]))
            )
            sys.stdout.flush()
    header = ("cold `list`", "cold `search`", "peer's `index rebuild`", "`search` after an edit")
    print("", row("records", *header), row(*["---"] * 5), *first_times, sep="\n")
    print(
        f"\n{sum(met)} of {len(met)} rows within their targets of time and {MEMORY_TARGET_MB} MB."
    )
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
