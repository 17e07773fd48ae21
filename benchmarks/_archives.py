"""Write a synthetic archive for benchmarks.

Usage: python benchmarks/_archives.py HOME RECORDS [--commits N]

The records are in schema 1, which the peer reads too, and depend only on the arguments. One in
three is Chinese. Words are drawn by Zipf's law from 20,000, so that an index grows as it does
on real prose. Only the middle record holds the two words of `RARE`.
"""

import argparse
import json
import random
from itertools import accumulate
from pathlib import Path
from typing import Any

RARE = ("narwhal", "鲸鱼")
_SIZE = 20_000
_ENGLISH = (
    "the and to of a for in with service data cache latency queue deploy test client build "
    "migration index report billing retry schema cluster review release storage"
)
_CHINESE = "的 系统 实现 设计 数据 服务 优化 缓存 接口 用户 部署 测试 延迟 迁移 索引 报表 队列 集群"
_TECHNOLOGIES = (
    "Python, Java, Go, Rust, C, C++, C#, .NET, Ruby, Swift, TypeScript, Node.js, Vue, React, "
    "MySQL, PostgreSQL, MongoDB, Redis, Kafka, Docker, Kubernetes, AWS, Spark, PyTorch"
)
_TYPES = ("work", "internship", "open_source", "personal", "research", "competition")
_ID_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_WRITTEN = "2025-06-01T09:00:00Z"


class Language:
    def __init__(self, draw: random.Random, common: str, units: list[str], gap: str) -> None:
        self._draw, self._gap = draw, gap
        words = dict.fromkeys(common.split())
        while len(words) < _SIZE:
            words["".join(draw.choices(units, k=draw.randint(2, 4) if gap else 2))] = None
        self._words = list(words)
        self._weights = list(accumulate(1 / rank for rank in range(1, _SIZE + 1)))

    def say(self, words: int) -> str:
        return self._gap.join(self._draw.choices(self._words, cum_weights=self._weights, k=words))


def _record(draw: random.Random, number: int, language: Language, commits: int) -> dict[str, Any]:
    say = language.say
    first = draw.randrange(2010 * 12, 2023 * 12)
    start, end = (f"{m // 12}-{m % 12 + 1:02}" for m in (first, first + draw.randrange(2, 24)))
    repository = f"https://git.example.org/sample/repository-{number}"
    evidence = [{"kind": "repo", "location": repository}]
    for _ in range(commits):
        location = f"{repository}/commit/{draw.randbytes(20).hex()}"
        evidence.append({"kind": "commit", "location": location, "description": say(7)})
    return {
        "schema_version": 1,
        "id": "exp_01H" + "".join(draw.choices(_ID_DIGITS, k=23)),
        "title": say(4),
        "type": draw.choice(_TYPES),
        "period": {"start": start, "end": end},
        "context": say(9),
        "role": say(2),
        "description": say(24),
        "technology": draw.sample(_TECHNOLOGIES.split(", "), draw.randint(2, 6)),
        "contribution": [say(9) for _ in range(3 + commits // 4)],
        "challenge": [say(9)],
        "solution": [say(11)],
        "result": [say(7)],
        "reflection": say(10),
        "evidence": [{"id": f"ev_{draw.randbytes(6).hex()}", **item} for item in evidence],
        "tags": draw.sample(("backend", "mobile", "platform", "analytics", "teaching"), 2),
        "status": draw.choices(("active", "draft"), (9, 1))[0],
        "source": {"origin": "manual", "created_by": "user", "created_at": _WRITTEN},
        "created_at": _WRITTEN,
        "updated_at": _WRITTEN,
    }


def write_archive(home: Path, records: int, commits: int = 1) -> Path:
    """Returns the file of the middle record."""
    draw = random.Random(f"{records} {commits}")
    syllables = [onset + vowel for onset in "bdfgjklmnprstvz" for vowel in "aeiou"]
    english = Language(draw, _ENGLISH, syllables, " ")
    chinese = Language(draw, _CHINESE, [chr(0x5000 + offset) for offset in range(2500)], "")
    folder = home / "experiences"
    folder.mkdir(parents=True)
    (home / "config.toml").write_text("schema_version = 1\n")
    middle = folder
    for number in range(records):
        record = _record(draw, number, english if number % 3 else chinese, commits)
        file = folder / f"{record['id']}.json"
        if number == records // 2:
            record["description"] += f" {RARE[0]} 观察{RARE[1]}迁徙"
            middle = file
        file.write_text(json.dumps(record, ensure_ascii=False, indent=2), encoding="utf-8")
    return middle


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("home", type=Path, nargs="?")
    parser.add_argument("records", type=int, nargs="?", default=1000)
    parser.add_argument("--commits", type=int, default=1, help="commits in each record")
    given = parser.parse_args()
    if given.home:
        write_archive(given.home, given.records, given.commits)
    else:
        parser.print_help()
