import sys
import types

import pytest
import typer
from pydantic import BaseModel

from eos_core import (
    Action,
    CancelledError,
    Command,
    Context,
    Exporter,
    LLMProvider,
    ProviderError,
    SearchEngine,
    StorageBackend,
    UsageError,
    hookimpl,
)

hello = typer.Typer()


@hello.command()
def _hello():
    print("hello")


crash = typer.Typer()


@crash.command()
def _crash():
    raise RuntimeError("a bug")


class Numbers(BaseModel):
    out: int


def count_records(input, ctx):
    ctx.progress("Counting")
    return Numbers(out=input.out + len(ctx.view.summaries()))


class Refuses:
    def __init__(self, ctx):
        pass

    def complete(self, request):
        raise ProviderError("Not today.")


def plugin(**hooks):
    module = types.ModuleType("plugin")
    for name, result in hooks.items():
        setattr(module, name, result if name.isupper() else hookimpl(lambda result=result: result))
    return module


def command(name, target=f"{__name__}:hello"):
    return Command(name=name, summary="Says hello.", target=target)


def failures(eos):
    return [
        row["error"] for row in eos("plugins", "list", "--json").json() if row["status"] != "ok"
    ]


def test_every_installed_capability_loads(eos):
    assert failures(eos) == []
    assert "storage" in eos("plugins", "list").out


def test_a_target_is_imported_only_when_used(eos):
    eos.plugins["mine"] = plugin(
        eos_commands=[command("hi"), command("lost", "no_such_module:app")]
    )
    assert "Says hello." in eos("--help").out
    assert eos("hi").out == "hello\n"
    assert eos("list", "--json").err == ""
    assert "of mine failed to load (ModuleNotFoundError" in eos("lost", code=1).err


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        (plugin(eos_exporters=["text"]), "expected Exporter, got str"),
        (plugin(eos_exporter=[]), "unknown hook"),
        (plugin(EOS_API=99, eos_commands=[command("new")]), "needs plugin API 99"),
    ],
)
def test_a_broken_plugin_costs_only_itself(eos, broken, reason):
    eos.plugins.update(broken=broken, good=plugin(eos_commands=[command("hi")]))
    result = eos("hi")
    assert result.out == "hello\n"
    assert reason in result.err
    assert "failed: broken" in eos("plugins", "list").out


def test_an_installed_package_that_exits_on_import_is_named(eos, tmp_path, monkeypatch):
    info = tmp_path / "eos_bad-1.2.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: eos-bad\nVersion: 1.2\n")
    (info / "entry_points.txt").write_text("[experienceos]\nbad = eos_bad\n")
    (tmp_path / "eos_bad.py").write_text("raise SystemExit('no')")
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    assert "eos-bad 1.2: it failed to load (SystemExit: no)" in eos("plugins", "list").out
    eos("config", "set", "plugins.disabled", "eos-bad")
    assert eos("list", "--json").err == ""


def test_a_contested_name_costs_only_that_name(eos):
    eos.plugins.update(
        one=plugin(eos_commands=[command("hi"), command("list")]),
        two=plugin(eos_commands=[command("hi"), command("ho")]),
    )
    assert "claimed by both one and two" in eos("hi", code=1).err
    assert eos("ho").out == "hello\n"
    assert eos("list", "--json").json() == []


def test_a_missing_first_party_capability_names_its_install(eos):
    eos("config", "set", "plugins.disabled", "eos-insights", "html", "llm")
    assert 'pip install ".[insights]"' in eos("stats", code=1).err
    assert 'pip install ".[html]"' in eos("export", "html", code=1).err
    assert 'pip install ".[llm]"' in eos("config", "set", "ai.model", "x", code=2).err


def test_an_option_that_clashes_costs_only_that_flag(eos):
    exporter = Exporter(
        name="x", summary="", target="x:x", options=f"{__name__}:Numbers", suffix="", media_type=""
    )
    eos.plugins["mine"] = plugin(eos_exporters=[exporter])
    assert "'out' of the exporter 'x' (mine) clashes" in eos("export", "--help").err


def test_a_broken_engine_leaves_the_plain_scan(eos):
    eos("config", "set", "plugins.disabled", "eos-search")
    eos.plugins["mine"] = plugin(
        eos_search_engines=[SearchEngine(name="x", summary="", target="nowhere:x")]
    )
    eos("add", "--title", "Found")
    result = eos("search", "found")
    assert "Found" in result.out
    assert "failed to load" in result.err


def test_actions_work_on_the_public_view_unless_given_another(eos, home):
    action = Action(
        name="count", summary="", target=f"{__name__}:count_records", options=f"{__name__}:Numbers"
    )
    eos("add", "--title", "T", "--status", "draft")
    ctx = Context(home, plugins={"mine": plugin(eos_actions=[action])})
    assert ctx.run("count", {"out": 10}) == {"out": 10}
    assert ctx.run("count", {"out": 10}, view=ctx.owner_view()) == {"out": 11}
    with pytest.raises(UsageError, match="cannot use out"):
        ctx.run("count", {"out": "x"})
    with pytest.raises(CancelledError):
        ctx.child(cancelled=lambda: True).run("count", {"out": 1})


def test_a_plugin_can_bring_a_store(eos, home):
    store = StorageBackend(name="mine", summary="", target="eos_core._storage.memory:MemoryStore")
    eos.plugins["mine"] = plugin(eos_storage_backends=[store])
    eos("config", "set", "storage.backend", "mine")
    eos("add", "--title", "T")
    assert not (home / "experiences").exists()


def test_a_plugin_can_bring_a_provider(eos):
    provider = LLMProvider(name="mine", summary="", target=f"{__name__}:Refuses")
    eos.plugins["mine"] = plugin(eos_llm_providers=[provider])
    eos("config", "set", "ai.provider", "mine")
    eos("config", "set", "ai.model", "any")
    result = eos("ai", "check", code=1)
    assert "Not today." in result.out + result.err


def test_a_traceback_needs_debug(eos):
    eos.plugins["mine"] = plugin(eos_commands=[command("crash", f"{__name__}:crash")])
    error = eos("crash", code=1).err
    assert "in mine (RuntimeError: a bug)" in error
    assert "--debug" in error
    with pytest.raises(RuntimeError):
        eos("crash", "--debug")
