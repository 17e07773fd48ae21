import pytest

from eos_core import Action, Setting, hookimpl

KINDS = ("url", "variable", "json", "integer", "number", "boolean", "table")


class Declares:
    @hookimpl
    def eos_actions(self):
        yield Action(
            name="x",
            summary="",
            target="x:x",
            settings=tuple(Setting(f"t.{kind}", "", kind) for kind in KINDS),
        )


@pytest.fixture
def config(eos, home):
    eos.plugins["declares"] = Declares()
    home.mkdir()
    return home / "config.toml"


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("t.url", "http://127.0.0.1:1/v1", "http://127.0.0.1:1/v1"),
        ("t.url", "http://127.0.0.1:1/?api-version=1", "http://127.0.0.1:1/?api-version=1"),
        ("t.json", '{"max_tokens": 5, "stop_token": "x"}', '{"max_tokens": 5, "stop_token": "x"}'),
        ("t.integer", "3", 3),
        ("t.number", "0.5", 0.5),
        ("t.boolean", "Yes", True),
        ("t.json", '{"a": 1}', '{"a": 1}'),
        ("t.table", "git.example=gitlab, b=gitea", {"git.example": "gitlab", "b": "gitea"}),
        ("t.table", '{"git.example": "gitlab"}', {"git.example": "gitlab"}),
        ("t.table", '{ "git.example" = "gitlab" }', {"git.example": "gitlab"}),
        ("profile.identities", "a@x.example, 李 雷", ["a@x.example", "李 雷"]),
        ("profile.identities", '["Doe, J"]', ["Doe, J"]),
        ("profile.name", "007", "007"),
        ("storage.backend", "", "json"),
    ],
)
def test_values_are_stored_in_their_type(eos, config, key, typed, value):
    eos("config", "set", key, typed)
    assert eos("config", "get", key, "--json").json() == value
    assert eos("config", "list", "--json").json()[key] == value


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("t.url", "https://me:hunter2@x.example"),
        ("t.url", "https://x.example/v1?api-version=1&api-key=hunter2"),
        ("t.url", "https://x.example/v1?%6Bey=hunter2"),
        ("t.url", "https://x.example/v1?t=hunter2" + "a1" * 16),
        ("t.json", '{"api_key": "hunter2"}'),
        ("t.json", '{"extra": [{"headers": {"Authorization": "hunter2"}}]}'),
        ("t.json", '{"user": "sk-hunter2hunter2hunter2"}'),
        ("t.variable", "sk-hunter2"),
        ("t.variable", "ghp_hunter2"),
        ("t.integer", "1.5"),
        ("t.number", "nan"),
        ("t.boolean", "maybe"),
        ("t.json", "[1]"),
        ("t.json", "{"),
        ("t.table", "host"),
        ("profile.email", "nobody"),
        ("profile.nmae", "x"),
        ("storage.backend", "nowhere"),
    ],
)
def test_a_bad_value_is_refused_and_not_repeated(eos, config, key, typed):
    error = eos("config", "set", key, typed, code=2).err
    assert key in error
    assert "hunter2" not in error
    assert not config.exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_file_from_notepad_reads_and_keeps_its_comments(eos, config, encoding):
    text = '# 我的设置\r\n[Profile]\r\nName = "李雷" # me\r\n'
    text += 'identities = "a@x.example"\r\n[t]\r\ntable = { git.example = "gitlab", }\r\n'
    config.write_bytes(text.encode(encoding))
    values = eos("config", "list", "--json").json()
    assert (values["profile.name"], values["profile.identities"]) == ("李雷", ["a@x.example"])
    assert values["t.table"] == {"git.example": "gitlab"}
    eos("config", "set", "profile.name", "韩梅梅")
    assert config.read_text(encoding="utf-8").startswith(
        '# 我的设置\n[Profile]\nName = "韩梅梅" # me\n'
    )


def test_a_bad_value_stops_only_its_users_and_can_be_set(eos, config):
    config.write_text('[t]\ninteger = "many"\n')
    eos("list")
    assert "(bad value)" in eos("config", "list").out
    assert "t.integer" in eos("validate", code=1).out
    eos("config", "set", "t.integer", "2")
    eos("validate")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a = 1\na = 2\n", "line 2"), ("a = 1\n<<<<<<< HEAD\n", "line 2: it holds the conflict")],
)
def test_an_ambiguous_file_is_named_and_left_alone(eos, config, text, cause):
    config.write_text(text)
    assert cause in eos("list", code=1).err
    assert cause in eos("config", "set", "profile.name", "x").err
    assert config.read_text().startswith(text)
    assert 'name = "x"' in config.read_text()
    eos("--help")


def test_a_missing_store_is_an_error_and_no_fallback(eos, config):
    config.write_text('[storage]\nbackend = "sqlight"\n')
    assert "'sqlight' is not installed" in eos("add", "--title", "T", code=1).err
    eos("config", "set", "storage.backend", "json")
    assert eos("list", "--json").json() == []


def test_setting_a_key_replaces_its_bad_line(eos, config):
    config.write_text('[profile]\nname = Ada L\nidentities = [\n  "a",\n]\n[t]\ninteger = 2\n')
    assert eos("config", "set", "profile.name", "Ada L").err == ""
    values = eos("config", "list", "--json").json()
    assert [values[key] for key in ("profile.name", "profile.identities", "t.integer")] == [
        "Ada L",
        ["a"],
        2,
    ]


def test_undo_takes_back_one_setting_of_a_file_that_was_edited_since(eos, config):
    eos("config", "set", "profile.name", "First")
    eos("config", "set", "profile.name", "Second")
    config.write_text(config.read_text() + 'headline = "Mine"\noops\n')
    eos("undo")
    assert config.read_text() == '[profile]\nname = "First"\nheadline = "Mine"\noops\n'
