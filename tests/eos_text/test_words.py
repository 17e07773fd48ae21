"""Tokens, forms and topics."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eos_core import EosError, in_language
from eos_text import camel_parts, forms, spans, tokens, topics, topics_in


def test_english_identifiers_and_chinese_are_cut_alike():
    text = "Café's C++ max_retry，用Node.js重试"
    assert tokens(text) == ["cafe", "s", "c++", "max", "retry", "用", "node.js", "重", "试"]
    assert text[slice(*spans(text)[0])] == "Café"
    assert camel_parts("Split PaymentGateway") == {"paymentgateway": ["payment", "gateway"]}


@given(st.lists(st.sampled_from([*"，. 账ﬁ", "c++", "e\u0301"]) | st.characters()).map("".join))
def test_every_token_has_its_place(text):
    assert len(spans(text)) == len(tokens(text))
    assert all(0 <= start < end <= len(text) for start, end in spans(text))


@pytest.mark.parametrize(
    "pair", ["retries retry", "built building", "gpu gpus", "optimised optimizing", "used using"]
)
def test_forms_find_each_other(pair):
    one, other = pair.split()
    assert other in forms(one)
    assert one in forms(other)


@pytest.mark.parametrize("pair", ["operators operations", "access accessibility", "plan planed"])
def test_a_shared_stem_is_no_form(pair):
    one, other = pair.split()
    assert other not in forms(one)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Fixed two XSS holes", ["security"]),
        ("Sped up the importer", ["performance"]),
        ("修复死锁", ["concurrency", "debugging"]),
        ("Performed the author's local access check", []),
        ("Show the password field", []),
    ],
)
def test_a_text_shows_topics_by_their_words(text, shown):
    assert [topic.name for topic in topics_in(text, topics())] == shown


def test_users_add_words_and_topics(tmp_path):
    file = tmp_path / "topics.toml"
    file.write_text(
        '[security]\nwords = ["honeypot"]\n[robots]\nzh = "机器人"\nwords = "lidar"', "utf-16"
    )
    found = topics_in("XSS, honeypots and lidar", topics(file))
    with in_language("zh"):
        assert [topic.label for topic in found] == ["安全", "机器人"]
    assert topics_in("honeypots", topics(file)) == found[:1]


@pytest.mark.parametrize(("text", "cause"), [("[a", "table"), ("[a]\nword = 'x'", "no keys but")])
def test_a_broken_file_is_named(tmp_path, text, cause):
    (tmp_path / "topics.toml").write_text(text)
    with pytest.raises(EosError, match=f"topics.toml.*{cause}"):
        topics(tmp_path / "topics.toml")
