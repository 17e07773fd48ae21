"""Turn a commit subject or a pull request's title into plain words, adding none."""

import re
from functools import lru_cache
from typing import NamedTuple

from eos_core._base.text import HAN
from eos_core.repos._decorations import undecorated
from eos_core.repos._verbs import states_an_action

_TYPES = (
    "feat|feature|features|fix|fixes|bug|bugfix|hotfix|perf|refactor|refact|docs?|tests?|build|ci|"
    "chore|style|revert|wip|draft|deps|release|types?|enh|enhancement|maint|mnt|bld|tst|sty|"
    "improvement|misc|minor|patch|major|breaking|task|新增|修复|优化|重构|文档|测试|功能|特性"
)
_CONVENTIONAL = re.compile(
    rf"(?P<type>{_TYPES})!?\s*(?:[(（](?P<scope>[^()（）]{{0,60}})[)）])?\s*!?"
    r"[\s\u2600-\u27bf\U0001f000-\U0001faff\ufe0f]*[:：]\s*",
    re.I,
)
# A forge offers the name of a branch as the title of its pull request.
_BRANCH_TYPE = re.compile(r"(?P<type>feat|feature|fix|bugfix|hotfix|chore)/(?=\w)", re.I)
_BRACKETED_TYPE = re.compile(rf"[\[【](?P<type>{_TYPES})[\]】]\s*[:：]?\s*", re.I)
# Names of standards and models have the shape of a ticket, and belong to the sentence.
_NOT_TICKETS = "UTF|UCS|SHA|MD|CRC|ISO|RFC|PEP|CVE|CWE|AES|RSA|TLS|SSL|HTTP|ES|ECMA|GPT|COVID|IEEE"
_KEY = (
    rf"(?!(?:{_NOT_TICKETS}|GPL|LGPL|AGPL|BSD|X|GB|BASE)-)[A-Z][A-Z0-9]{{1,9}}-\d+(?!\d|[\w.-]\w)"
)
_GITEE_ISSUE = r"(?:#I[0-9A-Z]|I\d)[0-9A-Z]{4}\b"
_TICKET = (
    rf"(?:(?:\b[\w.-]{{1,40}}/[\w.-]{{1,60}})?[#!]\d+\b|(?i:gh|bpo)-\d+\b|{_GITEE_ISSUE}|{_KEY})"
)
_TICKETS = rf"{_TICKET}(?: ?(?:(?:[,，、&]|and) ?)?{_TICKET}){{0,20}}"
_CLOSING = r"(?i:(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?|see|re|for|issues?|pr|bug)\b:?\s*)"
# A subject made from a branch's name, such as `feature/PAY-12-add-slots` or `Feature/pay 12 add`.
_FROM_A_BRANCH = re.compile(
    rf"(?i)(?P<type>(?:feat|feature|fix|bugfix|hotfix|chore)/)?(?!(?:{_NOT_TICKETS})\b)"
    r"(?P<key>(?(type)[a-z]{2,10}[ -]\d\d+[ _/-]"
    r"|(?:(?-i:[A-Z]{2,10})-\d+[_/-]|[a-z]{2,10}-\d\d+: )))"
    r"(?=[^\W\d])"
)
_EMOJI = (
    r"(?:[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]"
    r"|:[a-z][a-z0-9_+-]+:(?=\s|:|$|[^\x00-\x7f]))"
)

_LEADING = re.compile(
    rf"(?:{_EMOJI}+|[-*•]\s|\d\d?(?:[、）]|[.)](?![!-~]))|(?i:wip)\b(?![/-]\w)"
    rf"|(?i:phase|step|part) \d\w?:|!\d+\s|{_CLOSING}{{1,2}}{_TICKETS}\s*(?:[:：,，.]|[-–—]+\s)"
    rf"|{_TICKETS}(?:\.(?= ))?|(?i:fixes|closes|resolves) {_TICKETS}(?= [A-Z]))"
    r"[\s:：,，|–—]*(?:-+\s+)?"
)
_BRACKETED = re.compile(rf"\s*[(\[（【]\s*{_CLOSING}{{0,2}}{_TICKETS}\s*[)\]）】]")
_TRAILING = re.compile(
    rf"(?:[\s,，;；.。-]{{1,4}}(?:to |[Tt]his |which )?{_CLOSING}{{1,2}}"
    rf"|(?: [|–—-])?[\s,，;；]{{1,3}}|(?<=[{HAN}])(?=#)){_TICKETS}[.。;；]?$"
)
_TRAILING_EMOJI = re.compile(rf"\s*{_EMOJI}+$")
_AREA = re.compile(
    r"([a-z_][a-z0-9_./-]{1,30}(?:, ?[a-z][a-z0-9_./-]{1,20})*): |\[([\w./ -]{2,24})\]:? "
    r"|\(([\w./-]{2,24})\): "
)
_ANY_TICKET = re.compile(rf"(?<![A-Za-z0-9]){_TICKET}")
_MAY_HOLD_TICKET = re.compile(r"[#!\[(（]|-\d")
_LINK = re.compile(r"(\[[^\[\]]*\])\(https?://[^\s)]*\)?")
_TICKET_URL = re.compile(
    r"https?://[!-~]{1,200}?/(?:(?:issues|pulls?|merge_requests|pull-requests)/(\d+|I[0-9A-Z]{5})|"
    r"browse/([A-Z]\w*-\d+))[/?#=&\w-]*",
    re.ASCII,
)
_LONGEST = 400
# A scope that names a layer of nearly any program tells a reader nothing.
_ANY_PROGRAM = re.compile(
    r"(?i)api|app|all|core|common|lib|src|main|misc|general|global|other|project|repo|root|"
    r"internal|utils?|code|ui|ux|dx|web|(?:front|back)-?end|server|client|deps|\W*|全局|其他|前端|后端"
)


class Subject(NamedTuple):
    """A subject taken apart."""

    kind: str
    """Its conventional type, such as `feat`, in lower case. Empty if it has none."""
    scope: str
    """The part of the project that its prefix names, as in `fix(cart):` or `cart:`."""
    text: str
    """The author's words, with nothing added."""
    tickets: tuple[str, ...]
    """The issues and pull requests that it names, such as `#12` or `PAY-7`."""


class _Aside(NamedTuple):
    english: str
    chinese: str
    said: str
    """A pattern for the words with which a subject says so itself."""


_DOCS = _Aside(
    "docs",
    "文档",
    r"\bdoc|readme|guide|tutorial|example|explain|describe|文档|说明|注释|教程|ドキュメント|문서",
)
_TESTS = _Aside("tests", "测试", r"test|\bspecs?\b|coverage|测试|单测|用例|テスト|테스트")
_BESIDE_THE_PROGRAM = {
    **dict.fromkeys(("doc", "docs", "文档"), _DOCS),
    **dict.fromkeys(("test", "tests", "tst", "测试"), _TESTS),
    "ci": _Aside("CI", "CI", r"\bci\b|workflow|pipeline|github action|流水线"),
}


@lru_cache(maxsize=16)  # Callers ask several things about one subject in a row.
def parse_subject(subject: str) -> Subject:
    """Part a commit subject or a pull request's title from its labels."""
    whole = " ".join(subject.strip().partition("\n")[0][:_LONGEST].split())
    if "://" in whole:
        whole = _TICKET_URL.sub(lambda url: url[2] or f"#{url[1]}", _LINK.sub(r"\1", whole))
    whole = _spelled_out(undecorated(whole))
    numbered = _MAY_HOLD_TICKET.search(whole)
    text = _BRACKETED.sub("", whole) if numbered else whole
    if text != whole:
        text = text.removeprefix(":").removeprefix("：").lstrip()
    kind = scope = ""
    while True:
        if (
            prefix := _CONVENTIONAL.match(text)
            or _BRACKETED_TYPE.match(text)
            or _BRANCH_TYPE.match(text)
        ):
            kind = kind or prefix["type"].lower()
            scope = scope or (prefix.groupdict().get("scope") or "").strip()
        elif prefix := _LEADING.match(text):
            pass
        elif not (kind or scope) and (prefix := _AREA.match(text)):
            scope = prefix[1] or prefix[2] or prefix[3]
        else:
            break
        text = text[prefix.end() :]
    if numbered:
        text = _TRAILING.sub("", text)
    if not text.isascii():
        text = _TRAILING_EMOJI.sub("", text)
    tickets = tuple(dict.fromkeys(_ANY_TICKET.findall(whole))) if numbered else ()
    return Subject(kind, "" if scope in tickets else scope, text.rstrip(" .。,，;；:："), tickets)


def _spelled_out(subject: str) -> str:
    if not (branch := _FROM_A_BRANCH.match(subject)):
        return subject
    words = subject[branch.end() :]
    words = words if " " in words else re.sub("[-_]", " ", words)
    key = "-".join(re.findall(r"[^\W_]+", branch["key"])).upper()
    return f"{branch['type'] or ''}{key} {words}"


def clean_subject(subject: str) -> str:
    """The subject without prefixes, ticket numbers and emoji; empty if it held nothing else.

    A prefix that the sentence cannot do without stays as a word. `fix: crash on exit` reads "Fix
    crash on exit", because "Crash on exit" would claim the opposite, and `printer: add colours`
    reads "Add colours (printer)". `test: add retries` reads "Add retries (tests)", since it added
    none to the program. Any other scope stays only beside very few words.
    """
    parts = parse_subject(subject)
    if not parts.text:
        return ""
    chinese = is_chinese(parts.text)
    text = _in_chinese(parts) if chinese else _in_english(parts)
    if (beside := _BESIDE_THE_PROGRAM.get(parts.kind)) and not re.search(beside.said, text, re.I):
        return f"{text}（{beside.chinese}）" if chinese else f"{text} ({beside.english})"
    return f"{text} ({parts.scope})" if parts.scope and _needs_scope(parts) else text


def is_chinese(text: str) -> bool:
    """Whether a text is Chinese, and not Japanese or Korean, which use Han characters too."""
    han = "" if text.isascii() else "".join(_CHINESE.findall(text))
    if not han or _KANA_OR_HANGUL.search(text):
        return False
    # Japanese can do without kana, but then has forms, such as 検 and 変, that Chinese lacks.
    known = (han.encode(codec, "ignore").decode(codec) for codec in ("gb2312", "big5"))
    return not set(han).difference(*known)


def _needs_scope(parts: Subject) -> bool:
    scope, text = parts.scope.lower(), parts.text.lower()
    if scope in text or _ANY_PROGRAM.fullmatch(scope):
        return False
    is_area = not parts.kind and "." not in scope
    return is_area or len(text.split()) + len(_CHINESE.findall(text)) / 2 <= 3


def _in_chinese(parts: Subject) -> str:
    text, verb = parts.text, parts.kind
    if verb in _FIXES and not _CHINESE_ACTION.search(text):
        verb = "修复"
    elif verb not in _CHINESE_VERBS or verb in text:
        return text
    return verb + (" " if text[0].isascii() else "") + text


def _in_english(parts: Subject) -> str:
    text = parts.text
    first = text.partition(" ")[0]
    if parts.kind in _FIXES and not (
        states_an_action(text) or _JAPANESE_OR_KOREAN_ACTION.search(text)
    ):
        return f"Fix {first.lower() if first.istitle() else first}{text[len(first) :]}"
    # `iOS`, `npm`, `setup.py` and `left-pad` are names, whose case is part of them.
    return text[0].upper() + text[1:] if _PLAIN_START.match(text) else text


_PLAIN_START = re.compile(
    r"(?:(?=[a-z']*[aeiouy])[a-z']+|(?:re|un|de|pre|non|auto|multi|cross|self|per|two|in)-[a-z-]+"
    r"|[a-z-]+(?= (?:the|an?|all|every) )|(?:add|load|read|fix|get|enable|import)/[a-z]+),?(?: |$)"
)
_FIXES = {"fix", "fixes", "bug", "bugfix", "hotfix"}
_CHINESE = re.compile(f"[{HAN}]")
_KANA_OR_HANGUL = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ가-힣]")
_JAPANESE_OR_KOREAN_ACTION = re.compile(
    "修正|対応|解消|改善|追加|削除|変更|防止|直[すし]|ように|수정|해결|개선|추가|삭제|제거|변경|방지|처리"
)
_CHINESE_VERBS = {"新增", "修复", "优化", "重构"}
_CHINESE_ACTION = re.compile(
    "修|解决|处理|避免|防止|优化|调整|增加|新增|添加|删除|移除|去[除掉]|更[新正换改]|改[为成进用]|"
    "支持|兼容|完善|补[充全]|替换|升级|统一|确保|(?i:fix)"
)
