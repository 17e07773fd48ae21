"""Replay a year of a history week by week, and compare the archive with one import of it.

    python evals/checkin/replay.py CLONE --author ADDRESS --year 2024

The clone is only read. Each week a scratch repository moves to that Friday's commit and tags,
`eos update --offline` runs, and `eos checkin` gets its answers through a pipe. The script pins,
rewords and answers now and then, and drops nothing. It exits 1 if the archives disagree.
"""

import argparse
import contextlib
import datetime
import io
import json
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any
from unittest import mock

from eos_core import Context, ExperienceView, commit_sha, highlights
from eos_core.cli._starting.main import run


@dataclass
class Report:
    weeks: int = 0
    most_answers: int = 0
    """In any one check-in."""
    questions: Counter[str] = field(default_factory=Counter)
    commits: int = 0
    pieces: tuple[int, int] = (0, 0)
    """In the replay and in the one import, as are the next two."""
    themed: tuple[int, int] = (0, 0)
    themes: tuple[list[str], list[str]] = ([], [])
    faults: dict[str, list[str]] = field(default_factory=dict)


def _git(folder: Path, *arguments: str, input: str = "") -> str:
    command = ["git", "-C", str(folder), *arguments]
    done = subprocess.run(command, input=input, check=True, capture_output=True, encoding="utf-8")
    return done.stdout.strip()


def _eos(home: Path, *arguments: str, answers: str = "") -> str:
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch("sys.stdin", io.StringIO(answers)),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        code = run(["--home", str(home), *arguments])
    if code:
        raise RuntimeError(f"eos {arguments} exited {code}: {err.getvalue()}")
    return out.getvalue()


def _move_to(source: Path, scratch: Path, day: datetime.date) -> bool:
    """Whether the history had begun by that day."""
    if not (
        sha := _git(source, "rev-list", "-1", "--first-parent", f"--before={day} 23:59:59Z", "HEAD")
    ):
        return False
    _git(scratch, "reset", "-q", "--hard", sha)
    tags = _git(source, "tag", "--merged", sha, "--format=update %(refname) %(objectname)")
    _git(scratch, "update-ref", "--stdin", input=tags and tags + "\n")
    return True


def _check_in(home: Path, day: datetime.date, report: Report, words: list[str]) -> None:
    """Decisions change the questions, so the script takes the two parts in two sittings."""

    def waiting() -> Any:
        return json.loads(_eos(home, "checkin", "--date", str(day), "--json"))

    keys: list[str] = []
    for work in waiting()["work"]:
        for at, piece in enumerate(p for theme in work["themes"] for p in theme["pieces"]):
            if at == 0 and report.weeks % 4 == 1:
                words.append(f"In my words: {piece['text']}")
                keys += ["r", words[-1]]
            else:
                keys.append("p" if at == 0 and report.weeks % 9 == 2 else "k")
        keys += ["k"] * bool(work["rest"])
    _eos(home, "checkin", "--date", str(day), answers="".join(f"{key}\n" for key in keys))
    answers = []
    for question in waiting()["questions"]:
        report.questions[question["kind"]] += 1
        answers.append("")
        if report.weeks % 3 == 0:
            answers[-1] = f"Answer {len(words)}, on {day}"
            words.append(answers[-1])
    _eos(home, "checkin", "--date", str(day), answers="".join(f"{each}\n" for each in answers))
    report.most_answers = max(report.most_answers, len(keys) + len(answers))
    if any((left := waiting())[part] for part in ("work", "questions")):
        report.faults.setdefault("left waiting", []).append(f"{day}: {left}")


def _project(home: Path) -> ExperienceView:
    (record,) = (each for each in Context(home).owner_view() if "log" not in each.tags)
    return record


def _commits(record: ExperienceView) -> Counter[str]:
    """How many claims cite each commit. A story cites what its piece does, and is left out."""
    claims = [claim for claim in record.claims if not claim.about]
    return Counter(sha for c in claims for e in c.evidence if (sha := commit_sha(e.location)))


def replay(source: Path, author: str, start: datetime.date, weeks: int, folder: Path) -> Report:
    scratch, weekly, once = folder / source.name, folder / "weekly", folder / "once"
    _git(folder, "init", "-q", "--template=", scratch.name)
    objects = _git(source, "rev-parse", "--path-format=absolute", "--git-path", "objects")
    (scratch / ".git/objects/info/alternates").write_bytes(objects.encode() + b"\n")
    importing = ("import", str(scratch), "--author", author, "--yes")
    report, words, themes, moved = Report(), list[str](), dict[str, str](), []
    for day in (start + datetime.timedelta(weeks=week) for week in range(weeks)):
        if not _move_to(source, scratch, day):
            continue
        _eos(weekly, *(("update", "--offline") if report.weeks else importing))
        _check_in(weekly, day, report, words)
        report.weeks += 1
        now = {claim.id: claim.theme for claim in _project(weekly).claims}
        moved += [
            f"{day}: {id} {was} → {now.get(id)}" for id, was in themes.items() if now.get(id) != was
        ]
        themes = {id: theme for id, theme in now.items() if theme}
    _eos(once, *importing)
    _compare(_project(weekly), _project(once), report)
    kept = {claim.text for record in Context(weekly).owner_view() for claim in record.claims}
    report.faults["themes that moved"] = moved
    report.faults["words that were lost"] = [text for text in words if text not in kept]
    report.faults = {name: found for name, found in report.faults.items() if found}
    return report


def _compare(weekly: ExperienceView, once: ExperienceView, report: Report) -> None:
    ours, theirs = _commits(weekly), _commits(once)
    subjects = {commit_sha(e.location): e.description for e in (*weekly.evidence, *once.evidence)}
    chosen = [highlights(record) for record in (weekly, once)]
    pieces = [[piece.claim for piece in each.chosen] for each in chosen]
    repeats = [Counter((claim.text, claim.date) for claim in each) for each in pieces]
    report.commits = len(theirs)
    report.pieces = len(pieces[0]), len(pieces[1])
    report.themed = sum(bool(c.theme) for c in pieces[0]), sum(bool(c.theme) for c in pieces[1])
    report.themes = [t.name for t in chosen[0].themes], [t.name for t in chosen[1].themes]
    differences = {
        "commits only in the replay": ours.keys() - theirs.keys(),
        "commits only in the one import": theirs.keys() - ours.keys(),
        "commits in two pieces": {sha for sha, n in ours.items() if n > max(1, theirs[sha])},
    }
    for name, shas in differences.items():
        report.faults[name] = [f"{sha[:8]} {subjects[sha]}" for sha in sorted(shas)]
    report.faults["pieces twice"] = [
        text for (text, date), n in repeats[0].items() if n > max(1, repeats[1][text, date])
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("clone", type=Path)
    parser.add_argument("--author", required=True)
    parser.add_argument("--year", type=int, required=True)
    options = parser.parse_args()
    friday = datetime.date.fromisocalendar(options.year, 1, 5)
    with tempfile.TemporaryDirectory() as folder:
        report = replay(options.clone.resolve(), options.author, friday, 52, Path(folder))
    for name, value in {**asdict(report), "questions": dict(report.questions)}.items():
        print(f"{name}: {json.dumps(value, ensure_ascii=False)}")
    sys.exit(bool(report.faults))


if __name__ == "__main__":
    main()
