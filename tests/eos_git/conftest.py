import json

import pytest

from tests.eos_git.repository import Repository


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "code" / "ledger")


@pytest.fixture
def records(home):
    """Every stored record, by title."""

    def read():
        stored = (json.loads(path.read_bytes()) for path in home.glob("experiences/*.json"))
        return sorted(stored, key=lambda record: record["title"])

    return read


@pytest.fixture
def imported(eos, records):
    """Import a repository as Ada, and return the only record."""

    def run(repository, *flags, author="ada@example.test"):
        eos("import", repository.path, "-y", *(["--author", author] if author else []), *flags)
        (record,) = records()
        return record

    return run
