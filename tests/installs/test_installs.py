"""Each way of installing, in a clean environment, used from outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from examples.sample_repository import make

ROOT = Path(__file__).parents[2]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
SUITE = "experienceos-suite{}==0.1.0+eos"
EXTRAS = {folder.name.split("-")[1]: folder.name for folder in (ROOT / "plugins").glob("eos-*")}


def run(*command, cwd=None, code=0, **variables):
    clean = {k: v for k, v in os.environ.items() if k not in ("VIRTUAL_ENV", "PYTHONPATH")}
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=clean | variables,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout if code == 0 else done.stderr


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A repository of the files that git would commit."""
    folder = tmp_path_factory.mktemp("checkout")
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run(
        "git",
        "-c",
        "user.name=Sample",
        "-c",
        "user.email=s@example.com",
        "commit",
        "-m",
        "All",
        cwd=folder,
    )
    return folder


@pytest.fixture(scope="module")
def wheels(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(
        "uv",
        "build",
        "--all-packages",
        "--python",
        sys.executable,
        "--out-dir",
        folder,
        cwd=checkout,
    )
    return folder


@pytest.fixture
def scripts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("uv", "venv", "--seed", "--python", sys.executable, tmp_path / "venv")
    return tmp_path / "venv" / SCRIPTS


def from_wheels(scripts, wheels, extra):
    run(
        "uv",
        "pip",
        "install",
        "--python",
        scripts.parent,
        "--find-links",
        wheels,
        SUITE.format(extra),
    )


def packages_that_load(eos):
    rows = json.loads(run(eos, "plugins", "list", "--json"))
    assert [row for row in rows if row["status"] != "ok"] == []
    return {row["package"] for row in rows} - {"experienceos-core"}


def does_the_whole_job(eos, folder):
    assert packages_that_load(eos) == set(EXTRAS.values())
    make(folder / "ledger")
    run(eos, "import", folder / "ledger", "-y")
    run(eos, "confirm", "--all")
    for format in ("markdown", "html"):
        assert "settlement writes" not in run(eos, "export", format)
        assert "settlement writes" in run(eos, "export", format, "--include", "private")
    assert "标题" in run(eos, "list", LANGUAGE="zh")
    run(eos, "ai", "eval")
    run(eos, "plugins", "new", "mine", "--kind", "exporter")


def test_from_wheels(scripts, wheels, tmp_path):
    run(scripts / "pip", "install", "--no-compile", "--find-links", wheels, SUITE.format("[all]"))
    does_the_whole_job(scripts / "eos", tmp_path)


def test_from_a_git_url(scripts, checkout, tmp_path):
    url = checkout.as_uri().replace("file://", "git+file://localhost")
    run(scripts / "pip", "install", "--no-compile", f"experienceos-suite[all] @ {url}")
    does_the_whole_job(scripts / "eos", tmp_path)


def test_as_a_uv_tool(scripts, checkout, tmp_path):
    places = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "path")}
    run("uv", "tool", "install", "--python", sys.executable, ".[all]", cwd=checkout, **places)
    does_the_whole_job(tmp_path / "path" / "eos", tmp_path)


def test_the_core_alone(scripts, checkout):
    run(scripts / "pip", "install", "--no-compile", ".", cwd=checkout)
    installed = run(scripts / "pip", "list").lower()
    for heavy in ("openai", "whoosh", "pdf", "fastapi", "uvicorn", "httpx", "jinja"):
        assert heavy not in installed
    run(scripts / "eos", "log", "Cut the build time")
    assert "Cut the build time" in run(scripts / "eos", "search", "build")
    assert 'pip install ".[markdown]"' in run(scripts / "eos", "export", "markdown", code=1)
    assert 'pip install ".[llm]"' in run(scripts / "eos", "ai", "brief", "x", code=1)


USES = {
    "git": ["import", f"project-files:{ROOT / 'examples'}", "--dry-run"],
    "github": ["verify", "--offline"],
    "links": ["verify", "--offline"],
    "resume": ["export", "json-resume"],
    "markdown": ["export", "stories"],
    "html": ["export", "html"],
    "docx": ["export", "docx", "--include", "private", "--out", "page.docx"],
    "checkin": ["checkin", "--help"],
    "search": ["index", "rebuild"],
    "insights": ["profile"],
    "llm": ["ai", "eval"],
    "sync": ["backup"],
    "web": ["serve", "--help"],
    "mcp": ["mcp", "--help"],
}
IMPORT_ALL = """
import importlib, pkgutil, sys
package = importlib.import_module(sys.argv[1])
for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
    importlib.import_module(module.name)
"""


@pytest.mark.parametrize("extra", sorted(EXTRAS))
def test_each_extra_alone(scripts, wheels, extra):
    from_wheels(scripts, wheels, f"[{extra}]")
    brought = {
        "web": {"eos-llm", "eos-search", "eos-insights", "eos-checkin"},
        "llm": {"eos-search"},
    }.get(extra, set())
    assert packages_that_load(scripts / "eos") == {EXTRAS[extra], *brought}
    run(scripts / "python", "-c", IMPORT_ALL, EXTRAS[extra].replace("-", "_"))
    run(scripts / "eos", "log", "Cut the build time")
    run(scripts / "eos", *USES[extra])


def test_every_file_under_src_is_in_its_wheel(checkout, wheels):
    packed = {name for wheel in wheels.glob("*.whl") for name in zipfile.ZipFile(wheel).namelist()}
    sources = [
        *checkout.glob("*/src"),
        *checkout.glob("libs/*/src"),
        *checkout.glob("plugins/*/src"),
    ]
    files = [(src, file) for src in sources for file in src.rglob("*") if file.is_file()]
    names = {file.relative_to(src).as_posix() for src, file in files if file.suffix != ".pyc"}
    assert names - packed == set()
