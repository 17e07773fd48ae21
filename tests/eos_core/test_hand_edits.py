import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eos_core import Claim, Experience, decode_record, decode_text, encode_record

ID = "exp_01HZ00000000000000000HAND1"
CLEAN = {
    "id": ID,
    "title": "订单系统",
    "type": "open_source",
    "period": {"start": "2022-01", "end": None, "ongoing": True},
    "technology": ["Go", "Redis"],
    "contribution": ["Parsed a // b, /* c */ and [1,]"],
    "evidence": [{"kind": "pull_request", "location": "https://forge.example/a/b/pull/1"}],
    "visibility": "private",
}
TEXT = json.dumps(CLEAN, ensure_ascii=False, indent=2)


def but(**changes):
    return json.dumps({**CLEAN, **changes}).encode()


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("gbk"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace('"private"', '"private",').replace('"Redis"', '"Redis", // last').encode(),
        ('/* it\'s a "note" */\n' + TEXT).encode(),
        TEXT.replace('"visibility"', '"Visibility"').encode(),
        but(type="Open Source", visibility="PRIVATE"),
        but(period={"start": "Jan 2022", "end": "present"}),
        but(period="2022/1 - 至今"),
        but(technology="Go, Redis", contribution=CLEAN["contribution"][0]),
        but(evidence="https://forge.example/a/b/pull/1"),
        but(role=None, tags=None, result=None, source=None, schema_version="2"),
    ],
)
def test_a_file_saved_another_way_reads_like_the_clean_one(data):
    assert encode_record(decode_record(data, "x")) == encode_record(
        decode_record(TEXT.encode(), "x")
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Café in Zürich, déjà vu", "cp1252"),
        ("Größe", "cp1252"),
        ("“quoted” – x", "cp1252"),
        ("用 Go 写", "gbk"),
        ("鎔基", "gbk"),
        ("张伟", "gbk"),
        ("圖書管理系統", "big5"),
        ("検索機能を追加", "shift_jis"),
        ("Платёжная система", "cp1251"),
        ("订单", "utf-32"),
        ("a \ufffd that was saved", "utf-8"),
    ],
)
def test_code_pages_are_told_apart_by_a_few_words(text, encoding):
    assert decode_text(text.encode(encoding)) == text
    record = f'{{\n  "title": "{text}",\n  "result": ["Built the order service"]\n}}'
    assert decode_record(record.encode(encoding), "x").title == text


def test_a_stray_zero_byte_does_not_make_a_text_utf_16():
    assert decode_text(b"one\ntwo\0\nthree\n") == "one\ntwo\0\nthree\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            '{"title": "a",\n"period": {\n"start": "03/04/2022"}}',
            "line 3: period.start: '03/04/2022' is ambiguous",
        ),
        ('{"title": "a",\n"period": {"start": 2022.10}}', "line 2: period.start"),
        (
            '{"title": "a",\n"role": "x",\n"role": "y"}',
            "line 3: the key 'role' is repeated (first on line 2)",
        ),
        (
            '{\n<<<<<<< HEAD\n"title": "a"\n=======\n"title": "b"\n>>>>>>> x\n}',
            "line 2: it holds the conflict markers",
        ),
        (
            '{"title": "a",\n"result": ["x",\n{"date": "2020"}]}',
            "line 3: result.1.text is required",
        ),
        ('{"title": “a”}', "straight double quotes"),
        ('{"title": "C:\\work"}', "backslash twice"),
        ('{"title": "a", "type": "job"}', "type cannot be 'job'"),
        ('{"title": "a", "id": "../x"}', "only letters"),
        ('{"title": "a", "schema_version": 4}', "newer than this program"),
        ('{"title": "a", "schema_version": "x"}', "whole number"),
        ('{"title": "a", "x": ' + "[" * 100 + "]" * 100 + "}", "100 levels"),
        ("[" * 50_000, "100 levels"),
        ("[]", "one JSON object"),
        ("", "empty"),
        ('{"title": "订单系统的重构'.encode() + b'\xff"}', "damaged"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_an_unreadable_file_is_named_and_stops_nothing_else(eos, write, content, message):
    eos("add", "--title", "Fine")
    path = write(content)
    before = path.read_bytes()
    listed = eos("list", "--json")
    assert [row["title"] for row in listed.json()] == ["Fine"]
    assert str(path) in listed.err
    assert message in listed.err
    assert message in eos("validate", "--fix", code=1).out
    assert path.read_bytes() == before


def test_a_record_past_the_size_limit_is_refused_unread(eos, write):
    os.truncate(write("{"), 33 * 2**20)
    assert "past the limit of 32 MB" in eos("list").err


def test_a_file_with_only_a_title_keeps_its_id_when_it_is_edited(eos, write, home):
    write({"title": "Garden"})
    (row,) = eos("list", "--json").json()
    eos("set", "Garden", "role", "Digger")
    assert os.listdir(home / "experiences") == [f"{row['id']}.json"]
    assert (row["status"], row["period"]["start"]) == ("draft", None)


def test_two_files_with_one_id_are_both_named_and_neither_is_touched(eos, write):
    files = [write(CLEAN, f"{ID}.json"), write({**CLEAN, "role": "x"}, "copy.json")]
    before = [file.read_bytes() for file in files]
    error = eos("set", ID, "role", "y", code=1).err
    assert "copy.json: line 2" in error
    assert f"{ID}.json" in error
    assert [file.read_bytes() for file in files] == before


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a (conflicted copy 2024-01-01).json", "cloud drive"),
        ("a.json.txt", "ends in .txt"),
        ("old/a.json", "subfolder"),
    ],
)
def test_stray_copies_are_named(eos, write, name, cause):
    write({"title": "a"}, name)
    assert cause in eos("list").err


def test_unknown_keys_survive_and_are_named(eos, write, record):
    write(
        {
            "title": "a",
            "technolgy": ["Go"],
            "result": [{"text": "t", "colour": 0}],
            "period": {"why": None},
        }
    )
    assert "line 3: the unknown key 'technolgy'" in eos("validate").out
    assert "nearest known key is 'technology'" in eos("validate").out
    eos("set", "a", "role", "x")
    saved = record("a")
    assert (saved["technolgy"], saved["result"][0]["colour"], saved["period"]["why"]) == (
        ["Go"],
        0,
        None,
    )


def test_fix_rewrites_and_renames_and_can_be_undone(eos, write, home):
    original = TEXT.encode("utf-16")
    write(original, "mine.json")
    write(encode_record(Experience(id="exp_B", title="b")), "renamed.json")
    eos("validate", "--fix")
    assert sorted(os.listdir(home / "experiences")) == [f"{ID}.json", "exp_B.json"]
    assert "订单系统" in (home / "experiences" / f"{ID}.json").read_text(encoding="utf-8")
    assert eos("validate", "--json").json() == []
    eos("undo")
    assert (home / "experiences" / f"{ID}.json").read_bytes() == original


def test_an_edit_of_the_same_length_and_time_shows(eos, write, monkeypatch):
    monkeypatch.setattr("eos_core._storage.catalog._CLOCK_TICK_NS", 0)
    path = write({"title": "aaa"})
    stamp = path.stat()
    eos("list")
    write({"title": "bbb"})
    os.utime(path, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert "bbb" in eos("list").out or os.name == "nt"


def test_a_damaged_catalog_only_costs_time(eos, home):
    eos("add", "--title", "a")
    eos("list")
    catalog = home / "cache" / "catalog"
    catalog.write_bytes(catalog.read_bytes()[:-9] + b"123456789")
    assert [row["title"] for row in eos("list", "--json").json()] == ["a"]


texts = st.text(st.characters(exclude_categories=["Cs"]), max_size=30)


@given(
    texts.filter(lambda text: any(c.isalnum() for c in text)), st.lists(texts, max_size=4), texts
)
def test_records_round_trip(title, claims, reflection):
    record = Experience(
        title=title, result=[Claim(text=text) for text in claims * 2], reflection=reflection
    )
    read = decode_record(encode_record(record), "x")
    assert read.model_dump() == record.model_dump()
    assert len({claim.id for claim in read.result}) == len(claims) * 2


def test_unknown_keys_of_any_name_survive_an_edit_and_a_merge(eos, write, record):
    unknown = {"_note": "mine", "copy": 1, "keys": "k", "claims": ["x"]}
    write({"title": "a"}, "a.json")
    write({"title": "b", **unknown}, "b.json")
    eos("set", "b", "role", "Cook")
    eos("merge", "a", "b")
    assert unknown.items() <= record("a").items()


def test_a_claims_keys_read_in_any_case():
    data = b'{"title": "a", "result": [{"text": "t", "Date": "2022", "Pending": true}]}'
    (claim,) = decode_record(data, "x").result
    assert (claim.date, claim.pending, claim.model_extra) == ("2022", True, {})


def test_validate_warns_of_what_reads_but_cannot_be_meant(eos, write, home):
    claim = {"text": "t", "evidence": ["https://x.example/1"]}
    write({"title": "a", "period": {"start": "2024", "end": "2022"}, "result": [claim]})
    (home / "config.toml").write_text('[profile]\nnmae = "x"\nURL = "y"\n[later]\nhost = "z"\n')
    rows = eos("validate", "--json").json()
    setting, period, citation = (row["message"] for row in rows if row["level"] == "warning")
    assert "'profile.nmae'" in setting
    assert "'profile.name'" in setting
    assert period == "line 5: the end (2022) is before the start (2024)."
    assert citation.startswith("line 10: the claim cites 'https://x.example/1'")
