import pytest

from tests.eos_core.sources import Fake, draft
from tests.eos_sync.machines import Machine, first_machine, git


@pytest.fixture
def a(tmp_path):
    return first_machine(tmp_path)


@pytest.fixture
def b(a):
    return a.clone("b")


def test_a_clone_is_a_second_home_and_changes_merge_by_field_and_claim(a, b):
    a("add-item", "T", "result", "from a")
    a("claim", "edit", "T", "one", "uno")
    a("set", "T", "tags", "new")
    a("log", "a's day")
    b("add-item", "T", "result", "来自 b")
    b("link", "T", "https://x.example/1", "--claim", "one")
    b("claim", "move", "T", "two", "challenge")
    b("add-item", "T", "tags", "more")
    b("log", "b's day")
    a.sync()
    assert "should be private" in b("sync", "--push", "origin").err
    assert "private" not in a.sync().err
    assert a.records() == b.records()
    assert sorted(a.claims()) == ["from a", "uno", "来自 b"]
    assert (a.claims("challenge"), sorted(a.record()["tags"])) == (["two"], ["more", "new"])
    assert "linked" in a.record()["proof"].values()
    assert sorted(row["claims"] for row in a("list", "--json").json()) == [2, 4]
    assert git(a.home, "status", "--porcelain") == ""


def test_both_values_are_shown_until_one_is_chosen(a, b):
    for machine, word in ((a, "Chef"), (b, "Baker")):
        machine("set", "T", "role", word)
        machine("claim", "edit", "T", "one", f"{word} claim")
    a.sync()
    shown = b.sync(code=1).out
    assert all(word in shown for word in ('"Chef"', '"Baker"', "Chef claim", "--take"))
    role, claim = sorted(
        a.sync("--json", code=1).json()["conflicts"], key=lambda c: c["what"] != "role"
    )
    assert "disagree on 2 values" in a("show", "T").err
    a.sync("--take", role["name"], "--keep", claim["name"])
    b.sync()
    assert (b.record()["role"], b.claims()) == ("Chef", ["Baker claim", "two"])
    assert "no conflict" in b("sync", "--keep", "abc", code=1).err


@pytest.mark.parametrize("deletion", [("delete", "T", "-y"), ("claim", "drop", "T", "one")])
def test_an_edit_outlives_a_deletion_until_the_user_chooses(a, b, deletion):
    b("claim", "edit", "T", "one", "edited")
    a(*deletion)
    b.sync()
    (conflict,) = a.sync("--json", code=1).json()["conflicts"]
    assert (conflict["other"], a.claims()) == (None, ["edited", "two"])
    a("sync", "--take", conflict["name"])
    assert b"edited" not in b"".join(a.records().values())


def test_homes_that_imported_one_source_apart_end_with_one_record(a, tmp_path):
    c = Machine(tmp_path / "c", a.remote)
    work = {"Batch writes": [1], "Add retries": [2], "Tidy up": [3]}
    for machine, claims in ((a, work), (c, {**work, "Cache reads": [4]})):
        machine.plugins["fake"] = Fake()
        Fake.current.offers = [draft(claims)]
        machine("import", "fake:x", "-y")
    a("claim", "edit", "Ledger", "Batch", "Mine")
    a("claim", "drop", "Ledger", "Tidy")
    a("confirm", "Ledger")
    a.sync()
    c.sync("--init")
    merged = c.record("Ledger")
    assert [(claim["text"], claim.get("pending")) for claim in merged["contribution"]] == [
        ("Mine", None),
        ("Add retries", None),
        ("Cache reads", True),
    ]
    assert (merged["status"], len(merged["evidence"])) == ("active", 3)
    c("delete", "Ledger", "-y")
    c.sync()
    a.sync()
    assert "stays away" in a("import", "fake:x", "-y").out


def test_only_the_allow_list_is_synced(a):
    for name in (".env", "experiences/.env", "experiences/notes.txt", "state/x.json"):
        (a.home / name).write_text("SECRET")
    a("config", "set", "profile.name", "Sample")
    a.sync()
    assert git(a.remote, "ls-tree", "-r", "--name-only", "HEAD").split() == [
        "config.toml",
        *(f"experiences/{name}" for name in a.records()),
    ]
    git(a.home, "add", "-f", ".env")
    git(a.home, "commit", "-m", "oops")
    assert ".env, which is never synced" in a.sync(code=1).err
    assert "oops" not in git(a.remote, "log")


def test_what_else_the_remote_holds_stays_there(a, b):
    (b.home / "state").mkdir(exist_ok=True)
    (b.home / "state" / "planted").write_text("x")
    git(b.home, "add", "-f", "state/planted")
    git(b.home, "commit", "-m", "by hand")
    git(b.home, "push")
    a("set", "T", "role", "Chef")
    a.sync()
    assert not (a.home / "state" / "planted").exists()
    assert "state/planted" in git(a.remote, "ls-tree", "-r", "HEAD")


def test_a_new_host_waits_for_the_user(a, b):
    a("config", "set", "ai.base_url", "http://127.0.0.1:9/new")
    a("config", "set", "profile.name", "Sample")
    a.sync()
    assert "eos config set ai.base_url http://127.0.0.1:9/new" in b.sync().err
    assert "/new" not in (b.home / "config.toml").read_text()
    assert b("config", "get", "profile.name").out == "Sample\n"
    assert b.sync("--json").json()["committed"] == []
    b("config", "set", "profile.headline", "Cook")
    b.sync()
    assert a.sync().err == ""
    assert "/new" in a("config", "get", "ai.base_url").out
    b("config", "set", "ai.base_url", "http://127.0.0.1:9/new")
    assert b.sync().err == ""


def test_a_guarded_setting_is_held_in_any_spelling(a, b):
    (a.home / "config.toml").write_text(
        '[AI]\nBase_URL = "http://127.0.0.1:9/a"\n'
        'BASE_URL = "http://127.0.0.1:9/b"\n[later]\nhost = "x"\n'
    )
    a.sync()
    assert set(b.sync("--json").json()["held_settings"]) == {"ai.base_url", "later.host"}
    assert "127.0.0.1" not in b("config", "list").out


def test_settings_merge_and_a_clash_keeps_both(a, b):
    for machine, name in ((a, "A"), (b, "B")):
        machine("config", "set", "profile.name", name)
        machine("config", "set", "profile.identities", name)
    a.sync()
    assert '"B" was kept, and the other had "A"' in b.sync().err
    assert 'another machine had "A"' in (b.home / "config.toml").read_text()
    assert sorted(b("config", "get", "profile.identities", "--json").json()) == ["A", "B"]


def test_an_unreadable_record_is_neither_deleted_nor_overwritten(a, b):
    (path,) = a.home.glob("experiences/*.json")
    good = path.read_bytes()
    path.write_text("{")
    a("add", "--title", "Other")
    a.sync(code=1)
    b.sync()
    b("set", "T", "role", "Chef")
    b.sync()
    assert "here it cannot be read" in a.sync(code=1).err
    assert path.read_text() == "{"
    path.write_bytes(good)
    a.sync()
    assert a.record()["role"] == "Chef"


def test_conflict_markers_in_the_remote_never_reach_a_record(a, b):
    (path,) = b.home.glob("experiences/*.json")
    path.write_text("<<<<<<< HEAD\n")
    git(b.home, "commit", "-am", "by hand")
    git(b.home, "push")
    before = a.records()
    assert "conflict markers" in a.sync(code=1).err
    assert a.records() == before


def test_it_tries_again_when_the_remote_moves(a, b, monkeypatch):
    from eos_sync._git import Repository

    push = Repository.push

    def late(self, *arguments):
        monkeypatch.setattr(Repository, "push", push)
        b.sync()
        return push(self, *arguments)

    a("add-item", "T", "result", "from a")
    b("add-item", "T", "result", "from b")
    monkeypatch.setattr(Repository, "push", late)
    a.sync()
    assert {"from a", "from b"} < set(a.clone("c").claims())


def test_a_failed_sync_leaves_a_usable_home_and_no_lock(a, tmp_path):
    a("set", "T", "role", "Chef")
    assert "git failed" in a("sync", "--push", tmp_path / "nowhere", code=1).err
    (a.home / ".git" / "index.lock").touch()
    a("set", "T", "role", "Baker")
    a.sync()
    assert a.clone("c").record()["role"] == "Baker"


def test_a_home_inside_another_repository_never_commits_to_it(tmp_path, monkeypatch):
    git(tmp_path, "init")
    monkeypatch.setenv("GIT_DIR", str(tmp_path / ".git"))
    inner = Machine(tmp_path / "home", None)
    inner("add", "--title", "T")
    assert "eos sync --init" in inner("sync", code=1).err
    inner("sync", "--init")
    monkeypatch.delenv("GIT_DIR")
    assert git(tmp_path, "rev-list", "--all") == git(tmp_path, "ls-files") == ""
    assert "experiences/" in git(inner.home, "ls-files")


def test_a_checkout_with_windows_line_ends_is_no_change(a):
    windows = a.clone("w", "--config", "core.autocrlf=true")
    assert b"\r\n" in b"".join(windows.records().values())
    assert windows.sync("--json").json()["committed"] == []


def test_a_sync_can_be_undone(a, b):
    before = b.records()
    a("set", "T", "role", "Chef")
    a.sync()
    b.sync()
    b("undo")
    assert b.records() == before


def test_edits_to_a_source_imported_apart_all_survive(a, tmp_path):
    c = Machine(tmp_path / "c", a.remote)
    for machine, host in ((a, None), (c, "https://forge.example/a/b")):
        machine.plugins["fake"] = Fake()
        Fake.current.offers = [draft({"Batch writes": [1], "Add retries": [2]}, host=host)]
        machine("import", "fake:x", "-y")
    c("claim", "edit", "Ledger", "Batch", "--date", "2020-03")
    c("claim", "move", "Ledger", "Add", "result")
    (path,) = c.home.glob("experiences/*.json")
    path.write_text(path.read_text().replace("Batch writes", "Typed by hand"))
    a.sync()
    (conflict,) = c.sync("--init", "--json", code=1).json()["conflicts"]
    assert (conflict["what"], conflict["other"]) == ("a claim, field", "contribution")
    merged = c.record("Ledger")
    assert [(x["text"], x["date"]) for x in merged["contribution"]] == [
        ("Typed by hand", "2020-03")
    ]
    assert c.claims(reference="Ledger") == ["Add retries"]
    assert all(item["location"].startswith("https:") for item in merged["evidence"])


def test_the_same_words_logged_on_two_days_are_two_claims(a, b):
    a("log", "On call", "--to", "T", "--date", "2024-01-05")
    b("log", "On call", "--to", "T", "--date", "2024-02-05")
    a.sync()
    b.sync()
    assert b.claims("contribution") == ["On call", "On call"]


def test_unknown_keys_of_any_name_survive_a_merge(a, b):
    (path,) = a.home.glob("experiences/*.json")
    claim = '{"text": "one", "field": "law"}'
    path.write_text(path.read_text().replace("{", '{"claims": 3,', 1).replace('"one"', claim))
    b("set", "T", "role", "Chef")
    a.sync()
    b.sync()
    assert (b.record()["claims"], b.record()["result"][0]["field"]) == (3, "law")


def test_a_project_named_by_mistake_gets_no_record(a, tmp_path, monkeypatch):
    git(tmp_path, "init", "project")
    (tmp_path / "project" / "main.py").touch()
    monkeypatch.chdir(tmp_path / "project")
    git(".", "add", "main.py")
    git(".", "commit", "-m", "start")
    git(".", "clone", "--bare", ".", "../project.git")
    assert "is not an archive" in a("sync", "--push", "../project.git", code=1).err
    assert git("../project.git", "ls-tree", "-r", "--name-only", "HEAD") == "main.py\n"
    assert "is empty" in a("sync", "--push", "", code=2).err
    a.sync()
    assert "main.py" not in git(a.remote, "ls-tree", "-r", "HEAD")


def import_until(machine, month):
    machine.plugins["fake"] = Fake()
    work = {f"Work{number} done": [number] for number in range(1, month + 1)}
    fields = {"period": ("2020-01", f"2020-0{month}"), "role": f"r{month}", "tags": [f"t{month}"]}
    Fake.current.offers = [draft(work, **fields)]
    machine("import", "fake:x", "-y")


@pytest.mark.parametrize("confirmed", ["", "at first", "at first and on b"])
@pytest.mark.parametrize("later_pushes_first", [True, False])
def test_imports_on_two_machines_follow_the_later_one(a, b, confirmed, later_pushes_first):
    import_until(a, 1)
    if confirmed:
        a("confirm", "Ledger")
    a.sync()
    b.sync()
    import_until(b, 2)
    if "on b" in confirmed:
        b("confirm", "Ledger")
    b("set", "Ledger", "role", "Mine")
    import_until(a, 3)
    for machine in (a, b, a) if later_pushes_first else (b, a):
        machine.sync()
    import_until(a, 4)
    a("confirm", "Ledger")
    merged = a.record("Ledger")
    assert (merged["period"]["end"], merged["role"]) == ("2020-04", "Mine")


@pytest.mark.parametrize("month", [1, 2])
def test_a_draft_on_one_machine_publishes_nothing_that_another_has_not_confirmed(a, b, month):
    import_until(a, 1)
    a("confirm", "Ledger")
    import_until(a, month)
    import_until(b, 2)
    a.sync()
    b.sync()
    merged = b.record("Ledger")
    assert [claim.get("pending") for claim in merged["contribution"]] == [None, True]
    assert (merged["role"], merged["tags"], merged["period"]["end"]) == ("r1", ["t1"], "2020-01")
    b("confirm", "Ledger")
    merged = b.record("Ledger")
    assert (merged["role"], merged["period"]["end"]) == ("r2", "2020-02")
    assert merged["tags"] == ["t1", "t2"]
