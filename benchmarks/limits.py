"""Input past each limit is refused quickly, and below the limits cost grows with the data.

Whole processes are timed, each under a 1 GB cap on its address space. Linux only.
"""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from eos_core import Claim, Context, Experience, edits

CAP = 2**30


def run(home: Path, *arguments: object) -> tuple[float, str]:
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "eos_core", "--home", str(home), *map(str, arguments)],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
    )
    return time.perf_counter() - started, done.stderr


def home_with(folder: Path, text: str) -> Path:
    (folder / "experiences").mkdir(parents=True)
    (folder / "experiences" / "record.json").write_text(text)
    return folder


def zip_bomb(path: Path, member: str) -> Path:
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(member, "w") as file,
    ):
        for _ in range(1100):
            file.write(bytes(2**20))
    return path


def past_the_limits(folder: Path) -> Iterator[tuple[str, Path, list[object]]]:
    empty = folder / "empty"
    yield (
        "a record of 33 MB",
        home_with(folder / "large", json.dumps({"title": "x" * 33 * 2**20})),
        ["list"],
    )
    yield "JSON 1,000,000 levels deep", home_with(folder / "deep", "[" * 10**6), ["list"]
    yield "a query of 100,000 characters", empty, ["search", "a" * 100_000]
    (folder / "cv.txt").write_text("Experience\n" * 2 * 2**20)
    yield "a resume of 22 MB", empty, ["import", folder / "cv.txt", "-y"]
    pdf = Canvas(str(folder / "cv.pdf"))
    for _ in range(500):
        pdf.drawString(72, 720, "Experience")
        pdf.showPage()
    pdf.save()
    yield "a resume of 500 pages", empty, ["import", folder / "cv.pdf", "-y"]
    yield (
        "a LinkedIn zip of 1.1 GB",
        empty,
        ["import", zip_bomb(folder / "in.zip", "Positions.csv"), "-y"],
    )
    yield (
        "a backup of 1.1 GB",
        empty,
        ["restore", zip_bomb(folder / "backup.zip", "config.toml"), "-y"],
    )


def record_of(claims: int) -> str:
    evidence = [
        {"id": f"e{n}", "location": f"git:{n:040x}", "description": f"Commit {n}"}
        for n in range(claims)
    ]
    work = [{"text": f"Did thing {n} for the team", "evidence": [f"e{n}"]} for n in range(claims)]
    return json.dumps(
        {"title": "T", "status": "active", "contribution": work, "evidence": evidence}
    )


def growth(folder: Path) -> None:
    print("\nTen times the claims (4,000 to 40,000), less start-up; the target is about 10 times")
    homes = [home_with(folder / f"grow{size}", record_of(size)) for size in (1, 4_000, 40_000)]
    for command in (
        "set T role {}",
        "show T",
        "export markdown --all",
        "validate",
        "lint",
        f"backup --out {folder}",
    ):
        idle, small, large = (
            min(run(home, *command.format(turn).split())[0] for turn in range(3)) for home in homes
        )
        small, large = small - idle, large - idle
        name = command.split()[0]
        print(f"  {name:<10} {small:5.2f} s  {large:5.2f} s  {large / small:5.1f} times")


def history(folder: Path) -> None:
    archive = Context(folder / "history").archive
    record = archive.add(
        Experience(title="T", result=[Claim(text=os.urandom(2100).hex()) for _ in range(500)])
    )
    for number in range(1000):
        archive.update(
            "T",
            lambda e, n=number: edits.reword_claim(
                e, e.result[n * 7 % 500].id, os.urandom(2100).hex()
            ),
        )
    size = len(archive.stored(record.id).data)
    kept = sum(path.stat().st_size for path in (folder / "history" / "history").rglob("*.*"))
    print(
        f"\n1,000 edits of a {size / 2**20:.1f} MB record: {kept / 2**20:.0f} MB of history, "
        f"{kept / size / 1000:.1%} of whole copies"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        idle = min(run(folder / "empty", "list")[0] for _ in range(3))
        print(f"Refusals; the target is 2 s. An empty `eos list` takes {idle:.2f} s.")
        for what, home, arguments in past_the_limits(folder):
            seconds, said = run(home, *arguments)
            verdict = (
                "refused" if re.search("the limit|a resume may", said) else f"NOT REFUSED: {said}"
            )
            print(f"  {what:<32} {seconds:5.2f} s  {seconds / idle:4.1f} times that  {verdict}")
        growth(folder)
        history(folder)


if __name__ == "__main__":
    main()
