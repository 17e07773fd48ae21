import ast
from pathlib import Path

import pytest

import eos_core

ROOT = Path(__file__).parents[2]
PUBLIC_MODULES = {"edits", "phrases", "repos", "technologies", "terminal", "testing"}


def core_imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.startswith("eos_core."))
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith("eos_core"):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def is_public(name):
    _, first, *rest = name.split(".")
    if first in PUBLIC_MODULES:
        return not rest or rest[0] in __import__(f"eos_core.{first}", fromlist=["_"]).__all__
    return first in eos_core.__all__ and not rest


@pytest.mark.parametrize("folder", ["libs", "plugins", "examples"])
def test_plugins_import_only_the_cores_public_names(folder):
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    private = [(f.name, name) for f in files for name in core_imports(f) if not is_public(name)]
    assert private == []


def test_every_public_name_loads_and_no_other_does():
    assert sorted(" ".join(eos_core._HOMES.values()).split()) == sorted(eos_core.__all__)
    for name in eos_core.__all__:
        assert getattr(eos_core, name) is not None
    assert not hasattr(eos_core, "Reconciliation")
