"""Read the names of a project's dependencies, and nothing else, from its manifests."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


class Manifest(NamedTuple):
    languages: frozenset[str]
    """The files that it speaks for. Empty for one that speaks only for itself."""
    dependencies: Callable[[str], list[str]]
    """Raises ValueError if the text is malformed."""


@lru_cache(maxsize=1 << 14)
def manifest_at(path: str) -> Manifest | None:
    name = path.rpartition("/")[2].lower()
    if name.endswith((".txt", ".csproj", ".yml", ".yaml")):
        name = re.sub(r"requirements.*\.txt", "requirements.txt", name)
        name = re.sub(r".*\.csproj", ".csproj", name)
        name = re.sub(r"(?:docker-)?compose(?:\..+)?\.ya?ml", "compose.yaml", name)
    return _MANIFESTS.get(name)


def _declared(data: Any, inside: bool = False) -> Iterator[str]:
    """The keys and items of every table of dependencies, however deep a tool puts it."""
    if isinstance(data, dict):
        for key, value in data.items():
            if inside and not isinstance(value, list):
                yield key
            else:
                yield from _declared(value, inside or bool(_TABLES.fullmatch(key)))
    elif inside and isinstance(data, list):
        yield from _requirements("\n".join(item for item in data if isinstance(item, str)))


def _matches(pattern: str) -> Callable[[str], list[str]]:
    return lambda text: re.findall(pattern, re.sub(r"(?s)<!--.*?(?:-->|$)", "", text), re.M)


_TABLES = re.compile(r"(?i)(?:dev-?|peer)?dependencies|dependency-groups|require|packages")
_requirements = _matches(r"^[ \t]*([A-Za-z][\w.-]*)(?![\w.+-]*:)")


def _json(text: str) -> list[str]:
    return list(_declared(json.loads(text)))


def _toml(text: str) -> list[str]:
    return list(_declared(tomllib.loads(text)))


def _setup(text: str) -> list[str]:
    blocks = re.findall(
        r"(?s)(?:install_requires|(?:tests|extras)_require)\s*=\s*"
        r"(\[.*?\]\s*[,)]|\{.*?\}|.*?(?=\n\S|\Z))",
        text,
    )
    # The name of an extra, such as `"redis": [...]`, is no package.
    listed = re.sub(r"['\"][\w.-]+['\"]\s*:", "", "\n".join(blocks))
    return re.findall(r"(?m)(?:^\s*|['\"])([A-Za-z][\w.-]*)", listed)


_PYTHON = frozenset({"Python", "Jupyter", "Cython"})
_JVM = frozenset({"Java", "Kotlin", "Scala", "Groovy"})
_GRADLE = Manifest(_JVM, _matches(r"^[ \t]*\w+[ (]+['\"][\w.-]+:([\w.-]+)"))
_MANIFESTS = {
    "package.json": Manifest(frozenset({"JavaScript", "TypeScript", "Vue", "Svelte"}), _json),
    "composer.json": Manifest(frozenset({"PHP"}), _json),
    "pyproject.toml": Manifest(_PYTHON, _toml),
    "pipfile": Manifest(_PYTHON, _toml),
    "requirements.txt": Manifest(_PYTHON, _requirements),
    "setup.py": Manifest(_PYTHON, _setup),
    "setup.cfg": Manifest(_PYTHON, _setup),
    "cargo.toml": Manifest(frozenset({"Rust"}), _toml),
    "go.mod": Manifest(frozenset({"Go"}), _matches(r"^(?:require)?[ \t]+(\S+) v(?!.*// indirect)")),
    "pom.xml": Manifest(_JVM, _matches(r"<artifactId>([\w.-]+)<")),
    "build.gradle": _GRADLE,
    "build.gradle.kts": _GRADLE,
    "gemfile": Manifest(frozenset({"Ruby"}), _matches(r"^[ \t]*gem ['\"]([\w-]+)")),
    "pubspec.yaml": Manifest(frozenset({"Dart"}), _matches(r"^  ([a-z_]+):")),
    ".csproj": Manifest(frozenset({"C#"}), _matches(r"(?:Reference Include|Sdk)=\"([\w.]+)")),
    "compose.yaml": Manifest(frozenset(), _matches(r"^[ \t]+image: *['\"]?(?:[\w.-]+/)*([\w-]+)")),
}
