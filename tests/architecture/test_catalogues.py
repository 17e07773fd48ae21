import ast
import re

import pytest

from eos_core import Catalogue, in_language
from scripts.update_catalogues import PACKAGES, messages_of, translations_of


def names_in(text):
    return set(re.findall(r"\{(\w+)", text))


@pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.name)
def test_every_message_has_chinese_that_fits_it(package):
    chinese = translations_of(package)
    assert set(chinese) == messages_of(package), "Run: uv run nox -s messages"
    assert [message.text for message, text in chinese.items() if not text] == []
    for message, text in chinese.items():
        assert names_in(text) == names_in(message.text) | names_in(message.plural), message


def test_a_message_follows_the_language_of_its_block():
    tr = Catalogue("eos_core")
    with in_language("zh"):
        assert tr.plural("{n} commit", "{n} commits", 1200) == "1,200 次提交"
        assert tr("Not in any catalogue: {what}", what="{x}") == "Not in any catalogue: {x}"
    assert tr.plural("{n} commit", "{n} commits", 1) == "1 commit"


SHOWN_BY = re.compile(
    r"(.*\.)?(say|note|style|ask|confirm|tick|table|notify|progress|Notice|NextStep|Verdict|"
    r"explain_os_error|(Eos|Usage|NotFound|Conflict|Cancelled)Error)"
)


def literals_in(node):
    """The literal text that reaches an argument without passing through a call."""
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            yield "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)
        case ast.BinOp(left=one, right=other) | ast.IfExp(body=one, orelse=other):
            yield from (*literals_in(one), *literals_in(other))
        case ast.List(parts) | ast.BoolOp(values=parts):
            yield from (text for part in parts for text in literals_in(part))


def bare_sentences(source):
    """Styles, statuses and commands are lower-case single words, or start with `eos`."""
    return [
        text
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call) and SHOWN_BY.fullmatch(ast.unparse(call.func))
        for argument in (*call.args, *(keyword.value for keyword in call.keywords))
        for text in literals_in(argument)
        if re.search(r"\b[A-Z][a-z]+|[a-z]{2} [a-z{]|} [a-z]{2}", text)
        and not text.lstrip().startswith("eos ")
    ]


def test_a_bare_sentence_is_recognised():
    source = 'say(f"{n} left", style(tr("Done."), "dim")); raise EosError(x, hint=y or "Retry.")'
    assert sorted(bare_sentences(source)) == ["Retry.", "{} left"]


# Only agents read what MCP says.
@pytest.mark.parametrize(
    "package", [p for p in PACKAGES if p.name != "eos_mcp"], ids=lambda p: p.name
)
def test_no_sentence_reaches_a_user_without_the_catalogue(package):
    found = {path.name: bare_sentences(path.read_text("utf-8")) for path in package.rglob("*.py")}
    assert {name: texts for name, texts in found.items() if texts} == {}
