"""What can be named as a source, and whose work it brings."""

import pytest

from eos_github.api.identity import logins_in


@pytest.fixture
def ledger(hub):
    hub.repo("ada/notes").commit("Add tags")
    repo = hub.repo("acme/ledger")
    repo.pull("Add exports", how="merge", commits=["Write CSV", "Write XML"])
    repo.pull("Add imports")
    repo.pull("Add a dashboard", author="bob")
    repo.pull("Add sharding", how="open")
    return repo


@pytest.mark.parametrize(
    "source",
    [
        "github:acme/ledger",
        "github:acme",
        "https://github.com/ACME/Ledger/",
        "https://www.github.com/acme/ledger.git?tab=readme#usage",
        "github.com/acme/ledger",
        "git@github.com:acme/ledger.git",
    ],
)
def test_a_repository_or_an_organization_brings_just_that(ledger, user, source):
    user.imports(source)
    assert user.claims() == {"acme/ledger": ["Add imports", "Add exports"]}


def test_a_pull_request_brings_just_that_and_joins_the_career(ledger, user):
    user.imports("https://github.com/acme/ledger/pull/1/files")
    (claim,) = user.records()["acme/ledger"].contribution
    assert (claim.text, len(claim.evidence)) == ("Add exports", 3)
    user.imports("github:acme/ledger#2")
    user.imports("https://github.com/ada")
    assert user.claims() == {"acme/ledger": ["Add exports", "Add imports"], "notes": ["Add tags"]}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("github:acme/ledger#3", "is by bob, not by ada"),
        ("github:acme/ledger#4", "is still open"),
        ("github:acme/ledger#99", "no pull request acme/ledger#99"),
        ("github:acme/missing", "does not exist on github.com, or is private"),
        ("github:nobody", "no account 'nobody'"),
        ("github:", "names no GitHub account"),
        ("github:acme/..", "names no GitHub account"),
        ("github:ada repo:x", "names no GitHub account"),
        ("https://github.com/acme/ledger/issues/1", "names no GitHub account"),
        ("https://me:secret@forge.test/acme/ledger", "forge.test is not github.com"),
    ],
)
def test_a_source_that_cannot_be_imported_says_why(ledger, user, source, cause):
    error = user.imports(source, code=1).err
    assert cause in error
    assert "secret" not in error
    assert user.records() == {}


def test_author_names_the_login_among_addresses_for_git(ledger, user):
    user.imports("github:acme/ledger", "--author", "bob@example.com", "--author", "Bob")
    assert user.claims() == {"acme/ledger": ["Add a dashboard"]}
    assert "Found no merged" in user.imports("github:ada/notes", "--author", "bob", code=1).err
    assert "so this is ada's work" in user.imports("github:ada/notes", "--author", "A B").err


def test_with_no_token_the_login_comes_from_the_profile(ledger, user, eos, monkeypatch):
    monkeypatch.delenv("GITHUB_TOKEN")
    assert "--author" in user.imports("github:acme/ledger", code=1).err
    eos("config", "set", "profile.url", "https://github.com/bob")
    user.imports("github:acme/ledger")
    assert user.claims() == {"acme/ledger": ["Add a dashboard"]}


@pytest.mark.parametrize(
    "identity", ["@Ada", "github:ada", "github.com/ada/", "Ada <12+ada@users.noreply.github.com>"]
)
def test_a_clear_login_outranks_a_first_name(identity):
    assert logins_in(["Augusta", "a@example.com", "Ada L", identity], "github.com") == ["ada"]
