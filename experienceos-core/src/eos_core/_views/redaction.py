"""Visibly replace what must not leave the machine: credentials, local paths, others' addresses.

Every pattern has a bounded look-ahead or a guard on its first character, so that time grows in
step with the text.
"""

import functools
import re

from eos_core._base.text import printable

CREDENTIAL, PATH, EMAIL = "[credential]", "[local path]", "[email]"

_SECRET_NAME = (
    r"(?:token|secret|passw(?:or)?d|pwd|passphrase|credentials?|"
    r"(?:api|access|secret|private|app|account)[_-]?key|密码|密钥|口令|令牌)"
)
_TOKENS = (
    r"gh[pousr]_\w{8,}|github_pat_\w{12,}|gl(?:pat|ptt|rt|dt)-[\w-]{8,}|"
    r"sk-(?=[\w-]{0,80}\d|[\w-]{0,80}[A-Z])[\w-]{16,}|[sr]k_(?:live|test)_\w{10,}|"
    r"(?:AKIA|ASIA)[A-Z0-9]{16}|LTAI\w{12,}|AIza[\w-]{30,}|xox[abeprs]-[\w-]{10,}|"
    r"(?:npm|hf|gsk)_[A-Za-z0-9]{30,}|pypi-AgE[\w-]{20,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*"
)
_VALUE = r"[^\s\"'`,;&<>，。；)\]]"
_IN_PATH = r"[^\s\"'`<>|*?,;:()\[\]，。；、）]"
# A name with spaces counts only where the path goes on after it: `C:\Users\Ann Lee\notes`.
_REST_OF_PATH = rf"{_IN_PATH}*(?:(?: [^\s\\/,;.]{{1,30}}){{1,2}}[\\/]{_IN_PATH}+)*(?<!\.)"
_PATH_START = (
    r"file:/|(?<![\w.~/\\:-])(?:/(?:mnt/|cygdrive/)?[a-z](?=/Users/)|/var(?=/home/))?"
    r"/(?:home|Users|root|Volumes)/|(?<=:)/(?:home|Users|root)/|(?<![\w/])~[\w.-]{0,32}[\\/](?![\d\s])|"
    r"(?<![\w/])/mnt/[a-z]/|(?<![\w%])[A-Za-z]:(?:\\|/(?!/))|(?<![\w\\])\\\\[\w.$-]{1,64}\\|"
    r"(?i:(?<![\w%])%2F(?:home|Users)%2F|(?<![\w%])[a-z]%3A%5C)"
)
_NOT_AN_ADDRESS = r"(?i)git@.*|.*@\dx\.(png|jpe?g|webp|svg|gif)"


@functools.cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    kept = rf"\1{CREDENTIAL}"
    rules = [
        (
            r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,30}-----|\Z)",
            CREDENTIAL,
        ),
        (r"(://)(?!git@)[^\s/?#]{1,500}(?=@[\w\[])", kept),
        (rf"(?<![\w-])(?:{_TOKENS})", CREDENTIAL),
        (r"(hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/)[\w/-]+", kept),
        (
            rf"(?i)([?&#;](?:[\w.-]{{0,40}}(?:{_SECRET_NAME}|signature)|"
            r"key|sig|auth|code|jwt|pass|session(?:_?id)?)=)[^\s&#\"'<>)]+",
            kept,
        ),
        (rf"(?i)({_SECRET_NAME}=[\"']?)(?![$\[{{<]){_VALUE}{{3,}}", kept),
        # After a colon it is usually prose (`token: refresh early`) unless it holds a digit.
        (
            rf"(?i)((?:{_SECRET_NAME}[\"']? ?[:：=] ?[\"']?|\bbearer |authorization: basic ))"
            rf"(?![$\[{{<])(?=[!-~]{{0,60}}[\d=])(?:(?=[!-~]){_VALUE}){{7,}}",
            kept,
        ),
        (rf"(?:{_PATH_START}){_REST_OF_PATH}", PATH),
    ]
    return [(re.compile(pattern, re.ASCII), replacement) for pattern, replacement in rules]


@functools.cache
def _suspect() -> re.Pattern[str]:
    """Whatever any rule needs, so that most text costs one search."""
    return re.compile(
        r"[@=\\~%_]|：|: ?[\"']?[!-~]{7}|/(?:home|Users|root|Volumes|mnt)/|-----|:/|sk-|gl\w{2,3}-|"
        r"AKIA|ASIA|LTAI|AIza|xox|pypi-|eyJ|/services/|/webhooks/|[Bb](?:earer|EARER|asic) "
    )


def redact(text: str, own_email: str = "") -> str:
    text = printable(text)
    if not _suspect().search(text) or re.fullmatch(r"https://[\w./-]+/commits?/[0-9a-f]+", text):
        return text
    for pattern, replacement in _patterns():
        text = pattern.sub(replacement, text)
    if "@" not in text and "%40" not in text:
        return text

    def address(match: re.Match[str]) -> str:
        own = match[0].replace("%40", "@").casefold() == own_email.casefold()
        return match[0] if own or re.fullmatch(_NOT_AN_ADDRESS, match[0]) else EMAIL

    local = r"[A-Za-z0-9À-ɏ._+-]"
    return re.sub(
        rf"(?<!{local}){local}{{1,256}}(?:@|%40)(?:[A-Za-z0-9-]{{1,63}}\.){{1,8}}[A-Za-z]{{2,24}}",
        address,
        text,
    )
