"""Whether a sentence gives its writer a larger part than its sources do."""

import re
from collections.abc import Sequence

from eos_llm.checks.words import Span, content_keys, span_of, words_of


def _either(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{english})(?![\w-])|{chinese}", re.IGNORECASE | re.ASCII)


# Each is one way of claiming more than to have done the work. Its words stand for one another.
_LARGER_PARTS = (
    _either(
        r"(?:led|leads?|leading)(?! (?:to|times?|zeros?|whitespace|slash|spaces?)\b)|headed"
        r"|spearhead(?:ed|ing)?|(?<!a )(?<!the )(?<!to )managed(?! to\b)|directed"
        r"|oversaw|supervised|architected|drove(?! (?:down|up)\b)|owned|championed"
        r"|in charge of|leader(?:ship)?(?! election)",
        "主导|带领|领导|牵头|主持|统筹|带队|负责人|全面负责",
    ),
    _either(
        r"single-?handedly|sole|solo|alone|independently|(?:by|on) (?:my|your)(?:self| own)",
        "独立(?=完成|负责|开发|设计|实现|搭建|承担|编写)|独自|一个?人(?=完成|负责|开发)|一手",
    ),
    _either("founded|founder|invented|pioneered", "创办|创立|创始人|发明|首创"),
)
# A title may also come from the context, where a record's role stands.
_TITLE = _either(
    r"(?:senior|staff|principal|chief|lead)(?= (?:[\w-]+ ){0,2}(?:engineer|developer|scientist))"
    r"|(?:tech|team) lead|(?:engineering|product|project) manager"
    r"|director|head of|architect|c[te]o|vp|core maintainer",
    "(?:高级|资深|首席)(?=.{0,6}(?:工程师|开发|专家))|架构师|总监|经理|组长|主管|部长|核心维护者",
)
_SMALLER_PART = _either(
    r"help(?:ed|ing)?|assist(?:ed|ing)?|contribut(?:ed|ing|or|ions?)|participat(?:ed|ing)|took part"
    r"|(?:part|member) of|involved|co-\w+|collaborat\w+|jointly|together|paired|shadowed|supported"
    r"|watched|joined|shared|alongside|one of",
    "参与|参加|协助|配合|辅助|协同|共同|合作|一起|帮助|帮忙",
)
# In "Added a cache that helped", the helper is the cache.
_OPENS_WITH_SMALLER_PART = re.compile(
    r"(?i)(?:(?:I|we) )?(?:was )?(?:helped|assisted|contributed to|participated|took part|involved"
    r"|co-\w+|shadowed)\b|我?们?曾?(?:参与|协助|配合|辅助)"
)
_ACTION = re.compile(
    r"(?i)\s*(?:(?:I|we) )?(?:[a-z]+ly )?(?:co-?|re)?"
    r"(?!(?:based|located|united|(?:mo|a)h?a?m+ed|jared|alfred)\b)"
    r"(?:[a-z]{3,}ed|led|built|won|ran|grew|cut|wrote|made|drove|taught|sold|oversaw|took|set up)"
    r" (?!with\W*$)\S"
    r"|\s*(?:我们?)?(?:曾|独立|全面)?(?:主导|负责|带领|领导|创办|创立|参与|获得|荣获|完成|实现|搭建)"
    r"(?!的?(?:项目|内容|奖项|荣誉|证书|工作|事项|情况)\W*$)\w\w"
)
# "With an analyst, built…" and "在重构中…" tell of the others in their own way.
_OPENS_WITH_SETTING = re.compile(r"(?i)(?:with|in|as|during|under)\b|[我你]?(?:[在和与]|作为)")
# Someone else's part: "led by the architect", 在导师带领下, 由经理牵头.
_OTHERS = re.compile(r"(?i)\w+ by (?!my)|在[^，。]{1,8}下|由(?!我|本人)[^，。]{1,10}")
_CLAUSE_END = re.compile(r"[,;，；。]|\band\b|$")


def tells_of_action(text: str) -> bool:
    """Whether a text opens with something that was done, unlike a title or a label."""
    return _ACTION.match(text) is not None


def without_roles(text: str) -> str:
    """The text without the words that say how large the writer's part was."""
    for part in (*_LARGER_PARTS, _SMALLER_PART):
        text = part.sub(",", text)
    return text


def stronger_roles(sentence: str, sources: Sequence[str], context: str = "") -> list[Span]:
    """The words that claim more: `led` for `built`, or `Migrated` for `Helped migrate`."""
    titles = [span_of(match) for match in _TITLE.finditer(sentence)]
    excused = [*titles, *map(span_of, _OTHERS.finditer(sentence))]
    known = " ".join((*sources, context)).casefold()
    found = [title for title in titles if title.text.casefold() not in known]
    for part in _LARGER_PARTS:
        for match in part.finditer(sentence):
            clause = _CLAUSE_END.split(sentence[match.end() :], maxsplit=1)[0]
            is_excused = any(map(span_of(match).overlaps, excused))
            if not is_excused and not any(map(part.search, _closest(clause, sources))):
                found.append(span_of(match))
    if found or _SMALLER_PART.search(sentence) or _OPENS_WITH_SETTING.match(sentence):
        return found
    for source in _closest(sentence, sources):
        # Only the first clause was shared: in "Helped move it, and wrote the scripts", not those.
        shared = content_keys(without_roles(_CLAUSE_END.split(source, maxsplit=1)[0]))
        claimed = content_keys(_CLAUSE_END.split(sentence, maxsplit=1)[0])
        is_retold = 2 * len(shared & claimed) >= max(min(len(shared), len(claimed)), 1)
        if is_retold and _OPENS_WITH_SMALLER_PART.match(source):
            return [_opening(sentence)]
    return []


def _closest(text: str, sources: Sequence[str]) -> list[str]:
    """The sources that a text is about, since leading one piece of work is not leading another."""
    shared = [len(content_keys(text) & content_keys(source)) for source in sources]
    return [source for source, count in zip(sources, shared, strict=True) if count == max(shared)]


def _opening(sentence: str) -> Span:
    """The verb with which a resume's sentence starts. A Chinese one has two characters."""
    words = [word.span for word in words_of(sentence)]
    first, *rest = [w for w in words if w.text.lower() not in ("i", "you", "我", "你")] or words
    end = first.end if first.text.isascii() or not rest else rest[0].end
    return Span(sentence[first.start : end], first.start, end)
