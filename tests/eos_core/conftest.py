import json
import shutil
from pathlib import Path

import pytest

from tests.eos_core.sources import Fake


@pytest.fixture
def fake(eos):
    """The steered plugin, with the verifiers that could reach a network turned off."""
    eos("config", "set", "plugins.disabled", "eos-links, eos-github, eos-git")
    eos.plugins["fake"] = Fake()
    return eos.plugins["fake"]


@pytest.fixture
def offer(eos, fake):
    def run(*items, flags=(), source="fake:x", code=0):
        fake.offers = list(items)
        return eos("import", source, "-y", *flags, code=code)

    return run


@pytest.fixture
def record(eos):
    return lambda reference: eos("show", reference, "--json").json()


@pytest.fixture
def write(home):
    def run(content, name="note.json"):
        path = home / "experiences" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            content = json.dumps(content, ensure_ascii=False, indent=2)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return run


@pytest.fixture
def frozen(home):
    return lambda name: shutil.copytree(Path(__file__).parent / "homes" / name, home)
