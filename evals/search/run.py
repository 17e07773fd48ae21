"""Recall at 5 and mean reciprocal rank of eos-search, beside the core's plain scan.

Usage: python evals/search/run.py [--misses]
"""

import argparse
import hashlib
import json
import random
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import Any

from eos_core import Context

HERE = Path(__file__).parent
TARGET = 0.95
SETS = {"first": "queries.jsonl", "set aside": "set-aside.jsonl"}
COMMITS = 2000


def read_lines(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (HERE / name).read_text("utf-8").splitlines()]


def monorepo(name: str, words: list[str], gap: str) -> dict[str, Any]:
    """An import whose commits are random draws from the other records' words.

    It holds nearly every word of every query and is the answer to none.
    """
    draw = random.Random(name)
    shas = [hashlib.sha1(f"{name}{number}".encode()).hexdigest() for number in range(COMMITS)]
    return {
        "id": f"exp_{name}",
        "title": name,
        "status": "active",
        "period": {"start": "2025-01", "end": "2025-12"},
        "contribution": [
            {"text": gap.join(draw.choices(words, k=5)), "evidence": [sha]} for sha in shas
        ],
        "evidence": [{"id": sha, "location": f"git:{sha}"} for sha in shas],
    }


def write_home(home: Path) -> None:
    records = read_lines("archive.jsonl")
    claims = [c if isinstance(c, str) else c["text"] for r in records for c in r["contribution"]]
    english = [word for claim in claims if claim.isascii() for word in claim.split()]
    chinese = [c[at : at + 4] for c in claims if not c.isascii() for at in range(0, len(c), 4)]
    records += [monorepo("monorepo", english, " "), monorepo("platform", chinese, "，")]
    (home / "experiences").mkdir(parents=True)
    for record in records:
        (home / "experiences" / f"{record['id']}.json").write_text(json.dumps(record))


def judge(ctx: Context, query: dict[str, Any]) -> tuple[float, float, list[str]]:
    found = [hit.id for hit in ctx.owner_view().search(query["query"], 20).hits]
    relevant = set(query["relevant"])
    rank = next((rank for rank, id in enumerate(found, 1) if id in relevant), None)
    return len(relevant & set(found[:5])) / len(relevant), 1 / rank if rank else 0.0, found[:5]


def report(name: str, engines: dict[str, Context], misses: bool) -> float:
    queries = read_lines(SETS[name])
    results: defaultdict[str, defaultdict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for query in queries:
        language = "in English" if query["query"].isascii() else "other scripts"
        for engine, ctx in engines.items():
            recall, reciprocal, found = judge(ctx, query)
            for group in (query["kind"], language, "all"):
                results[group][engine].append((recall, reciprocal))
            if misses and engine == "eos-search" and min(recall, reciprocal) < 1:
                print(f"  {query['query']!r}: wanted {query['relevant']}, got {found}")
    print(f"\n{name:<16}{'queries':>8}", *(f"{engine + ' R@5, MRR':>22}" for engine in engines))
    for group in sorted(results, key=lambda group: (group == "all", " " in group)):
        cells = [
            f"{mean(r for r, _ in rows):>16.3f} {mean(m for _, m in rows):.3f}"
            for rows in results[group].values()
        ]
        print(f"{group:<16}{len(results[group]['eos-search']):>8}", *cells)
    return float(mean(recall for recall, _ in results["all"]["eos-search"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list what was not ranked first")
    misses = parser.parse_args().misses
    with tempfile.TemporaryDirectory() as folder:
        engines = {name: Context(Path(folder, name)) for name in ("eos-search", "plain scan")}
        for ctx in engines.values():
            write_home(ctx.folders.home)
        engines["plain scan"].folders.config.write_text('[plugins]\ndisabled = ["eos-search"]\n')
        recalls = {name: report(name, engines, misses) for name in SETS}
    print()
    for name, recall in recalls.items():
        print(f"{name}: recall at 5 is {recall:.3f}, against a target of {TARGET}")


if __name__ == "__main__":
    main()
