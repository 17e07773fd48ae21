"""The shortcuts on the way to a command give what the long way gives."""

import importlib.metadata
import sys
import zipfile

import pytest

from eos_core._plugins.discovery import entry_points


def described(points):
    return sorted((p.name, p.value, p.dist.name, p.dist.version, id(p.load())) for p in points)


def install(folder, version, declared):
    info = folder / f"eos_extra-{version}.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: eos-extra\nVersion: {version}\n")
    (info / "entry_points.txt").write_text(declared)
    return info


def test_discovery_agrees_with_importlib(tmp_path, monkeypatch):
    declared = "[other]\nx = json\n\n[experienceos]\n# a = b\nextra = os.path:join [fast]\r\n"
    install(tmp_path / "first", "2.0", declared)
    install(tmp_path / "shadowed", "1.0", "[experienceos]\nold = json\n")
    monkeypatch.setattr(
        sys, "path", [str(tmp_path / "first"), str(tmp_path / "shadowed"), *sys.path]
    )
    found = described(entry_points("experienceos"))
    assert found == described(importlib.metadata.entry_points(group="experienceos"))
    assert {"core", "extra"} <= {name for name, *_ in found}


def test_a_plugin_in_a_zip_is_found(tmp_path, monkeypatch):
    info = install(tmp_path, "1.0", "[experienceos]\nzipped = json\n")
    with zipfile.ZipFile(tmp_path / "app.zip", "w") as bundle:
        for file in info.iterdir():
            bundle.write(file, f"{info.name}/{file.name}")
    monkeypatch.setattr(sys, "path", [str(tmp_path / "app.zip"), *sys.path])
    assert "zipped" in [point.name for point in entry_points("experienceos")]


@pytest.mark.parametrize(("limit", "shown"), [("0", 0), ("1", 1), ("+1", 1), ("99999999999", 2)])
def test_a_number_reads_alike_on_either_path(eos, limit, shown):
    eos("add", "--title", "One")
    eos("add", "--title", "Two\tcolumns")
    assert len(eos("list", "--limit", limit, "--json").json()) == shown


@pytest.mark.parametrize("limit", ["-1", "x", "1.5", "²", ""])
def test_a_bad_number_is_still_refused(eos, limit):
    assert "--limit" in eos("list", "--limit", limit, code=2).err
