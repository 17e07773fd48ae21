"""Tell a number that measures something from one that names something.

"40%" and "three interns" ask for evidence. "Python 3.12", "S3", "#41" and "in 2021" don't.
"""

import re
import unicodedata

from eos_core import HAN, MONTH_NAMES
from eos_core.technologies import canonical

# Addresses, code, dates and dotted versions, whose digits never measure anything.
_NAMES = re.compile(
    r"://\S+|`[^`]*`|(?<![\d.])\d+(?:\.\d+){2,}|(?<!\d)\d+\.x\b|(?<![\d/])24[/x×*]7(?!\d)"
    r"|(?<!\d)(?:19|20)\d\d[-/.–]\d{1,4}(?:[-/]\d\d?)?(?![\d%])|(?<!\d)\d\d?[/.]\d\d?[/.]\d{4}"
    r"|(?<!\d)(?:(?:19|20)\d\d ?[年届级]|\d\d? ?月(?: ?\d\d? ?[日号])?)|(?<!\d)\d\d?:\d\d(?!\d)"
    r"|(?<![\d.])(?:0 ?(?:到|to|-|→) ?1|1 ?(?::|on|-on-|对|v) ?1)(?![\d.%])|双 ?1[12]"
    r"|(?<![\d.])[248]K(?= ?(?:video|display|screen|stream|resolution|视频|分辨率|屏))",
    re.ASCII,
)
_NUMBER = re.compile(r"(?<![A-Za-z\d_#.])[$€£¥]?\d+(?:,\d{3})*(?:\.\d+)?")
_UNIT = re.compile(
    r" ?(?:[%‰×]|(?:x|[kmbw]|bn|[nµμm]?s|secs?|mins?|h|hrs?|[kmgtp]i?b(?:ps)?|[qtrf]ps|pp|km|kg"
    r"|percent|times|(?:milli)?seconds?|minutes?|hours?|days?|weeks?|months?|years?|thousand"
    r"|million|billion)(?![A-Za-z\d])\+?|[多余]?(?:[倍万亿千]|毫?秒(?!杀)|分钟|小时|个月))",
    re.IGNORECASE,
)
# These count something, except after a technology: "Python 3.10+", "Vue 3 项目".
_COUNTED = re.compile(
    r"\+| (?:(?:new|more|fewer) [a-z]+|users|customers|people|requests|stars|downloads)\b"
    r"| ?[多余]?[天人名个次条台元家项篇张位份]"
)
_ORDINAL = re.compile(r"(?:st|nd|rd|th)[ -](?:place|prize|of|out of|in|among)\b")
_NAME_GOES_ON = re.compile(r"[A-Za-z_]|[- ]?bit\b|-(?:tier|way|step|factor|phase)\b")
_STATUS = re.compile(r"[345][012]\d ?(?:errors?|page|responses?|status|redirects?|错误|页面)")
_WORD_BEFORE = re.compile(
    rf"([A-Za-z.][\w.+#]*|[{HAN}]{{2}})( ?(?:from|从|由|[(:]) ?|[ /-]?)$", re.ASCII
)
_LABEL = re.compile(
    r"(?i)versions?|release|phase|stage|step|part|chapter|section|level|layer|tier|round|sprint"
    r"|issue|ticket|pr|bug|port|rfc|iso|pep|http|status|error|code|grade|room|no\.|figure|table"
    r"|版本|端口|阶段|" + "|".join(f"{name}|{name[:3]}t?" for name in MONTH_NAMES)
)
# Capitalised, yet what follows them is a measure.
_MEASURE = re.compile(r"(?i)top|gpa|[qtr]ps|[dm]au|[pu]v|auc|nps|roi|arr|usd|eur|rmb|cny|f1|p\d\d")
_UPGRADE = re.compile(
    r"(?i)(?:\b(?:upgrad|updat|bump|downgrad|pin|releas|ship|backport)\w*(?: [\w./@-]+){0,3}"
    r"|(?:升级|发布)[^,。;]{0,8}) ?$"
)
_AMOUNT_CUE = re.compile(r"(?i)(?:\b(?:over|about|than|nearly)|[达约近了]|超过|达到|支撑|支持) ?$")
_JOINED = re.compile(rf" ?(?:to|and|or|through|[-–/,、→~和与或到至]|->|[{HAN}]{{2}}[到至]) ?")
_YEAR_CUE = re.compile(r"(?i)(?:\b(?:in|since|until|during|of|early|late|mid)|[(（]) ?$")
_IN_WORDS = re.compile(
    r"(?i)(?<![a-z-])(?:(?:doubl|tripl|quadrupl|halv)(?:ed|ing)(?![- ](?:down|check))"
    r"|(?:by|in) half|(?:dozen|hundred|thousand|million|billion)s?|twice as|orders? of magnitude"
    r"|(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty|forty"
    r"|fifty|sixty|seventy|eighty|ninety)(?:-?fold|-person|(?![- ](?:factor|phase|way|sigma))))"
    r"(?![a-z-]|\.[a-z])"
    r"|百分之[零一二两三四五六七八九十百]+|翻了?[一两]?[倍番]|减半|一半|[一二两三四五六七八九]成(?![不本功])"
    r"|[数几上一二两三四五六七八九十][十百千万亿]+[余多]?|[十百千][万亿]级?(?![不别要])|[万亿]级"
    r"|(?<![第周期])[二两三四五六七八九十]+[余多]?[倍人名个家篇项台]|一倍"
)


def quantities(text: str) -> list[str]:
    """The measures and counts in English or Chinese text, as they are written."""
    text = _NAMES.sub(" … ", unicodedata.normalize("NFKC", text))
    found = []
    name_ended = -1
    for number in _NUMBER.finditer(text):
        start, end = number.span()
        before, after = text[max(0, start - 60) : start], text[end : end + 30]
        unit = _UNIT.match(after) or (not _follows_technology(before) and _COUNTED.match(after))
        # "Python 2 to 3": what is joined to a version is a version.
        joined = name_ended >= 0 and _JOINED.fullmatch(text, name_ended, start)
        if unit:
            found.append(number[0] + unit[0])
        elif _ORDINAL.match(after):
            found.append(number[0] + after[:2])
        elif number[0][0].isdigit() and (joined or _is_name(before, number[0], after)):
            name_ended = end
        else:
            found.append(number[0])
    return found + _IN_WORDS.findall(re.sub(r"\d ?[十百千万亿]+", " ", text))


def _is_name(before: str, number: str, after: str) -> bool:
    if _NAME_GOES_ON.match(after) or _STATUS.match(number + after):
        return True
    if re.fullmatch(r"(?:19[5-9]|20[0-4])\d", number):  # A year, unless it counts what follows.
        counts = re.match(r" (?:[a-z]+ )?[a-z]+[^su]s\b", after) and not _YEAR_CUE.search(before)
        return not (counts or _AMOUNT_CUE.search(before)) or _follows_name(before)
    if "," in number:
        return False
    return _follows_name(before) or bool("." in number and _UPGRADE.search(before))


def _follows_technology(before: str) -> bool:
    words = re.findall(r"[A-Za-z.][A-Za-z\d.+#]* ?", before)[-2:]
    names = ("".join(words), *words[-1:])
    return any(before.endswith(name) and canonical(name) for name in names)


def _follows_name(before: str) -> bool:
    """Whether the word before a number is a product, or a label such as `phase`."""
    if not (found := _WORD_BEFORE.search(before)):
        return False
    word, gap = found.groups()
    if _MEASURE.fullmatch(word) or (word.endswith(".") and word.lower() != "no."):
        return False
    if canonical(word):
        return True
    if gap not in ("", " ", "/", "-"):
        return False
    if _LABEL.fullmatch(word) or (gap == "-" and word.isascii() and word.lower() != "sub"):
        return True
    opens_sentence = re.search(r"(?:^|[.!?;:\n])[\s*•-]*$", before[: found.start()])
    return word[1:] != word[1:].lower() or (word[0].isupper() and not opens_sentence)
