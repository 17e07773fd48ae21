"""What can be told of the page from its files."""

import re
from pathlib import Path

import eos_web
from eos_llm._brief import answering, reading

STATIC = Path(eos_web.__file__).parent / "_static"
STRING = r'"((?:[^"\\]|\\.)*)"'


def translations(name):
    text = (STATIC / "js" / "language" / name).read_text(encoding="utf-8")
    entries = re.findall(rf"^  (?:{STRING}|(\w+)):\s+{STRING},$", text, re.MULTILINE)
    return {quoted or bare: chinese for quoted, bare, chinese in entries}


def test_every_sentence_has_its_chinese_and_none_is_left_over():
    code = "".join(path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js"))
    plain = re.findall(rf"\bt\(\s*{STRING}", code)
    counted = re.findall(rf"\btn\(\s*[^,]+,\s*{STRING},\s*{STRING}", code)
    assert {*plain, *(plural for _, plural in counted)} == set(translations("zh.js"))


def test_every_correction_that_a_brief_reports_has_its_chinese():
    notes = {*reading.CORRECTIONS.values(), *answering.CORRECTIONS.values()}
    assert notes - set(translations("zh-server.js")) == set()


def test_a_translation_uses_only_the_values_that_its_english_has():
    def names(text):
        return set(re.findall(r"\{(\w+)\}", text))

    for english, chinese in translations("zh.js").items():
        assert names(chinese) == names(english), english
    for english, chinese in translations("zh-server.js").items():
        assert names(chinese) <= names(english), english


def test_no_file_names_another_host_or_writes_markup():
    for path in (path for path in STATIC.rglob("*") if path.is_file()):
        text = path.read_text(encoding="utf-8").replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"https?://\w|innerHTML|outerHTML|insertAdjacentHTML", text), path
