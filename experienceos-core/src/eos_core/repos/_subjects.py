"""Turn a commit subject or a pull request's title into plain words, adding none."""

import re

_TYPES = (
    "feat|feature|features|fix|fixes|bug|bugfix|hotfix|perf|refactor|refact|docs?|tests?|build|ci|"
    "chore|style|revert|wip|draft|deps|release|types?|enh|enhancement|maint|mnt|bld|tst|sty|"
    "improvement|misc|minor|patch|major|breaking|task|新增|修复|优化|重构|文档|测试|功能|特性"
)
_CONVENTIONAL = re.compile(
    rf"(?P<type>{_TYPES})\s*(?:[(（](?P<scope>[^()（）]{{0,60}})[)）])?\s*!?\s*[:：]\s*", re.I
)
_BRACKETED_TYPE = re.compile(rf"[\[【](?P<type>{_TYPES})[\]】]\s*[:：]?\s*", re.I)
# Names of standards and models have the shape of a ticket, and belong to the sentence.
_NOT_TICKETS = "UTF|UCS|SHA|MD|CRC|ISO|RFC|PEP|CVE|CWE|AES|RSA|TLS|SSL|HTTP|ES|ECMA|GPT|COVID|IEEE"
_KEY = rf"(?!(?:{_NOT_TICKETS}|GPL|LGPL|AGPL|BSD|X|GB|BASE)-)[A-Z][A-Z0-9]{{1,9}}-\d+(?![\w.-]\w)"
_TICKET = rf"(?:(?:[\w.-]+/[\w.-]+)?[#!]\d+\b|(?i:gh|bpo)-\d+\b|#I[0-9A-Z]{{5}}\b|{_KEY})"
_TICKETS = rf"{_TICKET}(?:\s*(?:[,，、&/]|and)?\s*{_TICKET})*"
_CLOSING = r"(?i:(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?|see|re|for|issues?|pr|bug)\b:?\s*)"
_MARKERS = r"(?i:\[(?:skip[ -]ci|ci[ -]skip|no[ -]ci|no-?ticket|no-?jira)\])"
_EMOJI = (
    r"(?:[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]"
    r"|:[a-z][a-z0-9_+-]+:(?=\s|:|$|[^\x00-\x7f]))"
)

_LEADING = re.compile(
    rf"(?:{_EMOJI}+|[-*•]\s|(?i:wip)\b(?![/-]\w)|!\d+\s|{_CLOSING}{{1,2}}{_TICKETS}\s*(?:[:：,，.]|[-–—]+\s)"
    rf"|{_TICKETS})[\s:：,，|–—]*(?:-+\s+)?"
)
_BRACKETED = re.compile(rf"\s*[(\[（【]\s*{_CLOSING}{{0,2}}{_TICKETS}\s*[)\]）】]|\s*{_MARKERS}")
_TRAILING = re.compile(rf"(?:[\s,，;；.。-]+{_CLOSING}{{1,2}}|[\s,，;；]+){_TICKETS}[.。]?$")
_TRAILING_EMOJI = re.compile(rf"\s*{_EMOJI}+$")
_LONGEST = 400


def split_subject(subject: str) -> tuple[str, str, str]:
    """The conventional type and scope (empty when there are none), and the words that remain."""
    text = " ".join(subject.strip().partition("\n")[0][:_LONGEST].split())
    text = _BRACKETED.sub("", text)
    text = re.sub(r"^\s*(?:：|:(?![a-z0-9_+-]+:))?\s*", "", text)
    kind = scope = ""
    while True:
        if prefix := _CONVENTIONAL.match(text) or _BRACKETED_TYPE.match(text):
            kind = kind or prefix["type"].lower()
            scope = scope or (prefix.groupdict().get("scope") or "").strip()
        elif not (prefix := _LEADING.match(text)):
            break
        text = text[prefix.end() :]
    text = _TRAILING_EMOJI.sub("", _TRAILING.sub("", text))
    if re.fullmatch(_TICKETS, scope):
        scope = ""
    return kind, scope, text.rstrip(" .。,，;；:：")


def clean_subject(subject: str) -> str:
    """The subject without prefixes, ticket numbers and emoji; empty if it held nothing else.

    Where the prefix was the sentence's only verb, it stays as a word: `fix: crash on exit` reads
    "Fix crash on exit", because "Crash on exit" would claim the opposite.
    """
    kind, _, text = split_subject(subject)
    if not text:
        return ""
    if _CHINESE.search(text):
        if kind in _CHINESE_VERBS or (kind in _FIXES and not _CHINESE_ACTION.search(text)):
            verb = kind if kind in _CHINESE_VERBS else "修复"
            return text if verb in text else verb + (" " if text[0].isascii() else "") + text
        return text
    first = text.split()[0]
    if kind in _FIXES and not _is_verb(first) and not re.search(r"(?i)\bshould\b", text):
        return f"Fix {first.lower() if first.istitle() else first}{text[len(first) :]}"
    # `iOS`, `useState` and `setup.py` are names, whose case is part of them.
    return text[0].upper() + text[1:] if re.fullmatch(r"[a-z]+(?:['-][a-z]+)*,?", first) else text


_FIXES = {"fix", "fixes", "bug", "bugfix", "hotfix"}
_CHINESE = re.compile(r"[\u3400-\u9fff]")
_CHINESE_VERBS = {"新增", "修复", "优化", "重构"}
_CHINESE_ACTION = re.compile(
    "修|解决|处理|避免|防止|优化|调整|增加|新增|添加|删除|移除|去[除掉]|更[新正换改]|改[为成进用]|"
    "支持|兼容|完善|补[充全]|替换|升级|统一|确保|(?i:fix)"
)
_VERBS = frozenset(
    """accept account add address adjust align allow always apply assign avoid await bind block
    bring bump cache call cancel cap cast catch change check clamp clarify clean clear close
    compare compute consider convert copy correct create deal declare decode dedupe default defer
    define delay delete deprecate detect disable disallow display do don't dont downgrade drop emit
    enable encode enforce ensure escape exclude exit expand export expose extend extract fail fall
    fallback filter fix flush follow force forward generate get give guard handle hide honor honour
    ignore implement import improve include increase infer inherit initialize inject install
    invalidate keep let limit load lock make mark match merge migrate move never normalize omit
    only override parse pass patch pin prefer preserve prevent propagate protect provide raise
    read recognize reduce refactor refresh reject release reload remove rename render reorder repair
    replace report require reset resolve respect restore restrict retain retry return reuse revert
    rewrite run sanitize save send set show silence simplify skip sort specify split stop store
    strip support suppress switch sync throw tighten tolerate track treat trigger trim try turn
    tweak unify unwrap update upgrade use validate verify wait warn work workaround wrap write
    """.split()  # noqa: SIM905
)


def _is_verb(word: str) -> bool:
    word = word.lower().removeprefix("re-")
    stems = {word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("d")}
    stems |= {word.removesuffix("ed"), word.removesuffix("ing"), word.removesuffix("ing") + "e"}
    return word.endswith("ly") or not stems.isdisjoint(_VERBS)
