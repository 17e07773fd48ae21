"""Whatever the text, a Markdown reader shows exactly it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from eos_markdown_export._markup import claim_words, link, prose, text

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [*"\\`*_[]()<>#+-=!|~:&;$ \n\ta1中。", "1.", "1)", "&amp;", "<b>", "```", "---", "\n\n"]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(str.strip)


def read(markdown):
    """The kinds of block in a document, and the text of each run of words."""
    tokens = READER.parse(markdown)
    runs = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for run in runs for child in run} <= {"text", "hardbreak"}
    blocks = {token.tag for token in tokens if token.type != "inline"}
    return blocks, ["".join(child.content or " " for child in run) for run in runs]


@settings(max_examples=300)
@given(texts)
def test_text_is_itself_in_every_place(value):
    line = " ".join(value.split())
    assert read(text(value)) == ({"p"}, [line])
    assert read(f"## {text(value)}") == ({"h2"}, [line])
    assert read(f"- {text(value)}") == ({"ul", "li", "p"}, [line])
    assert read(f"| {text(value)} | b |\n| --- | --- |")[1] == [line, "b"]


@settings(max_examples=300)
@given(texts)
def test_prose_is_only_paragraphs(value):
    blocks, runs = read(prose(value))
    assert (blocks, " ".join(runs).split()) == ({"p"}, value.split())


@given(texts, texts)
def test_neither_a_label_nor_an_address_can_leave_its_link(label, path):
    children = READER.parseInline(link(label, f"https://example.com/{path}"))[0].children
    assert [child.type for child in children] == ["link_open", "text", "link_close"]
    assert children[1].content == " ".join(label.split())


@pytest.mark.parametrize(
    "value", ["snake_case in C#", "R&D saved $40k (~12%)", "p95 < 9 ms, p99 > 20", "2.5x faster"]
)
def test_ordinary_text_needs_no_escapes(value):
    assert text(value) == value


def test_a_site_generator_finds_no_template_and_no_mathematics():
    assert text("{{ a }} {% b %} $1 to $2") == r"{\{ a }} {\% b %} \$1 to \$2"


@settings(max_examples=300)
@given(texts)
def test_in_a_claim_only_backticks_are_markup(value):
    (run,) = [t.children for t in READER.parse(f"- {claim_words(value)}") if t.type == "inline"]
    assert {child.type for child in run} <= {"text", "code_inline"}
    shown = "".join(child.content for child in run)
    assert shown.replace("`", "") == " ".join(value.split()).replace("`", "")


def test_backticks_in_a_claim_are_code():
    assert (
        claim_words("Add `_Result` and ``a<b`` to `{{ x }}`")
        == r"Add `_Result` and `a<b` to \`{\{ x }}\`"
    )
