"""The things that interviews and job postings ask about, and the words that show each."""

import functools
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from eos_core import Context, EosError, current_language, decode_text
from eos_text._forms import bases, inflections
from eos_text._messages import tr
from eos_text._tokens import tokens

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

Spellings = tuple[str, ...]
"""The ways to say one thing, such as `xss`, `cross-site scripting` and `跨站脚本`."""

_LISTS = ("names", "words", "hints")
_KEYS = ("en", "zh", "interview", *_LISTS)


@dataclass(frozen=True, eq=False)
class Topic:
    """One table of `topics.toml`, whose opening comment explains the three lists."""

    name: str
    en: str
    zh: str
    interview: bool
    """Whether interviews usually ask about it."""
    names: tuple[Spellings, ...]
    words: tuple[Spellings, ...]
    hints: tuple[Spellings, ...]

    @property
    def label(self) -> str:
        """What to call it in the current language."""
        return self.zh if current_language() == "zh" else self.en


class Mention(NamedTuple):
    """A place where one of a topic's words stands, counted in tokens."""

    start: int
    end: int
    topic: Topic
    kind: str
    """The list that has the word: `names`, `words` or `hints`."""
    spellings: Spellings


def topics_file(ctx: Context) -> Path:
    """Where users keep their own topics. The file need not exist."""
    return ctx.folders.home / "topics.toml"


def topics(extra_file: Path | None = None) -> tuple[Topic, ...]:
    """The built-in topics, with those of `extra_file` if it exists. Its words add to theirs."""
    if extra_file is None or not extra_file.is_file():
        return _topics("")
    try:
        return _topics(decode_text(extra_file.read_bytes()))
    except (ValueError, EosError) as error:
        raise EosError(
            tr("Cannot read the topics in {file}: {reason}", file=extra_file, reason=error)
        ) from None


def topics_in(text: str, topics: Iterable[Topic]) -> list[Topic]:
    """The topics that a text shows, in the order in which it does. A hint is not enough."""
    found = mentions(tokens(text), topics)
    return list(dict.fromkeys(each.topic for each in found if each.kind != "hints"))


def mentions(words: list[str], topics: Iterable[Topic]) -> Iterator[Mention]:
    """Every topic word among these tokens, in order. One inside a longer one doesn't count."""
    topics, reached = tuple(topics), 0
    for start in range(len(words)):
        found = _starting_at(start, words, topics)
        if (end := max((each.end for each in found), default=0)) > reached:
            reached = end
            yield from dict.fromkeys(each for each in found if each.end == end)


def whole_mentions(words: Sequence[str], topics: Iterable[Topic]) -> list[Mention]:
    """The topic words that are all of these tokens."""
    return [each for each in _starting_at(0, words, tuple(topics)) if each.end == len(words)]


def _starting_at(start: int, words: Sequence[str], topics: tuple[Topic, ...]) -> list[Mention]:
    table = _by_first_token(topics)
    return [
        Mention(start, start + 1 + len(rest), *entry)
        for base in bases(words[start])
        for rest, entry in table.get(base, ())
        if len(rest) < len(words) - start
        and all(words[at] in inflections(each) for at, each in enumerate(rest, start + 1))
    ]


@functools.lru_cache(maxsize=4)
def _by_first_token(
    topics: tuple[Topic, ...],
) -> dict[str, list[tuple[list[str], tuple[Topic, str, Spellings]]]]:
    table = defaultdict(list)
    for topic in topics:
        for kind in _LISTS:
            for spellings in getattr(topic, kind):
                for first, *rest in filter(None, map(tokens, spellings)):
                    table[first].append((rest, (topic, kind, spellings)))
    return table


@functools.lru_cache(maxsize=4)
def _topics(extra: str) -> tuple[Topic, ...]:
    built_in = Path(__file__).with_name("topics.toml").read_text("utf-8")
    tables: dict[str, dict[str, Any]] = {}
    for name, table in (*tomllib.loads(built_in).items(), *tomllib.loads(extra).items()):
        if not isinstance(table, dict) or table.keys() - set(_KEYS):
            message = tr.mark("[{name}] must be a table with no keys but {keys}.")
            raise ValueError(tr(message, name=name, keys=", ".join(_KEYS)))
        known = tables.setdefault(name, dict.fromkeys(_LISTS, ()))
        for key, value in table.items():
            known[key] = known[key] + _entries(value) if key in _LISTS else value
    return tuple(
        Topic(
            name,
            str(table.get("en", name)),
            str(table.get("zh", table.get("en", name))),
            table.get("interview") is True,
            table["names"] or ((name,),),
            table["words"],
            table["hints"],
        )
        for name, table in tables.items()
    )


def _entries(value: object) -> tuple[Spellings, ...]:
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    entries = filter(None, map(str.strip, re.split("[,，、\n]", text)))
    return tuple(tuple(each.strip() for each in entry.split("|")) for entry in entries)
