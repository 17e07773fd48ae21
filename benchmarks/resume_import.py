"""Time `eos import` of a resume in PDF, and check that time grows in step with pages.

    python benchmarks/resume_import.py

Targets: two pages in under two seconds, start-up included; and a page of a 48-page resume costs
at most 1.5 times what a page of a 6-page one does.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from eos_resume.reading import read_resume

JOBS_PER_PAGE = 6
BULLET = "Rebuilt service {} in Python and PostgreSQL, which cut the time of the"


def draw(path: Path, pages: int) -> Path:
    """A full two-column page, with a sidebar, dates on the right and bullets that wrap."""
    canvas = Canvas(str(path), pagesize=(600, 800))

    def put(x: float, y: float, text: str, size: int = 9, font: str = "Helvetica") -> None:
        canvas.setFont(font, size)
        canvas.drawString(x, 800 - y, text)

    for page in range(pages):
        if page == 0:
            put(30, 90, "Skills", 13, "Helvetica-Bold")
            put(180, 90, "Experience", 13, "Helvetica-Bold")
        for row in range(30):
            put(30, 110 + 18 * row, f"Skill {page}-{row}")
        for job in range(JOBS_PER_PAGE):
            y = 110 + 100 * job
            put(180, y, f"Engineer, Example {page}-{job} Ltd", 10, "Helvetica-Bold")
            put(480, y, f"Jan {2000 + job} – May {2001 + job}")
            for bullet in range(3):
                put(180, y + 14 + 24 * bullet, "•")
                put(190, y + 14 + 24 * bullet, BULLET.format(bullet))
                put(190, y + 26 + 24 * bullet, "nightly settlement run by a third")
        canvas.showPage()
    canvas.save()
    return path


def seconds_per_page(path: Path, pages: int) -> float:
    times = []
    for _ in range(3):
        began = time.process_time()
        found = len(read_resume(path).entries)
        times.append(time.process_time() - began)
        if found != pages * JOBS_PER_PAGE:
            raise SystemExit(f"{path.name}: read {found} of {pages * JOBS_PER_PAGE} jobs")
    return min(times) / pages


def seconds_to_import(path: Path, home: Path) -> float:
    program = "from eos_core.cli import main; main()"
    command = [sys.executable, "-c", program, "--home", str(home), "import", str(path), "-y"]
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        short = draw(folder / "2.pdf", 2)
        whole = sorted(seconds_to_import(short, folder / f"home{run}") for run in range(5))[2]
        few, many = (seconds_per_page(draw(folder / f"{n}.pdf", n), n) for n in (6, 48))
    print(f"eos import, 2 pages: {whole:.2f} s, {whole / 2:.2f} of the target of 2 s")
    print(f"CPU per page: {few * 1000:.0f} ms at 6 pages, {many * 1000:.0f} ms at 48")
    print(f"ratio: {many / few:.2f}, against a target of at most 1.5")
    return 0 if whole < 2 and many / few <= 1.5 else 1


if __name__ == "__main__":
    sys.exit(main())
