"""The command line in Chinese: how it is chosen, and what must not change with it."""

import re

import pytest

from eos_core import HAN, Context, in_language
from eos_core._base.messages import keeping_wordings, tr, wording
from eos_core._base.text import display_width
from eos_core.testing import Cli
from tests.eos_git.repository import Repository

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def chinese(text):
    return bool(re.search(f"[{HAN}]", text))


@pytest.fixture
def zh(eos, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh")
    return eos


@pytest.mark.parametrize(
    ("setting", "environment", "expected"),
    [
        ("", {"LANG": "zh_CN.UTF-8"}, True),
        ("", {"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, False),
        ("", {"LANG": "en_GB.UTF-8", "LC_MESSAGES": "zh_TW", "LANGUAGE": ""}, True),
        ("", {"LC_ALL": "zh_CN", "LANGUAGE": "en:zh"}, False),
        ("", {"LC_ALL": "en_US", "LANGUAGE": "fr:zh-Hans"}, True),
        ("en", {"LANGUAGE": "zh"}, False),
        ("zh", {"LANGUAGE": "en"}, True),
    ],
)
def test_the_setting_comes_first_and_then_the_variables_in_gettexts_order(
    eos, monkeypatch, setting, environment, expected
):
    eos("config", "set", "ui.language", setting)
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert chinese(eos("show", "nothing", code=1).err) is expected


def test_a_bad_language_is_refused_and_one_written_by_hand_can_be_mended(zh, home):
    assert "只能是 en 或 zh" in zh("config", "set", "ui.language", "fr", code=2).err
    home.mkdir(exist_ok=True)
    (home / "config.toml").write_text('[ui]\nlanguage = "fr"\n')
    assert "ui.language" in zh("validate", code=1).out
    zh("config", "set", "ui.language", "en")
    assert not chinese(zh("show", "nothing", code=1).err)


def help_pages(eos, *words):
    page = eos(*words, "--help").out
    yield page
    for name in re.findall(r"^  (\S+)", page.partition("\n命令：\n")[2], re.MULTILINE):
        yield from help_pages(eos, *words, name)


def test_every_help_page_is_chinese_and_fits_the_terminal(zh, monkeypatch):
    monkeypatch.setenv("COLUMNS", "72")
    pages = list(help_pages(zh))
    assert len(pages) > 50
    for page in pages:
        usage, *lines = page.splitlines()
        assert usage.startswith("用法：eos")
        assert [line for line in lines if display_width(line) > 72] == []
        assert [line for line in lines if re.match(r"\s*[，。；）]", line)] == []
        assert not re.findall(r"\b[a-z]+ [a-z]+\.$|default:|required", page, re.MULTILINE)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("show", "缺少参数 'ID'。"),
        ("claim", "命令："),
        ("claim pni x", "没有 'pni' 这个命令。你是想用 'pin'"),
        ("list --limt 3", "没有 --limt 这个选项。你是想用 --limit"),
        ("list --zzz", "没有 --zzz 这个选项。"),
        ("list --limit", "选项 '--limit' 需要一个值。"),
        ("list --limit x", "'--limit' 的值无效：'x' 不是整数。"),
        ("history --limit 0", "0 不在 x>=1 的范围内。"),
        ("undo --yes=1", "选项 '--yes' 不接受值。"),
        ("undo a b", "多余的参数：a b"),
        ("ai brief x --format y", "'y' 不是 "),
        ("export markdown --lang fr", "应为 'en' 或 'zh'"),
    ],
)
def test_a_misused_command_is_explained_in_chinese(zh, words, said):
    assert said in zh(*words.split(), code=2).err


@pytest.fixture
def ledger(tmp_path):
    repository = Repository(tmp_path / "ledger")
    repository.commit("Add the export of invoices", {"export.py": 60})
    repository.commit("Cache the rates of exchange", {"rates.py": 40})
    return repository.path


def work_on(eos, ledger):
    eos("import", ledger, "--author", "ada@example.test", "--visibility", "public", "-y")
    eos("confirm", "--all")
    eos("verify", "--offline")
    eos("set", "ledger", "type", "open_source")
    eos("log", "Mentored an intern", "--date", "2023-02-01")
    eos("search", "invoices")


def stored(home):
    """The text of each file, without the times and the digests that follow from them."""
    files = [path for path in home.rglob("*.json") if "cache" not in path.parts]
    varying = r"\d{4}-\d\d-\d\dT[^\"]+|[0-9a-f]{8,}"
    return sorted(re.sub(varying, "", path.read_text("utf-8")) for path in files)


def test_what_is_stored_is_the_same_and_reads_in_either_language(
    eos, ledger, tmp_path, monkeypatch
):
    work_on(eos, ledger)
    monkeypatch.setenv("LANGUAGE", "zh")
    other = Cli(tmp_path / "other")
    work_on(other, ledger)
    assert stored(other.home) == stored(eos.home)
    assert '类型："其他" → "开源"' in eos("history", "ledger").out
    assert "已撤销：记日志" in eos("undo").out
    for home in (eos.home, other.home):
        for language, reason in (
            ("zh", "你在 2023-01-03 的提交"),
            ("en", "your commit of 2023-01-03"),
        ):
            with in_language(language):
                [record] = Context(home).public_view()
                assert any(reason in item.detail for item in record.contribution[0].evidence)


def test_json_is_the_same_in_chinese(eos, ledger, monkeypatch):
    work_on(eos, ledger)
    commands = ["verify --offline", "history", "lint", "checkin", "plugins list", "show nothing"]
    english = [eos(*words.split(), "--json", code=None) for words in commands]
    monkeypatch.setenv("LANGUAGE", "zh")
    assert [eos(*words.split(), "--json", code=None) for words in commands] == english


def test_a_verdict_made_of_several_messages_keeps_each_language():
    with in_language("zh"), keeping_wordings():
        detail = tr(
            "{doing}: {why}", doing=tr("It failed"), why=tr.plural("{n} file", "{n} files", 2)
        )
    assert (detail, wording(detail, "en")) == ("操作失败：2 个文件", "It failed: 2 files")
