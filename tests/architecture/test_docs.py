import json
import re
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from eos_core import decode_record
from eos_core._plugins import hooks
from scripts.generate_docs import MODULES, pages, public_definitions

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
HOOKS = [name for name in vars(hooks) if name.startswith("eos_")]
MANUAL = [*ROOT.glob("*.md"), *DOCS.rglob("*.md")]


def read(path):
    return path.read_text(encoding="utf-8")


def blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", read(path), re.DOTALL)


@pytest.mark.locked_versions
def test_the_generated_pages_are_up_to_date(monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    for name, text in pages().items():
        assert read(DOCS / name) == text, "Run: uv run nox -s docs"


@pytest.mark.parametrize("module", MODULES)
def test_each_public_name_has_a_docstring_and_is_in_the_reference(module):
    definitions = public_definitions(module)
    assert [each.name for each in definitions if not each.doc] == []
    section = read(DOCS / "api.md").partition(f"\n## {module}\n")[2].partition("\n## ")[0]
    assert re.findall(r"^### (.*)", section, re.MULTILINE) == [each.name for each in definitions]


@pytest.mark.parametrize("hook", HOOKS)
def test_each_hook_has_a_page_and_a_test_that_implements_it(hook):
    assert read(DOCS / "plugins" / f"{hook}.md").startswith(f"# {hook}\n")
    assert f"({hook}.md)" in read(DOCS / "plugins" / "README.md")
    tests = "".join(map(read, (ROOT / "tests").rglob("*.py")))
    assert re.search(rf"def {hook}\(|\b{hook}=\[", tests)


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", read(page), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("readme", ["README.md", "README.zh-CN.md"])
def test_the_readme_lists_every_page(readme):
    text = read(ROOT / readme)
    assert [page.name for page in DOCS.glob("*.md") if f"docs/{page.name}" not in text] == []


def test_the_example_record_and_stored_ones_match_the_schema():
    (example,) = blocks(DOCS / "records.md", "json")
    assert decode_record(example.encode(), "x").title == "Ledger"
    stored = map(read, ROOT.glob("tests/eos_core/homes/schema-2/experiences/*.json"))
    schema = json.loads(read(DOCS / "record.schema.json"))
    for record in (example, *stored):
        jsonschema.validate(json.loads(record), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"title": "a", "type": "job"}, schema)


def test_the_tutorial_ends_in_a_working_plugin(eos, tmp_path, monkeypatch):
    folder = tmp_path / "eos-csv"
    eos("plugins", "new", "csv", "--kind", "exporter", "--out", folder)
    tutorial = DOCS / "plugins" / "README.md"
    names = re.findall(r"^Replace `(.*?)`", read(tutorial), re.MULTILINE)
    for name, code in zip(names, blocks(tutorial, "python"), strict=True):
        assert (folder / name).exists()
        (folder / name).write_text(code, encoding="utf-8")
    installed = folder / "src" / "eos_csv-0.1.0.dist-info"
    installed.mkdir()
    (installed / "entry_points.txt").write_text("[experienceos]\ncsv = eos_csv\n")
    monkeypatch.setenv("PYTHONPATH", str(folder / "src"))
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=folder, capture_output=True)
    assert b"4 passed" in done.stdout
