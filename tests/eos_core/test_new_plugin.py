import json
import os
import shutil
import subprocess
import sys

import pytest

KINDS = ["connector", "exporter", "storage", "provider", "verifier"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_each_kind_installs_shows_up_and_passes_its_tests(eos, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for kind in KINDS:
        eos("plugins", "new", f"my-{kind}", "--kind", kind)
    folders = [f"./eos-my-{kind}" for kind in KINDS]
    uv = os.environ.get("UV") or shutil.which("uv")
    offline = [
        "--offline",
        "--no-build-isolation",
        "--no-deps",
        "--no-cache",
        "--python",
        sys.executable,
    ]
    run(uv, "pip", "install", *offline, "--target", "site", *folders)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    rows = json.loads(run(sys.executable, "-m", "eos_core", "plugins", "list", "--json"))
    assert {
        (r["kind"], r["package"], r["status"]) for r in rows if r["name"].startswith("my-")
    } == {(kind, f"eos-my-{kind}", "ok") for kind in KINDS}
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    for folder in folders:
        assert " passed" in run(sys.executable, "-m", "pytest", "-q", cwd=folder)
    run(sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", "--select=E,F", *folders)


@pytest.mark.parametrize(
    ("name", "kind", "cause"),
    [
        ("../up", "exporter", "cannot name"),
        ("markdown", "exporter", "already uses"),
        ("core", "exporter", "already uses"),
        ("fine", "exportr", "Did you mean"),
    ],
)
def test_a_bad_name_or_kind_writes_nothing(eos, tmp_path, name, kind, cause):
    assert (
        cause in eos("plugins", "new", name, "--kind", kind, "--out", tmp_path / "new", code=2).err
    )
    assert not (tmp_path / "new").exists()


def test_an_existing_folder_is_left_alone(eos, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    eos("plugins", "new", "fine", "--kind", "exporter", "--out", tmp_path, code=1)
    assert (tmp_path / "README.md").read_text() == "mine"
