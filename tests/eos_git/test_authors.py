import pytest

from eos_core import plan_import, verify
from tests.eos_git.reading import subjects
from tests.eos_git.repository import ME, OTHER, Repository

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


def test_a_folder_with_no_match_offers_the_main_authors_of_all_of_it(repo, ctx):
    tools = Repository(repo.path.parent / "tools").commit("Add a linter", by=OTHER)
    ctx.settings.set("profile.identities", ["nobody@elsewhere.test"])
    offered = plan_import(ctx, [str(tools.path.parent)]).notices[-1].candidates
    assert len(offered) == 4
    assert next(iter(offered.values())).startswith(f"{OTHER}, 2 commits")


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
    repo.commit("Shard queues", by="Ada Other <ada@other.test>")
    said = eos("import", repo.path, "-y", "--author", "ada@example.test").err
    assert "Ada Other" not in said
    assert OLD in said
    assert "Bo Sample" not in said
    assert subjects(imported(repo)) == ["Add refunds"]


def test_merges_alone_are_no_work(repo, eos):
    repo.commit("Add tags", on="x").commit("Merge branch 'x'", merge="x", by="Cy <cy@example.test>")
    assert "merges" in eos("import", repo.path, "-y", "--author", "Cy", code=1).err


def test_a_namesake_is_offered_and_neither_imported_nor_verified(repo, eos, ctx, imported):
    repo.git("config", "user.name", "Ada Sample")
    repo.git("config", "user.email", "ada@example.test")
    repo.commit("Shard queues", by="Ada Sample <ada@strangers.test>")
    notices = plan_import(ctx, [str(repo.path)]).notices
    assert "Ada Sample <ada@strangers.test>" in {who for n in notices for who in n.candidates}
    assert {"profile.name": "Ada Sample"} in [notice.settings for notice in notices]
    assert subjects(imported(repo, author=None)) == ["Add refunds"]
    eos("link", "ledger", f"git:{repo.sha()}")
    assert [verdict.own for verdict in verify(ctx, offline=True)] == [True, False]


def test_an_author_counts_only_as_long_as_its_import_stands(repo, eos, ctx, imported):
    imported(repo)
    assert subjects(imported(repo, author="bo@example.test")) == ["Add refunds", "Sign webhooks"]
    eos("undo")
    eos("link", "ledger", f"git:{repo.sha('HEAD^')}")
    assert [verdict.own for verdict in verify(ctx, offline=True)] == [True, False]
    assert imported(repo, author=None)["imports"][0]["identities"] == [ME]


def test_a_name_does_not_spread_to_others_who_share_its_address(repo, imported):
    repo.commit("Shard queues", by="Cy <root@box.test>").commit("Other", by="Di <root@box.test>")
    imported(repo, author="Cy")
    assert subjects(imported(repo, author=None)) == ["Shard queues"]


def test_a_login_matches_githubs_private_address(repo, imported):
    repo.commit("Shard queues", by="A <12+ada-s@users.noreply.github.com>")
    assert subjects(imported(repo, author="@ada-s")) == ["Shard queues"]
