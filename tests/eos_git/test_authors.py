import pytest

from tests.eos_git.reading import subjects
from tests.eos_git.repository import ME, OTHER

OLD = "ada-s <ada@old.test>"


@pytest.fixture
def repo(repo):
    repo.commit("Add refunds").commit("Cache rates", by=OLD).commit("Sign webhooks", by=OTHER)
    return repo.commit("Page lists", by="Ada Sampleton <nada@example.test>")


@pytest.mark.parametrize("author", ["ADA@example.test", "ada sample", ME])
def test_whole_names_and_addresses_match_in_any_case(repo, imported, author):
    assert subjects(imported(repo, author=author)) == ["Add refunds"]


@pytest.mark.parametrize("author", ["Ada", "example.test", ".*", "--all"])
def test_with_no_match_the_authors_are_listed_and_nothing_is_imported(repo, eos, home, author):
    assert f"{OTHER} (1)" in eos("import", repo.path, "-y", f"--author={author}", code=1).err
    assert not home.exists()


@pytest.mark.parametrize("author", ["ada@example.test", "ada@old.test", "ada-s", "Ada Sample"])
def test_the_mailmap_works_in_both_directions(repo, imported, author):
    repo.commit("Map", {".mailmap": f"{ME} <ada@old.test>\n"}, by=OTHER)
    repo.commit(f"Shard queues\n\nco-authored-by: {OLD}", by=OTHER)
    assert subjects(imported(repo, author=author)) == ["Add refunds", "Cache rates", "Shard queues"]


def test_by_default_the_profile_and_gits_identity_are_mine(repo, eos, imported):
    repo.git("config", "user.email", "ada@old.test")
    eos("config", "set", "profile.identities", "ada@example.test")
    assert subjects(imported(repo, author=None)) == ["Add refunds", "Cache rates"]


def test_a_likely_alias_is_pointed_out_but_not_assumed(repo, eos, imported):
    said = eos("import", repo.path, "-y", "--author", "ada@example.test").err
    assert OLD in said
    assert "Bo Sample" not in said
    assert subjects(imported(repo)) == ["Add refunds"]


def test_merges_alone_are_no_work(repo, eos):
    repo.commit("Add tags", on="x").commit("Merge branch 'x'", merge="x", by="Cy <cy@example.test>")
    assert "merges" in eos("import", repo.path, "-y", "--author", "Cy", code=1).err
