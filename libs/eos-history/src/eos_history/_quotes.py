"""Find the sentences of a commit, a pull request or a changelog entry that are fit to quote.

Words are left out, and never changed or added.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from eos_core import HAN
from eos_history._markup import plain, without_code_blocks
from eos_history._subjects import topic_words

_LONGEST_DETAIL, _LONGEST_SENTENCE, _FEWEST_WORDS, _FEWEST_NEW_WORDS = 300, 400, 4, 2
_ISSUE = r"(?:[\w./-]*[#!]\d+|GH-\d+|https?://\S+/(?:issues|pull|merge_requests|browse)/[^\s,)]+)"
_ISSUES = rf"{_ISSUE}(?:(?:,? and |[, ]+){_ISSUE})*"
_REFERS = r"(?i:(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?|see(?: also)?|part of|issue|pr):? )"
# Lines that are no prose: trailers, headings, quotations, tables, prompts and tools' signatures.
_NOT_PROSE = re.compile(
    r"(?i)(?:[a-z]+(?:-[a-z]+)+|cc|bug|issue|jira|ticket|refs?|fixes|closes|resolves|see|link|pr"
    r"|test(?:ed| plan)?|reviewers?|reviewed by|differential revision|conflicts|todo)[:=]"
    rf"|(?:{_REFERS}+(?:{_ISSUES}|[A-Z]+-\d+)[\s,.]*)+$|#+ |[>|$]|[=~_*-]{{3}}|\[\w+\]: "
    r"|\W*(?:generated|made|created) (?:with|by) |\(cherry picked|this reverts|see merge request"
    r"|related work items|merge |\*\*[^*]+\*\*:?$"
)
_LIST_ITEM = re.compile(r"(?:[-*+•]\s|\d\d?[.)]\s|\d\d?[、）]|\d\d?\.(?=[^\x00-\x7f]))\s*")
_SQUASHED = re.compile(r"^(?:\* |Squashed commit of|# This is a combination of)", re.M)
_ISSUE_ASIDE = re.compile(
    rf"\s*[(\[（](?:{_REFERS}|[A-Z]+ )?{_ISSUES}[)\]）]|(?:[,;]| -)? {_REFERS}{_ISSUES}(?=\.?$)"
)
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!\bvs\.)(?<!\.\.)\s+(?![a-z])|(?<=[。！？])\s*"
)
_WRAPPED_CHINESE = re.compile(rf"(?<=[{HAN}，。；、])\n(?=[{HAN}])")
_IDENTIFIER = re.compile(r"--\w[\w-]+|\w*[^\W_]_\w+|\w+(?=\(\))", re.ASCII)
_CODE = re.compile(r"`[^`]*`")
# A sentence with one of these leans on something that the reader can't see, or is pasted output.
_UNFIT = re.compile(
    r"://|www\.|[#!]\d|\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}\b|(?<!\S)@\w|\S@\S|[:：;{]$"
    r"|[{}<>|\\]|==|\w(?:Error|Exception|Warning): |Traceback|\d\d:\d\d:\d\d|\S{60}(?<=[!-~]{60})"
    r"|(?i:\b(?:thanks|thank you|todo|oops|lol|wtf|fuck\w*|shit\w*|damn|crap\w*|stupid|dumb|sigh)\b"
    r"|\b(?:claude|chatgpt|codex|copilot)\b.*\b(?:transcript|session|prompt)|\b(?:below|above)\W*$)"
)
# An aside explains nothing, and a sentence that breaks off led into a block of code.
_ASIDE = re.compile(r"(?i)(?:also|and|but|plus|note|nb|ps|btw|e\.g|for example)\b|另外|顺便|同时")
_BREAKS_OFF = re.compile(r"(?i)\b(?:with|to|of|the|an?|as|like|is|are|by|from|and|or|that)$")
_WORD = re.compile(rf"[{HAN}]{{1,2}}|[^\W\d{HAN}]{{2,}}")

_NUMBER = r"~?\d[\d,.]*"
_AMOUNT = (
    rf"{_NUMBER} ?(?:[nµμum]?s|secs?|(?:milli)?seconds?|min(?:ute)?s?|h|hours?|[kmg]i?b|%)(?!\w)"
)
_FACTOR = rf"{_NUMBER} ?(?:[x×](?!\w)|times|%|percent)"
_GAIN = (
    r"(?:reduc|cut|drop|lower|decreas|shr[iau]nk|sav(?:e|ing)|speed|sped|improv|boost|fell|halv)"
)
_MEASURE = (
    r"\b(?:time|takes?|took|latency|p\d\d|memory|rss|throughput|start-?up|size|usage|coverage"
    r"|faster|speed\w*|sped|perf\w*|runtime|duration|rate|allocations?|benchmarks?)\b"
)
_BETTER = r"(?:faster|quicker|smaller|less|fewer|lower|cheaper|speed-? ?up|as fast|more throughput)"
_CHINESE_GAIN = "(?:提[升高速]|加[快速]|快|降低|减少|缩[短小减]|下降|节[省约]|优化|降|减)"
_MEASURED = re.compile(
    "|".join(
        [
            rf"(?:{_FACTOR}|{_AMOUNT}) (?:\w+ )?(?:{_BETTER}|improvement|reduction|boost)",
            rf"{_GAIN}.*\b(?:by|of) (?:\w+ ){{0,2}}{_FACTOR}|speed\w* ?up.* {_FACTOR}",
            rf"^(?=.*(?:{_MEASURE}|{_GAIN})).*(?:from (?:\w+ )?{_AMOUNT}.{{0,30}} to "
            rf"|{_AMOUNT},? ?(?:->|→|instead of|down from) ?)(?:\w+ )?{_AMOUNT}",
            rf"{_CHINESE_GAIN}[了约近]* ?{_NUMBER} ?[倍%％]",
            rf"[从由] ?{_NUMBER} ?\S{{1,4}} ?{_CHINESE_GAIN}[到至为]了? ?{_NUMBER}",
        ]
    ),
    re.I,
)
# A hope, a loss, or a setting that was given another value is no measured outcome.
_NOT_AN_OUTCOME = re.compile(
    r"(?i)\b(?:should|would|could|might|may|will|hope\w*|expect\w*|aim\w*|goal|target|if|not|never"
    r"|slower|regress\w*|timeouts?|ttl|intervals?|limits?|thresholds?|delay|expir\w+|width|height"
    r"|font|opacity|padding|margin|discount|price)\b|n't|\?$"
    r"|预计|预期|目标|希望|可能|应该|超时|间隔|上限|阈值|有效期"
)


def explanation(text: str, title: str = "") -> str:
    """The author's explanation: the opening sentences of the first paragraph of prose.

    It is empty if there is none, or if it says no more than `title`. A measured result that stands
    beside other sentences is left to `measured_result`.
    """
    if not text:
        return ""
    for paragraph in _paragraphs(_SQUASHED.split(text, 1)[0], lists=False):
        if len(_WORD.findall(paragraph)) < _FEWEST_WORDS:
            continue
        kept = list(takewhile(_is_fit, sentences(paragraph)))
        if len(kept) > 1 and _is_measured(kept[-1]):
            kept.pop()
        while len(kept) > 1 and sum(map(len, kept)) > _LONGEST_DETAIL:
            kept.pop()
        detail = re.sub(r"(?<=[。！？]) ", "", " ".join(kept))
        if not kept or _ASIDE.match(detail):
            # What follows a paragraph that can't be quoted usually depends on it.
            return ""
        if len(topic_words(detail) - topic_words(title)) >= _FEWEST_NEW_WORDS:
            return detail if len(_WORD.findall(detail)) >= _FEWEST_WORDS else ""
    return ""


def agreement(title: str, text: str) -> float:
    """The share of a title's words that a text has. It is 0 if the text lacks the title's code.

    `row_actions() hook` has most words in common with an entry on `view_actions()`, and is not it.
    """
    names, words = _IDENTIFIER.findall(title), topic_words(title)
    if not words or (names and not any(name in text for name in names)):
        return 0
    return len(words & topic_words(text)) / len(words)


def measured_result(text: str) -> str:
    """The first sentence that gives a measured outcome, such as "3x faster". Empty if none does."""
    if not re.search(r"\d ?(?:[x×%％倍秒毫分]|times|percent|[a-zµμ]?s|m|h|[kg]i?b)", text, re.I):
        return ""
    found = (each for paragraph in _paragraphs(text, lists=True) for each in sentences(paragraph))
    return next((s for s in found if _is_measured(s) and _is_fit(s.replace("->", ""))), "")


def sentences(paragraph: str) -> list[str]:
    """A paragraph's sentences as plain text, without the issue numbers that stand beside them."""
    text = plain(_WRAPPED_CHINESE.sub("", paragraph))
    found = (_ISSUE_ASIDE.sub("", each).strip() for each in _SENTENCE_END.split(text))
    return [each for each in found if _WORD.search(each)]


def _paragraphs(text: str, *, lists: bool) -> Iterator[str]:
    """Each run of lines of prose. With `lists`, each item of a list is a paragraph too."""
    lines: list[str] = []
    in_list = False
    for line in [*without_code_blocks(text).splitlines(), ""]:
        stripped = line.strip()
        item = _LIST_ITEM.match(stripped)
        is_code = line.startswith(("    ", "\t")) and not in_list
        ends = not stripped or is_code or _NOT_PROSE.match(stripped)
        if ends or item:
            if lines and (lists or not in_list):
                yield "\n".join(lines)
            lines, in_list = [], bool(item)
        if item or not ends:
            lines.append(stripped[item.end() if item else 0 :])


def _is_fit(sentence: str) -> bool:
    prose = _CODE.sub("", sentence)
    letters = sum(map(len, _WORD.findall(prose)))
    return (
        len(sentence) <= _LONGEST_SENTENCE
        and 2 * letters > len(prose) - prose.count(" ")
        and 3 * len(prose) > len(sentence)
        and not _UNFIT.search(prose)
        and not _BREAKS_OFF.search(sentence)
    )


def _is_measured(sentence: str) -> bool:
    return bool(_MEASURED.search(sentence)) and not _NOT_AN_OUTCOME.search(sentence)
