"""Visibly replace what must not leave the machine: credentials, local paths, others' addresses.

Every pattern is bounded or has a guard on its first character, so that time grows in step with
the text. Each also lists the cues without which it cannot match: most text has none, and then
costs one search.
"""

import functools
import itertools
import re
from typing import NamedTuple

from eos_core._base.text import HAN, printable

CREDENTIAL, PATH, EMAIL = "[credential]", "[local path]", "[email]"

_CHINESE_STOPS = "，。；：、！？（）“”‘’"


class _Secret(NamedTuple):
    cues: str
    """Lower-case text, parted by spaces."""
    lead: str
    """What stands before the secret, and is kept."""
    value: str


_NAME = (
    r"(?:token|secret|passw(?:or)?d|pwd|passphrase|credentials?|_pass|"
    r"(?:api|access|secret|private|app|account|auth)[ _-]?key|密码|密钥|口令|令牌)"
)
_NAME_CUES = "token secret pass pwd credential key 密码 密钥 口令 令牌"
_PARAMETER = (
    rf"(?:[\w.-]{{0,40}}(?:{_NAME}|signature|session_?id)|key|sig|auth|code|jwt|pass|session)"
)
_NO_PLACEHOLDER = r"(?![$\[{<]|(?:true|false|none|null|nil|undefined)\b)"
_VALUE = rf"[^\s\"'`,;&<>)\]{_CHINESE_STOPS}]"
# In `token: refresh early` the value is prose. One that holds a digit or a symbol is not.
_UNLIKE_A_WORD = (
    rf"{_NO_PLACEHOLDER}(?=[!-~]{{0,60}}(?:[\d=@#$%^*]|![!-~])|[a-z]{{24}})"
    rf"(?!(?:sha|rfc|utf|aes|[hre]s|base|oauth|v)-?\d{{1,4}}(?:\b|[a-z]\b)|\d{{1,4}}-[a-z])"
    rf"(?:(?=[!-~]){_VALUE}){{6,}}"
)
_SUFFIX = (
    r"(?<=[A-Z0-9])(?<!SORT)(?<!PRIMARY)(?<!FOREIGN)(?<!PARTITION)(?<!CACHE)(?<!PUBLIC)"
    r"_(?:KEY|KEY_BASE|KEY_ID|PW|PAT|SK|AUTH|SALT|DSN|CREDS)(?:_(?:\d|PROD|LIVE|TEST|DEV))?"
)
_SUFFIX_CUES = "key _pw _pat _sk _auth _salt _dsn _creds"
_FLAGS = r" (?:[^\n;|&]{0,200}? )??"
_ARGUMENT = (
    rf"{_NO_PLACEHOLDER}(?!-|(?:flag|option|and|or|to|for|with|in|is)\b)"
    rf"(?:'[^'\n$]{{1,200}}'|\"[^\"\n$]{{1,200}}\"|{_VALUE}+)"
)
_SECRETS = (
    _Secret(
        "-----begin",
        "",
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----"
        r"[\s\S]*?(?:-----END [A-Z ]{0,30}-----|\Z)",
    ),
    # A password in a URL is not always escaped. Digits after the colon are a port.
    _Secret("@", "://", r"[\w.%+-]{0,64}:(?!\d{1,5}[/?#])(?:(?!://)[!-~]){1,200}(?=@[\w\[])"),
    _Secret("@", "://", rf"(?!git@)[^\s/?#{_CHINESE_STOPS}]+(?=@[\w\[])"),
    _Secret(
        "@",
        r"(?<![\w/:.-])[\w.-]{1,64}:",
        r"[!-.0-?A-~]{1,100}(?=@(?:tcp\(|localhost|\d+\.\d+\.\d+\.\d|[a-z][\w.-]{0,99}:\d{2,5}\b))",
    ),
    _Secret(
        "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glptt- glrt- gldt- k_live_ k_test_ akia asia "
        "ltai akid aiza ya29. xox npm_ hf_ gsk_ whsec_ shpat_ dop_v1_ pypi-age",
        r"(?:(?<![A-Za-z0-9])|(?<=%[0-9A-F]{2}))",
        r"gh[pousr]_\w{8,}|github_pat_\w{12,}|gl(?:pat|ptt|rt|dt)-[\w-]{8,}|"
        r"[sr]k_(?:live|test)_\w{10,}|(?:AKIA|ASIA)[A-Z0-9]{16}|(?:LTAI|AKID)\w{12,}|"
        r"(?:AIza|ya29\.)[\w-]{30,}|xox[abeprs]-[\w-]{10,}|pypi-AgE[\w-]{20,}|"
        r"(?:npm|hf|gsk|whsec|shpat|dop_v1)_[A-Za-z0-9]{30,}",
    ),
    _Secret(
        "sk- eyj sg.",
        r"(?<![\w-])",
        r"sk-(?=[\w-]{0,80}(?:[A-Z]|\d[a-z\d]{2}|[a-z]{16}))[\w-]{16,}|"
        r"eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|SG\.[\w-]{16,}\.[\w-]{16,}",
    ),
    _Secret(
        "/services/ /webhooks/ /hook/ .org/bot",
        r"hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/|/bot/v2/hook/|"
        r"api\.telegram\.org/bot",
        r"[\w/:-]+",
    ),
    _Secret("=", rf"(?i:[?&#;]{_PARAMETER}=)", rf"[^\s&#\"'<>){_CHINESE_STOPS}]+"),
    _Secret("%3d", rf"(?i:%(?:3F|26){_PARAMETER}%3D)", r"(?:(?!%26)[\w%.~-])+"),
    _Secret(
        _NAME_CUES,
        rf"(?i:{_NAME}[\"']? ?[:：=] ?[\"'])",
        rf"(?i:{_NO_PLACEHOLDER})[^\"'\n]{{3,200}}(?=[\"'])",
    ),
    _Secret(_NAME_CUES, rf"(?i:{_NAME}=[\"']?)", rf"(?i:{_NO_PLACEHOLDER}){_VALUE}{{3,}}"),
    _Secret(
        f"{_NAME_CUES} bearer authorization",
        rf"(?i:{_NAME}[\"']? ?(?:[:：=是为]|(?<= )(?:is|was) ) ?[\"']?|--[a-z-]{{0,20}}{_NAME} |"
        r"\bbearer |authorization: (?:basic|token) )",
        rf"(?i:{_UNLIKE_A_WORD})",
    ),
    # A variable such as STRIPE_KEY. The keys of tables, caches and public pairs are no secrets.
    _Secret(_SUFFIX_CUES, rf"{_SUFFIX} ?= ?[\"']?", rf"(?i:{_NO_PLACEHOLDER}){_VALUE}{{4,}}"),
    _Secret(
        _SUFFIX_CUES,
        rf"(?:(?i:{_SUFFIX})|(?<=[a-z])Key)[\"']? ?[:=] ?[\"']?",
        rf"(?i:{_UNLIKE_A_WORD})",
    ),
    # The flags by which programs take a password, and `-pHunter2024` with no program named.
    _Secret(
        "mysql mariadb 7z rar sshpass mongo login sqlcmd zip redis-cli ldap",
        rf"\b(?:(?:mysql|mariadb|7z|rar|unrar)[a-z-]{{0,8}}{_FLAGS}-p|redis-cli{_FLAGS}-a |"
        rf"(?:sshpass|mongo[a-z]{{0,7}}|login){_FLAGS}-p ?|(?:sqlcmd|zip|unzip){_FLAGS}-P ?|"
        rf"ldap[a-z]{{3,6}}{_FLAGS}-w )",
        _ARGUMENT,
    ),
    _Secret(
        "-p",
        r"(?<![^\s`(])-p",
        rf"(?=\S{{0,60}}\d)(?=[A-Z]|[a-z]{{4,40}}[\d!@#]{{2}}){_VALUE}{{6,}}",
    ),
    _Secret(
        "pass identified",
        r"-(?:store|key)pass |-pass(?:in|out)? pass:|(?i:identified by (?=['\"]))",
        _ARGUMENT,
    ),
    _Secret("curl", r"curl [^\n]{0,200}?(?<= )(?:-u|--user) ?[\w.@-]{1,64}:", r"[^\s$]\S*"),
)

_PATH_CUES = "/home/ /users/ /root/ /volumes/ /mnt/ /media/ /cygdrive/ ~ \\ :/ %2f %5c"
_HOMES = r"(?:home|Users|root|Volumes)"
_ABOVE_HOMES = r"(?:/(?:var|usr|export|data\d?|nfs|private|System/Volumes/Data|[a-z](?=/Users)))?"
_PATH_START = (
    # A path begins a word, or follows a flag (`-I/home`), an emphasis mark or `scheme://`.
    r"(?:(?<![\w.~/\\-])|(?<= -[A-Za-z])|(?<=\\[nt])|(?<=\.\.\.)|(?<=_)(?<!\w_)|(?<=://)/?)"
    rf"(?:{_ABOVE_HOMES}/{_HOMES}/|/(?:mnt|cygdrive)/[a-z]/|/run/media/)|"
    rf"\\/{_HOMES}\\/|(?<![\w\\])\\{{1,2}}Users\\|"
    r"(?i:(?:(?<![a-z])file:/{1,3}|vscode://file/)(?:[a-z]:)?)|"
    r"(?<![\w/~])~(?:[a-z][\w.-]{0,31})?[\\/](?![\d\s])|"
    r"(?:\\\\\?\\)?(?<![A-Za-z0-9%])[A-Za-z]:(?:\\|/(?![/\s]))|(?<![\w\\])\\\\[\w.$-]{1,64}\\|"
    r"(?i:(?:(?<![\w%])|(?<=%2F%2F))%2F(?:home|Users)%2F|(?<![\w%])[a-z]%3A%5C)"
)
_IN_NAME = rf"[^\s\"'`<>|*?,;:()\[\]{_CHINESE_STOPS}]"
_UNSPACED = rf"(?:{_IN_NAME}|(?<=\\) |'(?=[A-Za-z])|[(\[（]{_IN_NAME}{{1,40}}[)\]）])*(?<![.!])"
_WORD = rf" [^\s\\/,;:\"`<>{_CHINESE_STOPS}]{{1,30}}(?<![.!?])"
_PROSE = r"(?! (?:to|from|into|in|on|at|of|for|with|and|or|as|by|via|is|was|the|an?|then|see) )"
# A name with spaces shows itself by the rest of the path, or by the ending of a file's name.
_SPACED = (
    rf"(?:{_WORD}){{1,4}}\\|(?:{_PROSE}{_WORD}){{1,3}}(?:/|\.[a-z][a-z\d]{{1,3}}\b)|"
    r"(?:(?<=[a-z]) [A-Z][a-z]{1,20}\b)(?P<surname>)"
)
# `/home/feed` is a page of a site. It shows itself by a name that pages have and people don't,
# by a parameter, or by the words around it. One that goes on to a file is a path all the same.
_PAGES = (
    "feed index dashboard settings profile login search timeline news list detail details about "
    "notifications messages overview recommend banner page main cart orders explore latest stats"
)
_ROUTE = r"/home(?:/[\w:{}-]{1,40}){1,6}/?(?![\w/\\-]|\.\w)"
_BEFORE_ROUTE = (
    r"(?:\b(?:GET|POST|PUT|PATCH|DELETE|(?i:route|endpoint|page|url))|路由|接口|页面):? ?`?\Z"
)
_AFTER_ROUTE = r"`? ?(?:(?i:route|endpoint|page|screen|view|tab|API)s?\b|路由|接口|页面)"
_QUOTES = {'"': '"', "'": "'", "`": "`", "“": "”"}

_LETTER = "A-Za-z0-9À-ÖØ-öø-ɏЀ-ӿ"
_ADDRESS = (
    rf"(?:(?<![{_LETTER}._+-])(?:[A-Za-z]{{1,20}}')?[{_LETTER}._+-]+|[{HAN}]{{1,4}})(?:@|＠|%40)"
    rf"(?:(?:[{_LETTER}-]{{1,63}}\.){{1,8}}[A-Za-z]{{2,24}}|[{HAN}]{{1,20}}\.(?:com|cn|中国))"
)
# An image's scale, a package's version, a systemd unit, and the account of a git server.
_NOT_AN_ADDRESS = (
    r"(?i)[^@]+@(?:\dx\.(?:png|jpe?g|webp|svg|gif)|v?\d+\.[\dx]+[.-].*|.*\.(?:service|socket))|"
    r"git@(?:github\.com|gitlab\.com|gitee\.com|bitbucket\.org|codeberg\.org)"
)
# Ids and the URLs of commits, which are most of a large record.
_HARMLESS = r"(?:ev_|cl_|git:|https://[a-z0-9.-]+/[\w.-]+/[\w.-]+/commit/)[0-9a-f]{12,64}"


def redact(text: str, own_email: str = "") -> str:
    """Replace credentials, local paths and addresses other than `own_email` with marks."""
    if _pattern(_HARMLESS).fullmatch(text):
        return text
    text = printable(text)
    lowered = text.lower()
    if not _any_cue().search(lowered):
        return text
    for secret in _SECRETS:
        if _cue(secret.cues).search(lowered):
            text = _secret_pattern(secret).sub(lambda found: found[1] + CREDENTIAL, text)
    if _cue(_PATH_CUES).search(lowered):
        text = _without_paths(text)
    if _cue("@ ＠ %40").search(lowered):
        text = _pattern(_ADDRESS).sub(lambda found: _address(found, own_email), text)
    return text


def count_marks(text: str) -> int:
    return sum(map(text.count, (CREDENTIAL, PATH, EMAIL)))


def _without_paths(text: str) -> str:
    parts, position = [], 0
    while start := _pattern(_PATH_START).search(text, position):
        if route := _route(text, start.start()):
            parts.append(text[position : route.end()])
            position = route.end()
        else:
            parts += [text[position : start.start()], PATH]
            position = _end_of_path(text, start)
    return "".join(parts) + text[position:]


def _route(text: str, position: int) -> re.Match[str] | None:
    found = _pattern(_ROUTE).match(text, position)
    if found is None:
        return None
    page = re.split("[/_-]", found[0])[2]
    named = _pattern(_BEFORE_ROUTE).search(text[max(0, position - 12) : position])
    plain = named or _pattern(_AFTER_ROUTE).match(text, found.end())
    return found if plain or page in _PAGES.split() or page.startswith((":", "{")) else None


def _end_of_path(text: str, start: re.Match[str]) -> int:
    """Where a path ends is plain only if it is quoted or has no spaces."""
    end = _skip_unspaced(text, start.end())
    if closing := _QUOTES.get(text[start.start() - 1 : start.start()]):
        rest_of_line = text[end : end + 260].partition("\n")[0]
        if closing in rest_of_line:
            return end + rest_of_line.index(closing)
    while not _pattern(r"\.[A-Za-z0-9]{1,4}\Z").search(text[max(0, end - 5) : end]):
        more = _pattern(_SPACED).match(text, end)
        if not more:
            break
        if more["surname"] is not None:  # Only in the name of a home: `C:\Users\Ann Lee`.
            is_home = _pattern(r"Users[\\/]+[A-Z]\w*\Z").search(text[max(0, end - 40) : end])
            return more.end() if is_home else end
        end = _skip_unspaced(text, more.end())
    return end


def _skip_unspaced(text: str, position: int) -> int:
    found = _pattern(_UNSPACED).match(text, position)
    return found.end() if found else position


def _address(found: re.Match[str], own_email: str) -> str:
    address = found[0].replace("%40", "@")
    after = found.string[found.end() : found.end() + 2]
    remote = address.startswith("git@") and _pattern(r"[:/]\S").match(after)
    own = address.casefold() == own_email.strip().casefold()
    return found[0] if own or remote or _pattern(_NOT_AN_ADDRESS).fullmatch(address) else EMAIL


@functools.cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.ASCII)


@functools.cache
def _secret_pattern(secret: _Secret) -> re.Pattern[str]:
    return _pattern(f"({secret.lead})(?:{secret.value})")


@functools.cache
def _cue(cues: str) -> re.Pattern[str]:
    """Grouped by their first character, so that a search tries few of them at each place."""
    groups = itertools.groupby(sorted(set(cues.split())), key=lambda cue: cue[0])
    endings = {first: "|".join(re.escape(cue[1:]) for cue in group) for first, group in groups}
    return re.compile("|".join(f"{re.escape(first)}(?:{rest})" for first, rest in endings.items()))


@functools.cache
def _any_cue() -> re.Pattern[str]:
    return _cue(" ".join((*(secret.cues for secret in _SECRETS), _PATH_CUES, "＠ %40")))
