"""Judge what a subject says: which things it names, and what sort of work it announces."""

import re
from enum import Enum
from functools import lru_cache


class Intent(float, Enum):
    """A sort of work, with how far an author would put it forward, for the same size."""

    FEATURE = 1.6
    CHANGE = 1.0
    FIX = 0.9
    SUPPORT = 0.4
    """Tests, documents, tooling and rearranging, which usually serve some other work."""


_BY_TYPE = {
    **dict.fromkeys(("feat", "feature", "features", "enh", "perf", "新增", "功能"), Intent.FEATURE),
    **dict.fromkeys(("fix", "fixes", "bug", "bugfix", "hotfix", "修复"), Intent.FIX),
    **dict.fromkeys(("doc", "docs", "test", "tests", "tst", "文档", "测试"), Intent.SUPPORT),
    **dict.fromkeys(("refactor", "chore", "ci", "build", "style", "maint"), Intent.SUPPORT),
}
_REARRANGING = re.compile(
    r"refactor|renam|clean(?: ?up)?\b(?! \w+ (?:on|when|after))|tidy|重构|整理"
)
_BY_WORDING = [
    (
        Intent.SUPPORT,
        re.compile(
            r"^(?:re-?)?(?:refactor|mov|renam|clean|tidy|simplif|extract|organi[sz]|order|structur|"
            r"arrang|format|split|inlin|remov|delet|drop|document|test|lint|comment|import\b)"
            r"|\b(?:tests?|docs?|docstrings?|documentation|readme|comments|clean-?ups?|refactor\w*|"
            r"type (?:hints?|annotations?)|typing|annotations|rustfmt|clippy|reformat\w*|"
            r"ci|travis|appveyor|pre-commit|dependabot|(?:issue|pr) templates?|"
            r"(?:directory|folder|module) structure)\b"
            r"|^(?:删除|移除|去[除掉]|整理|重命名|移动)|测试|注释|文档|javadoc|重构|目录|包名|规范"
        ),
    ),
    # A new part of the program's insides is no feature by itself.
    (Intent.CHANGE, re.compile(r"\b(?:struct|class|enum|trait|helpers?|utils?|module|folder)$")),
    (
        Intent.FIX,
        re.compile(r"^(?:fix|correct|prevent|avoid|resolve|don't)|修复|修正|解决|问题|bug"),
    ),
    (
        Intent.FEATURE,
        re.compile(
            r"^(?:add|implement|introduc|support|creat|buil[dt]|new|allow|enabl|rewr[io]te|speed|"
            r"redesign|initial \w|first (?:working|pass|version))"
            r"|\b(?:support|implementation|feature)\b"
            r"|新增|添加|增加|实现|支持|集成|完成|开发"
        ),
    ),
]
# Words that any commit could use. A subject made only of these tells nothing.
_EMPTY_WORDS = """
    a an the and or but of to in on at for from by with without into as is are be was it its this
    that these some more most few all any other also again now not no don't when if so up out too
    via per than then only just instead before after about can should will we i my our
    add adding added update upd fix fixup bug bugfix change changed improve improvement remove use
    make new old minor small little tiny misc various several tweak adjust modify edit work working
    wip progress stuff thing code file commit initial init first final finish done try attempt temp
    tmp test testing refactor refactoring clean cleanup simplify simplification rename move better
    further another issue problem error support implement implementation version save sync upload
    create delete review feedback comment address pr part step start continue oops doc docs
    documentation feature function logic project asdf foo xxx ok push merge src main master unit
    additional simple unused common functionality lot lots whoops
"""
_EMPTY_CHINESE = re.compile(
    "修改|修复|修正|更新|优化|调整|完善|添加|新增|增加|删除|移除|提交|代码|问题|部分|一些|一下|相关|"
    "功能|文件|内容|初始化|第一次|首次|项目|测试|支持|解决|实现|逻辑|细节|已知|若干|其他|上传|保存|"
    "文档|接口|异常|错误|重构|改动|[的了和与及小]"
)
_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z\u3400-\u9fff]+\d*|[A-Z]+\d*(?![a-z])")
_HAN_RUN = re.compile(r"[\u3400-\u9fff]{2,}")
# What a forge's web editor writes by itself.
_FILE_ONLY = re.compile(
    r"(?i)(?:update[sd]?|create|delete|edit|modify|change|更新|修改) ?[\w./-]+\.\w{1,10}"
    r"|add files via upload|rename \S+ to \S+\.\w+"
)


def intent_of(kind: str, text: str) -> Intent:
    """The sort of work, from its conventional type if it has one, else from its wording."""
    text = text.lower()
    # Where only `feat` and `fix` commits reach the changelog, clean-ups get those types too.
    if kind in _BY_TYPE:
        return Intent.SUPPORT if _REARRANGING.match(text) else _BY_TYPE[kind]
    for intent, wording in _BY_WORDING:
        if wording.search(text):
            return intent
    return Intent.CHANGE


def topic_words(text: str) -> frozenset[str]:
    """The words that tell this work from other work. Chinese has no spaces, so it gives pairs."""
    if _FILE_ONLY.fullmatch(text):
        return frozenset()
    words = set(filter(None, map(_topic_stem, _WORD.findall(text))))
    if not text.isascii():
        for run in _HAN_RUN.findall(_EMPTY_CHINESE.sub(" ", text)):
            words.update(run[at : at + 2] for at in range(len(run) - 1))
    return frozenset(words)


def _stem(word: str) -> str:
    word = re.sub(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$", "", word.lower())
    return re.sub(r"(\w)\1$", r"\1", word)


_EMPTY_STEMS = frozenset(map(_stem, _EMPTY_WORDS.split()))


@lru_cache(maxsize=1 << 15)
def _topic_stem(word: str) -> str:
    stem = _stem(word)
    return "" if len(stem) < 2 or stem in _EMPTY_STEMS else stem
