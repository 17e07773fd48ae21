"""`plugins new`: a small working package, filled in from the files in `starters/`."""

import re
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from eos_core._base.errors import EosError, UsageError
from eos_core._base.messages import tr
from eos_core._base.vocabulary import choose
from eos_core._context import Context
from eos_core._plugins import descriptors
from eos_core._plugins.hooks import API_VERSION
from eos_core.terminal import note, say

# For each kind: its descriptor, and the descriptor's fields after the name.
_KINDS: dict[str, tuple[type[descriptors.Capability], list[str]]] = {
    "connector": (
        descriptors.Connector,
        [
            'summary="A title and claims from a text file."',
            'target="$module._connector:read"',
            'schemes=("$name",)',
        ],
    ),
    "exporter": (
        descriptors.Exporter,
        [
            'summary="Plain text."',
            'target="$module._exporter:write"',
            'suffix=".txt"',
            'media_type="text/plain"',
        ],
    ),
    "storage": (
        descriptors.StorageBackend,
        ['summary="One gzip file for each record."', 'target="$module._storage:Store"'],
    ),
    "provider": (
        descriptors.LLMProvider,
        [
            'summary="A chat-completions server."',
            'target="$module._provider:Provider"',
            'settings=(Setting("$name.url", "The endpoint.", "url", guarded=True),)',
        ],
    ),
    "verifier": (
        descriptors.Verifier,
        [
            'summary="Files that exist and are not empty."',
            'target="$module._verifier:check"',
            'claims=lambda evidence: evidence.location.startswith("$name:")',
            "priority=200",
        ],
    ),
}


def _files(name: str, kind: str) -> dict[str, str]:
    from importlib import metadata, resources

    descriptor, fields = _KINDS[kind]
    module = "eos_" + name.replace("-", "_")
    values = {"name": name, "kind": kind, "package": f"eos-{name}", "module": module}
    values.update(
        core_version=metadata.version("experienceos-core"),
        api=str(API_VERSION),
        hook=descriptor.hook,
        descriptor=descriptor.__name__,
        imports=descriptor.__name__ + (", Setting" if kind == "provider" else ""),
        fields="\n".join(f"        {Template(field).substitute(values)}," for field in fields),
    )
    starters = {
        "pyproject.toml": "pyproject.toml",
        "README.md": "README.md",
        f"src/{module}/__init__.py": "__init__.py",
        f"src/{module}/_{kind}.py": f"{kind}.py",
        f"tests/test_{module}.py": f"test_{kind}.py",
    }
    folder = resources.files("eos_core.cli._keeping") / "starters"
    files = {
        path: Template((folder / f"{starter}.txt").read_text(encoding="utf-8")).substitute(values)
        for path, starter in starters.items()
    }
    return {
        **files,
        f"src/{module}/py.typed": "",
        "conftest.py": 'pytest_plugins = ["eos_core.testing"]\n',
    }


def new(
    ctx: Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The package will be eos-NAME.")],
    kind: Annotated[str, typer.Option("--kind", metavar="KIND", help=", ".join(_KINDS))],
    out: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Else ./eos-NAME.")] = None,
) -> None:
    """Write a small working plugin, with tests."""
    kind = choose(kind, tuple(_KINDS), tr("kind of plugin"))
    name = name.lower().replace("_", "-").removeprefix("eos-")
    if not re.fullmatch(r"[a-z][a-z0-9]+(-[a-z0-9]+)*", name):
        raise UsageError(
            tr("{name!r} cannot name a plugin.", name=name), tr("Use letters, digits and hyphens.")
        )
    modules = {each.target.partition(".")[0] for each in ctx.plugins.all(descriptors.Capability)}
    if ctx.plugins.has(_KINDS[kind][0], name) or "eos_" + name.replace("-", "_") in modules:
        raise UsageError(
            tr("An installed plugin already uses the name {name!r}.", name=name),
            tr("Choose another."),
        )
    folder = out or Path(f"eos-{name}")
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise EosError(tr("{folder} already exists, so nothing was written.", folder=folder))
    for path, text in _files(name, kind).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode())
    say(tr("Wrote {folder}", folder=folder))
    note(
        tr(
            'Next: cd {folder}, then pip install -e ".[test]", eos plugins list and pytest.',
            folder=folder,
        )
    )
