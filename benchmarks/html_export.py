"""`export html` on 50 records with 20,000 checked commits: under 3 seconds and under 3 MB.

Three shapes of archive are tried, since few large claims and many small ones strain the page in
different ways. With Chromium on PATH it also times the page: loading, and the slowest keystroke.
"""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from eos_core import Citation, Context, Experience, Verdict, Verifier, hookimpl, verify

RECORDS, COMMITS = 50, 20_000
SECONDS, BYTES = 3.0, 3_000_000
TOPICS = ("the retry queue", "settlement writes", "the search index", "订单缓存", "token refresh")
TYPING = """() => Math.max(...["r", "re", "retry", "retry q", "step 7", ""].map((text) => {
  const start = performance.now(), box = document.querySelector("input");
  box.value = text;
  box.dispatchEvent(new Event("input", {bubbles: true}));
  document.body.offsetHeight;
  return performance.now() - start;
}))"""


def record(number: int, commits_per_claim: int) -> Experience:
    evidence: list[dict[str, Any]] = []
    for n in range(COMMITS // RECORDS):
        sha = hashlib.sha1(f"{number} {n}".encode()).hexdigest()
        evidence.append(
            {
                "id": f"ev_{sha[:12]}",
                "location": f"https://git.example.com/sample/project-{number}/commit/{sha}",
                "description": f"Handle the edge cases of {TOPICS[n % 5]} in step {n} (#{n})",
                "date": f"{2015 + number % 8 + n % 3}-{n % 12 + 1:02}-{n % 28 + 1:02}",
            }
        )
    groups = [
        evidence[n : n + commits_per_claim] for n in range(0, len(evidence), commits_per_claim)
    ]
    claims = [
        {
            "text": group[0]["description"],
            "date": group[0]["date"],
            "created_by": "import:git",
            "evidence": [item["id"] for item in group],
        }
        for group in groups
    ]
    return Experience.model_validate(
        {
            "title": f"Project {number}",
            "status": "active",
            "period": {"start": str(2015 + number % 8), "end": str(2017 + number % 8)},
            "technology": ["Python", f"Library {number % 20}"],
            "contribution": claims,
            "evidence": evidence,
        }
    )


def approve(citations: Iterable[Citation], ctx: Context) -> Iterator[Verdict]:
    return (Verdict(citation, "ok", "Found.", True) for citation in citations)


class Approver:
    @hookimpl
    def eos_verifiers(self) -> Iterator[Verifier]:
        yield Verifier(
            name="approve",
            summary="Stands in for a clone.",
            target="__main__:approve",
            claims=lambda evidence: True,
            priority=1000,
        )


def time_the_page(page: Path) -> str:
    if not (chromium := shutil.which("chromium")):
        return "no Chromium"
    from playwright.sync_api import sync_playwright

    flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=[*flags, "--no-first-run", "--disable-quic"]
        )
        tab = browser.new_page()
        start = time.perf_counter()
        tab.goto(page.as_uri())
        loaded = time.perf_counter() - start
        return f"loads in {loaded:.2f} s, slowest keystroke {tab.evaluate(TYPING):.0f} ms"


def measure(folder: Path, commits_per_claim: int) -> bool:
    home, page = folder / "home", folder / "portfolio.html"
    ctx = Context(home, plugins={"approver": Approver()})
    for number in range(RECORDS):
        ctx.archive.add(record(number, commits_per_claim))
    verify(ctx, offline=True)
    command = [sys.executable, "-m", "eos_core", "--home", home, "export", "html", "--out", page]
    times = []
    for _ in range(3):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    seconds, size = sorted(times)[1], page.stat().st_size
    print(
        f"{COMMITS // commits_per_claim:>6,} claims: {seconds:.2f} s ({seconds / SECONDS:.2f} of "
        f"the target), {size / 1e6:.2f} MB ({size / BYTES:.2f}); {time_the_page(page)}"
    )
    return seconds < SECONDS and size < BYTES


if __name__ == "__main__":
    met = []
    for commits_per_claim in (50, 5, 1):
        with tempfile.TemporaryDirectory() as folder:
            met.append(measure(Path(folder), commits_per_claim))
    sys.exit(0 if all(met) else 1)
