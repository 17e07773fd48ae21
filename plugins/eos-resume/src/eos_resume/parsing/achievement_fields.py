"""Read the title, the issuer and the date of one award, certificate or publication.

The title keeps whatever is not clearly something else: "Finalist, Example Cup" is one title.
"""

import re

from eos_resume.language import vocabulary as words
from eos_resume.language.achievements import types_in_item
from eos_resume.language.characters import urls_in, width
from eos_resume.language.dates import When, find_period, in_order, is_period
from eos_resume.layout.lines import Line
from eos_resume.parsing.header import split_outside_brackets
from eos_resume.parsing.prose import is_prose
from eos_resume.resume import Bullet, Entry

_ISSUER_LABEL = re.compile(
    r"(?i)(?:(?:issued|awarded|published) by|issuer:|颁发(?:机构|单位)：)\s*"
)
CREDENTIAL_DETAIL = re.compile(
    rf"{_ISSUER_LABEL.pattern}|issued\b|expire|valid\b|(?:credential|licen[sc]e) (?:id|no|number)\b"
    "|证书编号|有效期"
)
"""How a line opens that tells of the certificate above it."""

_EXPIRY = re.compile(
    r"(?i)(?:expir\w+|valid (?:until|through|thru|to)|有效期至?)[^\t|·;)）]{0,24}\d"
)
_YEARS = re.compile(r"\b(?:19|20)\d\d(?:(?:, ?|[、，/]| and | & )(?:19|20)\d\d)+(?!\d)")
_PAGES = re.compile(r"pp?\. ?\d+(?: ?[-–]+ ?\d+)?|\W\d+[-–]+\d{3,}")
_DOI = re.compile(r"(?<![/\w])10\.\d{4,9}/[^\s,;]+")
_SEPARATOR = re.compile(r"\t|\s*[|｜丨]\s*|\s[-–—·•]\s|\s*—+\s*|, |，")
_ISSUER = re.compile(r"(?:部|厅|委员会|学会|基金会)$")
_LEVEL = re.compile(r"(?i)\b(?:associate|professional|specialty|expert|level|score|advanced)\b|\d")
_QUOTED = re.compile(r'[“"《](.{8,}?)[,.]?[”"》]')
_BEFORE_DOCUMENT_CODE = re.compile(r"(?:^|[.．] ?)([^.．]{4,}?) ?\[[A-Z]{1,2}(?:/OL)?\]")
_FULL_STOP = re.compile(r"(?<!\b[A-Z])(?<!\bvs)\. |。")
_TRIM = " \t,，、;；:：|｜丨·•–—-/。"


def read_achievement(item: list[Line], kind: str) -> Entry:
    """`item` is the line with the title, then any that tell more. Dates may come first."""
    entry = Entry(kind)
    details: list[str] = []
    for line in item:
        links = list(dict.fromkeys(line.links + urls_in(line.text)))
        if entry.name and line.bullet and not is_period(line.text):
            entry.bullets.append(Bullet(line.text, links))
            continue
        entry.links += links or [
            f"https://doi.org/{d.rstrip('.')}" for d in _DOI.findall(line.text)
        ]
        text = "\t".join(line.cells + line.aside)
        for url in urls_in(text):
            text = text.replace(url, "\t")
        is_sentence = bool(entry.name) and is_prose(line) and not CREDENTIAL_DETAIL.match(text)
        expiry = _EXPIRY.findall(text)
        rest = text if is_sentence else _take_date(entry, _EXPIRY.sub("\t", text))
        rest = _tidy(rest)
        if rest and not entry.name and kind == "publication" and (title := _cited_title(text)):
            entry.name = title
            details.append(line.text)
        elif rest and not entry.name:
            details += _take_title(entry, rest)
        elif rest and _is_issuer_line(entry, rest) and not (is_sentence or details):
            entry.organization = _ISSUER_LABEL.sub("", rest).replace("\t", ", ")
        elif rest:
            details.append(rest.replace("\t", " "))
        details += expiry
    entry.description = "\n".join(details)
    return entry


def _take_date(entry: Entry, text: str) -> str:
    """Date the entry, if it has no date yet, and return the text without that date."""
    if entry.when != When():
        return text
    if entry.type != "publication" and (repeated := _YEARS.search(text)):
        years = re.findall(r"\d{4}", repeated[0])
        entry.when = When(min(years), max(years))
        return text
    searched = text
    for numbers in (_DOI, _PAGES) if entry.type == "publication" else ():
        searched = numbers.sub(lambda found: found[0][0] + "_" * (len(found[0]) - 1), searched)
    found = find_period(searched[:1000])
    if found is None or not in_order(found.when.start, found.when.end):
        return text
    before, after = text[: found.begin], text[found.stop :]
    is_labelled = re.search(r"(?i)\b(?:issued|awarded|earned|published)(?: on| in)?:? $", before)
    is_apart = found.stands_apart or is_labelled or (not before and after[:1] == " ")
    # In the name of a certificate a year is a version, as in "Office 2016" or "ISO 9001:2015".
    is_version = re.search(r"\d:$", before) or (before and not is_apart)
    if entry.type == "certificate" and is_version:
        return text
    entry.when = found.when
    before = before[: is_labelled.start()] if is_labelled else before
    return f"{before}\t{after}" if is_apart else text


def _tidy(text: str) -> str:
    """Without the brackets and separators that stood around a date or a link."""
    text = re.sub(r"[(（\[【][\s,，;·|]*[)）\]】]\.?", "\t", text)
    text = re.sub(r"[\s,，]*\t[\s,，]*(?=[)）])|(?<=[(（])\s*\t[\s,，]*", "", text)
    return "\t".join(cell for piece in text.split("\t") if (cell := piece.strip(_TRIM + ".")))


def _take_title(entry: Entry, text: str) -> list[str]:
    """Name the entry and its issuer, and return the sentence that follows them, if one does."""
    summary = []
    cut = re.search(r": |：| [–—-] |\t", text)
    has_name = cut and entry.type != "publication" and width(text[: cut.start()]) > 12
    if cut and has_name and is_prose(Line([text[cut.end() :]])):
        text, summary = text[: cut.start()], [text[cut.end() :].replace("\t", " ")]
    first, *cells = text.split("\t")
    if cells and words.is_place(cells[-1]):
        entry.place = cells.pop()
    text = "\t".join([first, *cells])
    *pieces, last = split_outside_brackets(_SEPARATOR, text)
    head = text[: len(text) - len(last)]
    is_named = words.names_organization(last) or _ISSUER.search(last) or _ISSUER_LABEL.match(last)
    # What follows the name of a certificate is its issuer, unless it is its level or a score.
    follows_name = entry.type == "certificate" and len(pieces) > 0 and not _LEVEL.search(last)
    is_set_apart = follows_name and head.rstrip(" ")[-1] in "\t|｜丨,，·—"
    if pieces and (is_named or is_set_apart) and not types_in_item(last) and width(last) <= 70:
        text, entry.organization = head, _ISSUER_LABEL.sub("", last)
    entry.name = text.strip(_TRIM).replace("\t", ", ")
    return summary


def _is_issuer_line(entry: Entry, text: str) -> bool:
    if entry.organization or width(text) > 70:
        return False
    if _ISSUER_LABEL.match(text) or words.names_organization(text):
        return True
    # Under the title of a publication stand its authors.
    return entry.type != "publication" and not re.search(r"\d|[:：]", text)


def _cited_title(text: str) -> str | None:
    """The title within a citation, in the usual styles. None for a title that stands alone."""
    text = re.sub(r"^\[\d+\]\s*", "", text)
    if found := _QUOTED.search(text) or _BEFORE_DOCUMENT_CODE.search(text):
        return found[1].strip()
    authors, *pieces = _FULL_STOP.split(text.partition("\t")[0])
    is_list_of_names = re.search(r"[,，]| and |\b[A-Z]\.|et al", authors) and (
        len(re.findall(r"\b[a-z]{4,}", authors)) < 2
    )
    titles = [piece.strip(" .") for piece in pieces if width(piece) > 12 and not is_period(piece)]
    return titles[0] if is_list_of_names and titles else None
