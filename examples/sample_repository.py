"""Make a small, plainly synthetic git repository to try ExperienceOS on.

Usage: sample_repository.py FOLDER
"""

import os
import subprocess
import sys
from pathlib import Path

NAME, EMAIL = "Sample Developer", "sample@example.com"
README = "# Ledger\n\nA settlement service for a made-up shop.\n"

REASON = "Each write was its own transaction, so the nightly run held a lock for minutes."

# date, message, file, lines added
HISTORY = [
    ("2024-01-08", "feat(api): add the payments endpoint", "api/payments.go", 140),
    ("2024-01-09", "test(api): cover refunds in the payments endpoint", "api/payments_test.go", 60),
    ("2024-02-12", f"perf: batch the settlement writes (#12)\n\n{REASON}", "settle/batch.go", 320),
    ("2024-02-20", "docs: fix typo", "docs/usage.md", 1),
    ("2024-04-02", "feat(db): migrate the ledger to PostgreSQL (#19)", "db/schema.sql", 210),
    ("2024-04-30", "chore: bump version to 1.1.0", "VERSION", 1),
]
RELEASES = {"2024-02-20": "v1.0.0", "2024-04-30": "v1.1.0"}


def make(folder: Path) -> None:
    def git(*arguments: str, date: str = "2024-01-01") -> None:
        facts = {"NAME": NAME, "EMAIL": EMAIL, "DATE": f"{date}T12:00:00+0000"}
        who = {f"GIT_{role}_{k}": v for role in ("AUTHOR", "COMMITTER") for k, v in facts.items()}
        subprocess.run(["git", *arguments], cwd=folder, env=os.environ | who, check=True)

    folder.mkdir(parents=True)
    git("init", "--quiet")
    for key, value in (("user.name", NAME), ("user.email", EMAIL), ("commit.gpgsign", "false")):
        git("config", key, value)
    git("remote", "add", "origin", "https://github.com/example/ledger.git")
    (folder / "README.md").write_bytes(README.encode())
    for date, message, name, lines in HISTORY:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes("".join(f"{name} {n}\n" for n in range(lines)).encode())
        git("add", ".")
        git("commit", "--quiet", "--no-verify", "--message", message, date=date)
        if date in RELEASES:
            git("tag", "--no-sign", RELEASES[date])


if __name__ == "__main__":
    if len(sys.argv) != 2 or Path(sys.argv[1]).exists():
        sys.exit("Usage: sample_repository.py FOLDER (which must not exist yet)")
    make(Path(sys.argv[1]))
