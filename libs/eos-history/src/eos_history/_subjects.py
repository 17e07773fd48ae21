"""Judge what a subject says: which things it names, and what sort of work it announces."""

import re
from enum import Enum
from functools import lru_cache

from eos_core import HAN
from eos_text import stem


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
            r"arrang|format|split|inlin|remov|delet|drop|document|test|lint|comment|import\b|"
            r"upgrad|bump|(?:un)?pin\b|[\w.-]+ ?[>=~]= ?\d)"
            r"|\b(?:tests?|docs?|docstrings?|documentation|readme|comments|clean-?ups?|refactor\w*|"
            r"type (?:hints?|annotations?)|typing|annotations|rustfmt|clippy|reformat\w*|"
            r"linters?|linting|(?:latest|ran|run|appl(?:y|ied)) (?:black|ruff|prettier|cog)|"
            r"mypy|flake8|ruff|eslint|isort|dependenc(?:y|ies)|"
            r"ci|travis|appveyor|pre-commit|dependabot|(?:issue|pr) templates?|"
            r"boilerplate|(?:directory|folder|module|initial) structure)\b"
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
            r"^(?:add|implement|start of|introduc|support|creat|buil[dt]|new|allow|enabl|"
            r"rewr[io]te|speed|redesign|initial \w|first (?:working|pass|version))"
            r"|\b(?:support|implementation|feature)\b"
            r"|新增|添加|增加|实现|支持|集成|完成|开发"
        ),
    ),
]
_NEXT_CLAUSE = re.compile(r" (?:and|with|plus|including|\+) |[,;.] |[，；]")
_FUNCTION_WORDS = """
    a an the and or but of to in on at for from by with without into as is are be was it its this
    that these some more most few all any other also again now not no don when if so up out too via
    per than then only just instead before after about can should will we i my our has have had does
    do did were been there their they them you your which what how why where while doesn isn ve
"""
# Words that any commit could use, in any of their forms. A subject of only these tells nothing.
_EMPTY_WORDS = """
    add adding added update upd fix fixup bug bugfix change changed improve improvement remove use
    make new old minor small little tiny misc various several tweak adjust modify edit work working
    wip progress stuff thing code file commit initial init first final finish done try attempt temp
    tmp test testing refactor refactoring clean cleanup simplify simplification rename move better
    further another issue problem error support implement implementation version save sync upload
    create delete review feedback comment address pr part step start continue oops doc docs
    documentation feature function logic project foo ok push merge src main master unit
    additional simple unused common functionality lot whoops modification made got get
"""
_EMPTY_CHINESE = re.compile(
    "修改|修复|修正|更新|优化|调整|完善|添加|新增|增加|删除|移除|提交|代码|问题|部分|一些|一下|相关|"
    "功能|文件|内容|初始化|第一次|首次|项目|测试|支持|解决|实现|逻辑|细节|已知|若干|其他|上传|保存|"
    "文档|接口|异常|错误|重构|改动|完成|今天|今日|继续|再次|一点|东西|随便|试试|最终版?|第.[次版]|"
    "[的了和与及小]"
)
WORD = re.compile(rf"[A-Z]?[^\W\d_A-Z{HAN}]+\d*|[A-Z]+\d*(?![a-z])")
"""A word of running text, or one part of an identifier such as `BorrowService`."""
_HAN_RUN = re.compile(rf"[{HAN}]{{2,}}")
_FILE_NAME = re.compile(r"[\w./-]*[\w-]\.[a-z]\w{0,9}\b", re.ASCII)
# What a forge's web editor writes by itself.
_WEB_EDITOR = re.compile(
    r"(?i)add files via upload|(?:create|delete) \S+\.\w+|rename \S+ to \S+\.\w+"
)
# "aaa", "sdfsdf" and "qwer": one key held down, a few repeated, or a run along the keyboard.
_KEY_MASHING = re.compile(
    r"(.)\1+|(.{2,3})\2+.?|[asdfghjkl]*(?:sdf|dfg|fgh|jkl|asd)[asdfghjkl]*|qwe[rty]*|zxc\w*|abc[def]*|xyz"
)
# Words with which an author marks work as unfinished.
_TENTATIVE = re.compile(
    r"^(?:progress (?:on|towards?)\b|(?:started|starting|more|further|continued?|initial) work"
    r"|work(?:ing)? on\b|try|attempt|hopeful|hack)"
    r"|\b(?:wip\b|(?:in|more|some|further) progress\b|prototyp|first working\b"
    r"|(?:first|initial|another|second) (?:\w+ )?(?:attempt|draft|pass|stab|cut|go)\b"
    r"|not (?:yet|working|finished)\b|yet\W*$|take (?:\d|two)\b|checkpoint$|proof.of.concept\b)"
    r"|未完成|待完善|进行中|暂存|临时提交|初步"
)
_HEDGE = re.compile(
    r"(?i)^(?:(?:first|initial|early|working|rough) )*(?:prototype|wip|(?:work )?in.progress"
    r"|(?<= )(?:version|draft|attempt|pass|cut)|proof.of.concept)\b(?: of| at| on| for|:| -)? +"
    r"|^(?:more |some |further )?(?:progress|(?:started|initial) work) (?:on|towards?) "
    r"|[ ,(\[-]+(?:wip|(?:work )?in.progress)[)\]]?$"
)


def intent_of(kind: str, text: str) -> Intent:
    """The sort of work, from its conventional type if it has one, else from its wording."""
    text = text.lower()
    # Where only `feat` and `fix` commits reach the changelog, clean-ups get those types too.
    if kind in _BY_TYPE:
        return Intent.SUPPORT if _REARRANGING.match(text) else _BY_TYPE[kind]
    # "Add search, with tests" is more than tests.
    chief = _NEXT_CLAUSE.split(text, 1)[0]
    for intent, wording in _BY_WORDING:
        if wording.search(chief if intent is Intent.SUPPORT else text):
            return intent
    return Intent.CHANGE


@lru_cache(maxsize=1 << 15)
def is_tentative(title: str) -> bool:
    """Whether a title speaks of unfinished work, as "First working prototype" does."""
    return bool(_TENTATIVE.search(title.lower()))


def without_hedge(title: str) -> str:
    """What a title is about, for work that has since shipped: "Prototype of search" is search."""
    return _HEDGE.sub("", title)


def topic_words(text: str) -> frozenset[str]:
    """The words that tell this work from other work. Chinese has no spaces, so it gives pairs.

    There are none in "wip", "aaa" or "修改 BorrowService.java", which say at most where it was.
    """
    only_files = "." in text and not _words(_FILE_NAME.sub(" ", text))
    # "Support Node.js" and "Add robots.txt" do tell what is new.
    if _WEB_EDITOR.fullmatch(text) or (only_files and intent_of("", text) is not Intent.FEATURE):
        return frozenset()
    return _words(text)


def _words(text: str) -> frozenset[str]:
    words = set(filter(None, map(topic_stem, WORD.findall(text))))
    if not text.isascii():
        for run in chinese_runs(text):
            words.update(run[at : at + 2] for at in range(len(run) - 1))
    return frozenset(words)


def chinese_runs(text: str) -> list[str]:
    """The stretches of Chinese that remain without the words that any commit could use."""
    return _HAN_RUN.findall(_EMPTY_CHINESE.sub(" ", text))


_FUNCTION_WORD_SET = frozenset(_FUNCTION_WORDS.split())
_EMPTY_STEMS = frozenset(map(stem, _EMPTY_WORDS.split()))


@lru_cache(maxsize=1 << 15)
def topic_stem(word: str) -> str:
    """The stem of a word that could name something, and otherwise nothing."""
    bare = word.lower().rstrip("0123456789")
    mashed = not word.isupper() and _KEY_MASHING.fullmatch(bare)
    is_empty = bare in _FUNCTION_WORD_SET or stem(bare) in _EMPTY_STEMS
    return "" if len(word) < 2 or mashed or is_empty else stem(word)
