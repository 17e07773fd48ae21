"""`eos web` and `eos serve` on 10,000 records: a list or a search answers in under 200 ms.

Usage: python benchmarks/web.py [HOME]

Each figure is the median of 15 requests over HTTP, with the caches warm. Beside it stands its ratio
to a bare `stat` of every record, taken between the requests: that is the least that a server can
do and still notice an edit. HOME reuses an archive that `_archives.py` wrote.
"""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import httpx
from _archives import RARE, write_archive

RECORDS, ROUNDS, TARGET_MS = 10_000, 15, 200
QUERIES = {
    "list": "{list}",
    "list, filtered": "{list}?tech=Go&since=2018",
    "list, a late page": "{list}?offset=8000",
    "search, a rare word": f"{{search}}?text={RARE[0]}",
    "search, Chinese": f"{{search}}?text={RARE[1]}",
    "search, common words": "{search}?text=cache+latency",
}
ROUTES = {
    "web": {"list": "/api/archive/records", "search": "/api/archive/search"},
    "serve": {"list": "/experiences", "search": "/search"},
}


@contextlib.contextmanager
def serving(home: Path, command: str) -> Iterator[httpx.Client]:
    flags = ["--port", "0", *(["--no-open"] if command == "web" else [])]
    arguments = [sys.executable, "-m", "eos_core", "--home", str(home), command, *flags]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            assert process.stdout
            link = urlsplit(process.stdout.readline().strip())
            token = parse_qs(link.query).get("token", ["none"])[0]
            with httpx.Client(
                base_url=f"http://{link.netloc}",
                headers={"Authorization": f"Bearer {token}"},
                timeout=None,
                trust_env=False,
            ) as client:
                yield client
        finally:
            process.terminate()


def stat_ms(home: Path) -> float:
    start = time.perf_counter()
    with os.scandir(home / "experiences") as files:
        for file in files:
            file.stat()
    return 1000 * (time.perf_counter() - start)


def request_ms(client: httpx.Client, path: str) -> float:
    start = time.perf_counter()
    reply = client.get(path).raise_for_status().json()
    elapsed = 1000 * (time.perf_counter() - start)
    if not (reply.get("items") or reply.get("hits")):
        raise SystemExit(f"{path} found nothing, so its time would mean nothing.")
    return elapsed


def measure(home: Path) -> bool:
    met = True
    print(f"{'':30}{'first':>10}{'median':>10}{'of target':>11}{'of a stat':>11}")
    for command, routes in ROUTES.items():
        with serving(home, command) as client:
            for name, template in QUERIES.items():
                path = template.format(**routes)
                first = request_ms(client, path)
                pairs = [(request_ms(client, path), stat_ms(home)) for _ in range(ROUNDS)]
                median, floor = map(statistics.median, zip(*pairs, strict=True))
                met = met and median < TARGET_MS
                print(
                    f"{f'{command}: {name}':30}{first:7.0f} ms{median:7.0f} ms"
                    f"{median / TARGET_MS:11.2f}{median / floor:11.1f}",
                    flush=True,
                )
    print(f"The target of {TARGET_MS} ms is {'met' if met else 'missed'}.")
    return met


def main() -> bool:
    if len(sys.argv) > 1:
        return measure(Path(sys.argv[1]))
    with tempfile.TemporaryDirectory() as folder:
        write_archive(Path(folder), RECORDS)
        time.sleep(2)  # Younger files are compared by content.
        return measure(Path(folder))


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
