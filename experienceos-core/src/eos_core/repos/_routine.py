"""Tell upkeep from work by its subject, in English, Chinese, Japanese and Korean.

The patterns describe whole subjects rather than keywords: "Fix typo" is upkeep, but "Tolerate
typos in search" is a feature, and hiding real work is the worse mistake. They are matched in
lower case, which is twice as fast as ignoring case.
"""

import re

from eos_core.repos._subjects import parse_subject

_VERSION = r"v?\d+(?:\.[\dx]+)+[\w.+-]*(?: (?:alpha|beta|rc|final|snapshot)[ .]?\d*)?"
_FIX = r"(?:fix(?:e[sd]|ing)?|correct(?:s|ed|ing)?|address(?:ed)?|resolved?|clean(?:ed)? ?up|tidy)"
_UPDATE = r"(?:updat(?:e[sd]?|ing)|upgrad(?:e[sd]?|ing)|refresh(?:ed)?|regenerated?|sync|pin|unpin)"
_SOME = (
    r"(?:(?:an?|the|some|few|two|more|another|all|minor|small|tiny|various|several|misc|code) )*"
)
_WHERE = r"(?: (?:in|on|of|for|from|to|with|across|after)\b.*)?"
_SLIPS = r"(?:typos?|spelling|grammar|misspellings?|punctuation|wording)"
_LAYOUT = r"(?:formatting|white ?spaces?|indent(?:ation)?|(?:code|coding) (?:style|format)|style)"
_LINTERS = (
    r"(?:lint(?:s|er|ing)?|prettier|black|isort|ruff|flake8|pep ?8|pylint|eslint|clippy|rubocop|"
    r"(?:go|rust|scala|nix|sh|u)?fmt|gofumpt|goimports|checkstyle|spotless|pre-commit|"
    r"(?:go|cargo|terraform|deno|zig) fmt|(?:dotnet|mix|dart|flutter|ruff|ktlint|biome) format|"
    r"(?:clang|google-java|swift|cmake)-?format|(?:kt|swift|style|ts)lint|biome|yapf|autopep8|"
    r"php-cs-fixer|phpcbf|pint|styleci|stylua|astyle|uncrustify|csharpier|formatter)"
)
_CODE = (
    r"(?:(?:the|all|entire|whole|\S+(?= files| code)) )*"
    r"(?:code ?base|code|files?|sources?|repo(?:sitory)?|project|everything|all|\S+\.\w+)"
)
_PAPERWORK = (
    r"(?:readme|change ?log|changes|history|news|release notes?|licen[sc]e|copyright|authors|"
    r"contributors|codeowners|badges?|\.?gitignore|\.?mailmap|sponsors?|todo)(?:\.\w+)?"
)
_PACKAGES = (
    r"(?:(?:dev[ -]?)?(?:dependenc(?:y|ies)|deps?)|lock ?files?|requirements(?:\.txt)?|packages|"
    r"[\w-]+[.-]lock(?:\.\w+)?|submodules?|"
    r"snapshots?|versions?(?: numbers?)?|pre-commit(?: hooks)?)"
)
_BRANCH = r"(?:\S+/\S+|main|master|dev|develop)"
_ENGLISH = re.compile(
    "|".join(
        [
            rf"(?:[\w./-]+: )?(?:{_FIX} )?{_SOME}(?:\S+ )?{_SLIPS}"
            rf"(?: and \w+)?(?: (?:fix(?:e[sd])?|errors?|mistakes?|corrections?))?"
            rf"(?:{_WHERE}|\W .*)",
            rf"(?:{_FIX} |remove[sd]? )?{_SOME}(?:trailing |extra )?{_LAYOUT}"
            r"(?: (?:fix(?:es)?|changes?|issues?|tweaks?|clean ?up))?(?: in \S+)?",
            rf"(?:(?:re-?|auto-?)?(?:format(?:ted)?|indent(?:ed)?)|blacken(?:ed)?|prettif(?:y|ied))"
            rf"(?: {_SOME}{_CODE})?(?: (?:with|using) .*)?",
            rf"(?:switch(?:ed)? to|adopt(?:ed)?) {_LINTERS} (?:format(?:ting)?|(?:code )?style)",
            r"go mod (?:tidy|vendor)|npm (?:audit fix|dedupe)|(?:cargo|bundle|composer) update",
            rf"(?:(?:{_FIX}|run|ran|appl(?:y|ied)(?: fixes from)?|appease|satisfy|make) )?"
            rf"{_SOME}{_LINTERS}(?: --?[a-z]+)*"
            rf"(?: (?:fix(?:es)?|errors?|warnings?|issues?|format(?:ting)?|happy|autoupdate))?"
            rf"(?: (?:in|on|across|over) .*| to {_CODE})?",
            rf"bump(?:s|ed|ing)?\b.*|(?:\S+ )?version bump.*|{_UPDATE} {_SOME}{_PACKAGES}{_WHERE}",
            rf"{_UPDATE} (?:dependency |module )?\S+(?: \w+)? "
            rf"(?:from \S+ )?(?:to |-> )?(?:version )?{_VERSION}",
            rf"(?:(?:prepare|preparing|prep|start|cut|tag|publish|release[sd]?|version|for|updates?|"
            r"new|set|to)\b:?[ /])*"
            rf"(?:[\w@/-]+[@-])?{_VERSION}(?: (?:release[d]?|changelog|notes))*",
            rf"{_UPDATE} (?:to |for )?(?:the )?(?:latest|newest) \S+(?: release| crate)?",
            rf"{_UPDATE} (?:to \S+ {_VERSION}|\S+ (?:versions?|to (?:the )?latest(?: version)?))",
            rf"(?:release[sd]? |(?!support|drop|add|use|allow|require|implement))\S+ {_VERSION}",
            r"(?:prepare (?:for )?)?(?:the |a |new |next )*release",
            r"prepare for next development iteration|\[maven-release-plugin\].*|version packages",
            rf"(?:{_UPDATE}|{_FIX}|add(?:ed)?|create|edit(?:ed)?|tweak) {_SOME}{_PAPERWORK}"
            rf"(?: (?:entry|entries|years?|file|links?))?{_WHERE}|{_PAPERWORK}(?: updates?)?",
            rf"{_SOME}(?:clean ?ups?|tidy(?: up)?|nits?|tweaks?|polish|cosmetics?|oops)(?: code)?",
            rf"remove[sd]? {_SOME}(?:unused|unnecessary|stray|debug|commented[ -]out) "
            rf"(?:imports?|variables?|code|prints?|logs?|comments?|files?){_WHERE}",
            r"(?:address|apply|fix)(?:ed)? (?:the )?(?:code |pr )?(?:review|suggestions?|feedback)"
            r"(?: (?:comments?|feedback|suggestions?|from .*))?",
            rf"(?:{_FIX}|{_UPDATE}|tweak) {_SOME}(?:(?:failing|broken) )?"
            r"(?:ci|travis|appveyor|github actions?)(?: (?:builds?|config|errors?|failures?))?",
            r"squashed '.+' (?:content from commit|changes from) .*|git subrepo (?:clone|pull)\b.*",
            rf"(?:{_UPDATE}|add(?:ed)?) {_SOME}(?:licen[sc]e|copyright|spdx) headers?{_WHERE}",
            r"(?:convert|normali[sz]e|fix)\w* (?:\w+ )?(?:line[ -]endings|tabs to spaces|crlf)\b.*",
            r"back(?:ed)? ?out (?:\d+ )?changesets?\b.*",
            r"(?:revert(?:s|ed)?|undo|roll ?back) [\"“'].*",
            r"apply \d+ suggestion\(s\) to .*|update patch set \d+|automatic merge from .*",
            rf"{_PAPERWORK} (?:edited|created) online with bitbucket|merged \S+ into {_BRANCH}",
            r"merge (?:branch|remote-tracking|tag|pull request|main|master)\b.*",
            r"(?:fix(?:ed)?|resolved?) (?:merge )?conflicts?|(?:re-?)?trigger (?:ci|build)",
        ]
    )
)
_CHINESE = re.compile(
    "|".join(
        [
            r"(?:(?:修[复正改订]|[更纠改]正|fix).{0,20})?"
            r"(?:错别字|错字|拼写|笔误|标点|typo)(?:错误|问题)?(?:修[复正改])?",
            r"(?:代码)?格式化(?:一下)?(?:代码|文件)?|(?:调整|修[复正改]|优化|统一|整理)(?:代码)?(?:格式|缩进|空格|排版)",
            r"(?:代码)?(?:格式|缩进|排版|风格)(?:调整|修[复正改]|优化)|(?:整理|清理)代码|代码(?:整理|清理)",
            rf"(?:发布|发版|升级|更新|修改|准备)(?:新)?(?:版本号?)?[到至为]?\s*(?:{_VERSION})?\s*(?:正式)?(?:版本号?|版)?",
            rf"(?:版本号?)?\s*{_VERSION}\s*(?:版本)?(?:发布)?|版本号?(?:升级|更新|发布)[到至为]?\s*(?:{_VERSION})?",
            r"(?:升级|更新).{0,20}依赖(?:包|库)?(?:版本)?|依赖(?:升级|更新)",
            rf"(?:升级|更新)\s*[\w.@/ -]{{1,40}}?\s*(?:版本)?[到至为]"
            rf"\s*(?:最新)?(?:版本?)?\s*(?:{_VERSION})?\s*(?:版本)?",
            rf"(?:更新|修改|完善|补充)\s*(?:{_PAPERWORK}|更新日志|变更日志|版权|说明)\s*(?:文档|文件|信息)?",
            r"(?:删除|移除|去[除掉]|清理)(?:无用|多余|未使用|调试)的?(?:代码|注释|文件|导入|引用|日志|空行)",
            r"合并(?:分支|代码).*|(?:解决|修复)(?:合并)?冲突|(?:回滚|撤销|回退)\s*[\"“].*",
        ]
    )
)
# These put the verb last, with or without a particle before it.
_JAPANESE_AND_KOREAN = re.compile(
    "|".join(
        [
            r"(?:.{0,20}の)?(?:typo|タイポ|誤字(?:脱字)?|フォーマット|インデント|lint(?:エラー)?)"
            r"\s*[をの]?(?:修正|調整|適用)(?:した|しました)?|コード(?:の|を)?整形",
            rf"(?:依存(?:関係|パッケージ|ライブラリ)|ライブラリ|パッケージ|バージョン|{_PAPERWORK})"
            r"\s*[をの]?(?:更新|修正|アップデート|アップ|上げる?)(?:した|しました)?",
            rf"(?:{_VERSION}\s*を?)?(?:リリース|릴리[스즈]|배포)|コンフリクト[をの]?解[消決]",
            r"(?:.{0,20} )?(?:오타|오탈자|들여쓰기|린트|코드 ?(?:포맷|스타일))\s*(?:수정|적용)",
            rf"(?:의존성|패키지|라이브러리|버전|리드미|{_PAPERWORK})\s*(?:업데이트|수정|변경|업)",
            r"(?:코드 ?)?포[맷매]팅|코드 ?정리|(?:머지 |병합 )?충돌 ?해결",
        ]
    )
)
_FEATURE = re.compile(r"(?:add|allow|detect|tolerate|handle|support|suggest|ignore|catch)\w* ")


def is_routine(subject: str) -> bool:
    """Whether a subject describes upkeep, such as typos, formatting, version bumps or a revert."""
    parts = parse_subject(subject)
    kind, scope, text = parts.kind, parts.scope.lower(), parts.text.lower()
    if kind in ("release", "deps", "revert") or scope in ("deps", "deps-dev", "release"):
        return kind not in ("feat", "perf") or bool(re.match(rf"{_UPDATE}|bump", text))
    # Front-end projects also say `style` for visual design, which is no upkeep.
    if kind == "style" and re.search(rf"\b(?:{_LINTERS}|{_LAYOUT}|format\w*)\b|格式", text):
        return True
    if kind in ("fix", "ci", "chore") and text in ("ci", "build"):
        return True
    if _FEATURE.match(text) and re.search(rf"\b{_SLIPS}\b", text):
        return False
    languages = (_ENGLISH,) if text.isascii() else (_ENGLISH, _CHINESE, _JAPANESE_AND_KOREAN)
    return any(upkeep.fullmatch(text) for upkeep in languages)
