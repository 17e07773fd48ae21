import json

import pytest

from eos_git.repository.readme import describe_project
from tests.eos_git.reading import commits, subjects
from tests.eos_git.repository import OTHER, Repository


def test_the_record_holds_facts_and_guesses_nothing(repo, imported):
    repo.commit("Start", {"README.md": "# Ledger\n\nKeeps the shop's books.\n"}, by=OTHER)
    repo.commit("Add refunds", at="2023-03-31T23:30:00-08:00")
    repo.commit("Cache rates", at="2024-01-01T00:30:00+08:00").commit("Later", by=OTHER)
    record = imported(repo)
    assert record["period"] == {"start": "2023-03-31", "end": "2024-01-01", "ongoing": False}
    assert record["description"] == "Keeps the shop's books."
    assert (record["role"], record["result"], record["type"]) == ("", [], "other")
    assert commits(record)[-1]["location"] == f"git:{repo.sha('HEAD^')}"
    assert str(repo.path.parent) not in json.dumps(record)


def test_technologies_come_from_my_files_and_their_manifests(repo, imported):
    theirs = {
        "web/package.json": '{"dependencies": {"react": "18"}}',
        "web/app.tsx": 90,
        "package.json": '{"dependencies": {"express": "4"}}',
        "pyproject.toml": '[project]\ndependencies = ["Django>=4", "psycopg[binary]"]\n',
    }
    repo.commit("Start", theirs, by=OTHER).commit("Add refunds", {"api/a.py": 90, "Dockerfile": 3})
    assert imported(repo)["technology"] == ["Python", "Django", "Docker"]


@pytest.mark.parametrize(
    ("remote", "page"),
    [
        ("https://ada:s3cret@github.com/acme/books.git", "https://github.com/acme/books/commit/"),
        ("git@git.test:acme/pay/books.git", "https://git.test/acme/pay/books/-/commit/"),
        ("short:acme/books", "https://codeberg.org/acme/books/commit/"),
        ("https://ada:s3cret@unknown.test/acme/books.git", "git:"),
    ],
)
def test_commits_link_to_their_forge_without_credentials(
    tmp_path, eos, home, imported, remote, page
):
    repo = Repository(tmp_path / "x", remote).commit("Add refunds")
    repo.git("config", "url.git@codeberg.org:.insteadOf", "short:")
    eos("config", "set", "git.forges", "git.test=gitlab")
    record = imported(repo)
    assert (record["title"], commits(record)[0]["location"]) == ("books", page + repo.sha())
    assert not any(b"s3cret" in path.read_bytes() for path in home.rglob("*.json"))


def test_an_unknown_kind_of_forge_is_refused(eos):
    assert "gitlab" in eos("config", "set", "git.forges", "git.test=svn", code=2).err


def test_other_branches_are_read_only_on_request(repo, imported):
    repo.commit("Add refunds").commit("Cache rates", on="side")
    assert subjects(imported(repo)) == ["Add refunds"]
    assert subjects(imported(repo, "--all-branches")) == ["Add refunds", "Cache rates"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "README.md",
            b"# L\n\n[![ci](a.svg)](b) [Docs](c) | [Chat](d)\n\nKeeps **the** [books](x).",
        ),
        ("README.md", b'<h1>L</h1>\n<p><a href="x">A long link</a></p>\n<p>Keeps the books.</p>'),
        (
            "README.md",
            b"---\na: b c d\n---\n# L\n## Contents\nSee all below\n## About\nKeeps the\nbooks.",
        ),
        ("readme.rst", b"===\nL\n===\n\n.. image:: a\n   :alt: b c d\n\nKeeps the `books <x>`_.\n"),
        ("README.txt", "L\r\n~~~\r\n\r\nKeeps the books.\r\n".encode("utf-16")),
        ("README", b"\xef\xbb\xbfKeeps the books."),
    ],
)
def test_the_description_is_the_first_prose_of_the_readme(name, content):
    assert describe_project([name], lambda _: {name: content}) == "Keeps the books."


@pytest.mark.parametrize(
    "text",
    [
        "# L\n\n## Install\n\nRun the installer twice.",
        "# L\n\nThis project was bootstrapped with a tool.",
        "# L\n\n```\nmake all the things\n```",
    ],
)
def test_instructions_and_boilerplate_are_no_description(text):
    assert describe_project(["README.md"], lambda _: {"README.md": text.encode()}) == ""


def test_a_long_description_ends_with_a_whole_sentence():
    text = "这是一个用于管理店铺账目的系统。" * 60
    description = describe_project(["README.md"], lambda _: {"README.md": text.encode("gbk")})
    assert description == "这是一个用于管理店铺账目的系统。" * 25
