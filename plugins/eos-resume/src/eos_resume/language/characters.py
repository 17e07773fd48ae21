"""Clean up text, and find the bullets, addresses and sentence ends in it."""

import re
import unicodedata

from eos_core import HAN

# Radicals that have no compatibility mapping, paired with the characters that they stand for.
_RADICALS = dict(
    zip(
        "⺁⺇⺌⺎⺏⺐⺒⺓⺔⺖⺘⺙⺛⺝⺞⺠⺡⺢⺣⺤⺦⺨⺩⺫⺬⺭⺯⺰⺱⺲⺹⺺⺼⺾⻁⻂⻃⻄⻅⻆⻈⻉⻊⻋⻌⻏⻐⻑⻒⻓⻔⻖⻗⻘⻙⻚⻛⻜⻝⻟⻠⻡⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲",
        "厂几小兀尣尢巳幺彑忄扌攵旡月歺民氵氺灬爫丬犭王目示礻糹纟罓罒耂肀月艹虎衤覀西见角讠贝足车辶阝钅長镸长门阝雨青韦页风飞食飠饣首马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀",
        strict=True,
    )
)
# Only these blocks are normalised: NFKC on everything would turn "10²" into "102".
_LOOK_ALIKES = re.compile("[\u2e80-\u2fdf\uf900-\ufaff\ufb00-\ufb06]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff"
    "\ud800-\udfff\ue000-\uf8ff]"
)
_MARKS = "•●○◦▪▫■□◆◇♦❖►▶▸▹➢➤➣→⇒✓✔☑★☆✦✧∙⋅·‣⁃・◉⚫⦁»›"
_BULLET = re.compile(
    rf"\s*(?:[{_MARKS}]\ufe0f?\s*|[\uf06c-\uf0ff]\s+|[-–—*+]\s+|[-*](?=[{HAN}])|o\s+(?=[A-Z])"
    rf"|\d{{1,2}}[.)]\s+(?!\d{{4}})|\d{{1,2}}[.)](?=[{HAN}])|\d{{1,2}}[、）．]\s*"
    r"|[(（]\d{1,2}[)）]\s*|[①-⑳]\s*)"
)
_URL = re.compile(
    r"(?<![\w@./-])(?:(?:https?://|www\.)|(?:[a-z0-9-]{1,63}\.){1,4}"
    r"(?:com|org|net|io|dev|app|cn|edu|me|ai|co)/(?=\w))[!#-;=?-\[\]_a-z~]{1,2000}",
    re.ASCII,
)
_WIDE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")


def clean(text: str) -> str:
    """Text as its author typed it, without what fonts and typesetters add."""
    text = _LOOK_ALIKES.sub(
        lambda found: _RADICALS.get(found[0]) or unicodedata.normalize("NFKC", found[0]), text
    )
    # Word on a Mac writes every hyphen into a PDF as three.
    text = _INVISIBLE.sub("", text).replace("--‐", "-").replace("-‐", "-")
    return " ".join(unicodedata.normalize("NFC", text).split())


def bullet_length(text: str) -> int:
    """How many characters at the start are a typed bullet or list number."""
    found = _BULLET.match(text)
    return found.end() if found else 0


def is_bullet_mark(text: str) -> bool:
    return bullet_length(text + " ") > len(text)


def urls_in(text: str) -> list[str]:
    found = []
    for match in _URL.finditer(text):
        url = match[0].rstrip(".,;:!?*'")
        while url.endswith((")", "]")) and (
            url.count(")") + url.count("]") > url.count("(") + url.count("[")
        ):
            url = url[:-1].rstrip(".,;:!?")
        found.append(url)
    return found


def has_han(text: str) -> bool:
    return re.search(f"[{HAN}]", text) is not None


def width(text: str) -> int:
    """Columns in a fixed-width font, which also weighs Chinese fairly against English."""
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def join_wrapped(above: str, below: str) -> str:
    """Undo a line break. Chinese wraps, and any text breaks after a hyphen, with no space."""
    if not above or not below:
        return above + below
    tight = _WIDE.match(above[-1]) or _WIDE.match(below[0]) or re.search(r"\w[-/]$", above[-2:])
    return above + ("" if tight else " ") + below


def ends_open(text: str) -> bool:
    """Whether the text breaks off where no line would end by choice."""
    return (
        re.search(
            r"(?:[,，、&(]|\w-| (?:and|or|of|the|to|for|with|in|by|an?|using|from))$", text[-8:]
        )
        is not None
    )


def ends_sentence(text: str) -> bool:
    return text.endswith((".", "!", "?", "。", "！", "？", "；", ";")) and not re.search(
        r"(?i)(?:\b(?:inc|ltd|co|corp|llc|pvt|jr|sr|univ|dept|hons|[bm]\.?(?:sc|eng|tech)|ph\.?d)"
        r"|\b[a-z]\.[a-z])\.$",
        text[-12:],
    )
