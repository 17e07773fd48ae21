"""The technologies, products, organizations and people that a text names."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

from eos_core import HAN, MONTH_NAMES
from eos_core.technologies import aliases, canonical, mentioned
from eos_llm.checks.words import Span, span_of, words_of
from eos_text import fold, forms, tokens

# Written with capitals, yet ordinary words of the trade.
_ORDINARY = frozenset(
    tokens("""i api cli ui ux url uri ci cd http id pr db os cpu gpu io qa sdk ide mvp
    ok kb mb gb tb qps readme faq apache e2e""")
)
# Neither Chinese nor the start of a sentence has capitals to tell by. These are household names.
_WELL_KNOWN = """Google|谷歌 Microsoft|微软 Amazon|亚马逊 Netflix Alibaba|阿里巴巴|阿里
Tencent|腾讯 ByteDance|字节跳动 Baidu|百度 Huawei|华为 Meituan|美团
京东 网易 小米 拼多多 滴滴 快手 蚂蚁集团 清华 北大 支付宝 微信 飞书 钉钉 抖音 淘宝"""
_SPELLINGS = {name: row.split("|") for row in _WELL_KNOWN.split() for name in row.split("|")}
_ORGANIZATION = re.compile(
    "|".join(_SPELLINGS)
    + rf"|(?<=[在于])(?:(?![的了和与])[{HAN}]){{2,6}}?(?:公司|科技|大学|学院|银行|集团|研究院)"
)
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?:;|•—–。：])[\s\"“'(*`-]*$")
_mentioned = functools.lru_cache(maxsize=256)(mentioned)


class Name(NamedTuple):
    span: Span
    spellings: tuple[str, ...]


@functools.lru_cache(maxsize=1024)
def names(text: str) -> tuple[Name, ...]:
    found = [
        Name(span_of(match), aliases(technology))
        for technology in _mentioned(text)
        for match in _pattern(aliases(technology)).finditer(text)
    ]
    found += [
        Name(span_of(match), tuple(_SPELLINGS.get(match[0], [match[0]])))
        for match in _ORGANIZATION.finditer(text)
        if not any(span_of(match).overlaps(name.span) for name in found)
    ]
    for token, span in words_of(text):
        is_new = not any(span.overlaps(name.span) for name in found)
        if is_new and _is_proper(token, span, text):
            found.append(Name(span, tuple(forms(token))))
    return tuple(sorted(found, key=lambda name: name.span.start))


def _is_proper(token: str, span: Span, text: str) -> bool:
    if span.text == span.text.lower() or len(token) < 2 or text.isupper():
        return False
    if {token, token.removesuffix("s")} & _ORDINARY or _is_month(token):
        return False
    if re.search(r"\d ?$", text[: span.start]) and len(token) <= 4:
        return False  # A unit, such as Hz.
    opens_sentence = _OPENS_SENTENCE.search(text[: span.start]) is not None
    return not opens_sentence or not span.text[1:].islower()


def _is_month(token: str) -> bool:
    return any(token in (month, month[:3]) for month in MONTH_NAMES)


def is_named(name: Name, texts: Sequence[str]) -> bool:
    """Whether one of the texts has the name, in any of its spellings."""
    pattern = _pattern(tuple(fold(spelling) for spelling in name.spellings))
    technology = canonical(name.span.text)
    if not technology and re.fullmatch("[A-Z]{2,5}s?", name.span.text):
        # An abbreviation may stand for words that a text spells out.
        initials = (rf"\b{letter}[a-z]+" for letter in name.span.text.rstrip("s").lower())
        pattern = re.compile(f"{pattern.pattern}|{'[ -](?:(?:the|of|and) ?-?)?'.join(initials)}")
    return any(pattern.search(fold(text)) or technology in _mentioned(text) for text in texts)


def _pattern(spellings: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(spellings, key=len, reverse=True)
    either = "|".join(
        rf"(?<![a-z]){re.escape(each)}(?![a-z+#])" if each.isascii() else re.escape(each)
        for each in longest_first
    )
    return re.compile(either.replace(r"\ ", "[ -]"), re.IGNORECASE)
