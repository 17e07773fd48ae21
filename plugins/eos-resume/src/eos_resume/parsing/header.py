"""Read the lines that open an entry: who, where, as what and when."""

import re

from eos_core import HAN
from eos_core.technologies import canonical, mentioned
from eos_resume.language import vocabulary as words
from eos_resume.language.characters import has_han, urls_in, width
from eos_resume.language.dates import FoundPeriod, When, find_period, is_duration, is_now
from eos_resume.layout.lines import Line
from eos_resume.resume import Entry

PROJECT_KINDS = ("project", "open_source", "competition")

_SEPARATOR = re.compile(
    r"\t|; |\s*[|｜丨•◆]\s*|\s[-–—―·⋅]{1,3}\s|\s*(?:—+|--)\s*|\s@\s|\s·|·\s"
    rf"|(?<=[{HAN}]{{2}})(?:\s+|[-–·，/])(?=[{HAN}]{{2}})"
)
_LABEL = re.compile(
    r"(?i)^(?:company|employer|organi[sz]ation|role|position|title|location|duration|period|dates?|years?"
    r"|project(?: name)?|degree|course|school|university|institute"
    r"|institution|client|公司(?:名称)?|企业|单位|职位|职务|岗位|角色"
    r"|担任角色|(?:项目|起止|工作|在职)?时间|项目名称|项目[一二三四五\d]|(?:毕业)?(?:学校|院校)|专业|学历)"
    r"\s*[:：]\s*"
)
_LINK_WORDS = re.compile(
    r"(?i)(?:github|gitlab|link|demo|live(?: demo)?|(?:source )?code|source|website|repo|url)"
)
_AFTER_NAME = re.compile(r": |[：，]|, (?=[^,]+$)")
_FACULTIES = ("School of", "College of")
_TRIM = " \t,，;；:：|｜丨·•–—-/"


def is_field_label(text: str) -> bool:
    """Whether `text` opens like "Company: …", as the header of a form-like resume does."""
    return _LABEL.match(text) is not None


def is_column_titles(line: Line) -> bool:
    """Whether this is the top row of a table, like "Degree | School | Years"."""
    labels = sum(
        is_field_label(cell.partition("/")[0] + ":") for cell in line.cells if len(cell) < 30
    )
    return labels > 1 and ":" not in line.text.replace("：", ":") and period_of(line) is None


def period_of(line: Line) -> FoundPeriod | None:
    text = "\t".join(line.cells)
    return find_period(text) if len(text) <= 300 else None


def read_header(lines: list[Line], aside: list[str], kind: str) -> Entry:
    """An entry with no body yet. What fits no field is kept as its context."""
    entry = Entry(type=kind, links=[link for line in lines for link in line.links])
    texts = [_marked(line) for line in lines] + aside
    entry.when, texts = _take_period(texts)
    parts: list[str] = []
    places: list[str] = []
    for text in texts:
        for url in urls_in(text):
            entry.links.append(url)
            text = text.replace(url, "\t")
        for part in _parts(text):
            if parts and (words.is_technology_list(part) or _is_stack(part, kind)):
                entry.technologies += words.split_list(part)
            elif parts and _is_row_of_tags(part):
                entry.technologies += mentioned(part)
            elif words.is_place(part) and (parts or len(texts) > 1):
                places.append(part)
            elif not (is_duration(part) or (parts and _LINK_WORDS.fullmatch(part))):
                parts.append(part)
    if not parts:
        parts, places = places, []
    elif len(parts) == 1 and places and kind not in (*PROJECT_KINDS, "education"):
        # "Acme, Germany" reads like a town and its country, until nothing else names the employer.
        town, _, region = places[0].partition(", ")
        is_town = words.is_place(town) or "," in region
        if (
            len(region) > 2
            and not is_town
            and words.ROLE.search(parts[0])
            and not re.search(",| at ", parts[0])
        ):
            parts.append(town)
            places[0] = region
    if kind == "education":
        rest = _as_study(entry, parts, places)
    elif kind in PROJECT_KINDS or (kind == "research" and not _has_role(parts[:3])):
        rest = _as_project(entry, parts)
    else:
        rest = _as_job(entry, parts, places)
    terms = [place for place in places if words.is_terms(place)]
    entry.context = " · ".join(rest + terms)
    entry.place = " · ".join(place for place in places if place not in terms)
    return entry


def _is_stack(part: str, kind: str) -> bool:
    return kind in PROJECT_KINDS and canonical(part) is not None and not _LINK_WORDS.match(part)


def _is_row_of_tags(part: str) -> bool:
    """Technologies with only spaces between them, as templates draw them in little boxes."""
    count = len(part.split())
    return count > 2 and not words.ROLE.search(part) and 2 * len(mentioned(part)) > count


def _has_role(parts: list[str]) -> bool:
    return any(words.ROLE.search(part) for part in parts)


def _marked(line: Line) -> str:
    """The line with a tab wherever its layout or its type sets two pieces apart."""
    text = "\t".join(line.cells)
    rest = text[len(line.lead) :]
    # Chinese has no bold in many fonts, so a change of weight at a change of script means nothing.
    is_one_script = has_han(line.lead) or not has_han(rest[:2])
    is_phrase = rest.startswith((" in ", " at "))
    if line.lead and text.startswith(line.lead) and rest[:1] in " ,:：" and is_one_script:
        return text if is_phrase else f"{line.lead}\t{rest}"
    return text


def _take_period(texts: list[str]) -> tuple[When, list[str]]:
    dated = [(found, at) for at, text in enumerate(texts) if (found := find_period(text[:300]))]
    if not dated:
        cells = [cell for text in texts for cell in text.split("\t")]
        others = [cell for cell in cells if not is_now(cell)]
        return When(ongoing=len(others) < len(cells)), others
    found, at = max(dated, key=lambda pair: (pair[0].stands_apart, pair[0].is_range))
    if not (found.stands_apart or found.is_range):
        return found.when, texts
    before, after = texts[at][: found.begin], texts[at][found.stop :]
    if re.search(r"[(（\[【]\s*$", before):
        before, after = before.rstrip()[:-1], re.sub("[)）\\]】]", "\t", after, count=1)
    return found.when, [*texts[:at], f"{before}\t{after}", *texts[at + 1 :]]


def _parts(text: str) -> list[str]:
    text = re.sub(r"[(（\[]\s*[)）\]]", "\t", text)
    text = re.sub(r"(?<=\S) ?[(（]([^()（）\t]{2,40})[)）](?=\t|$)", _place_apart, text)
    pieces = split_outside_brackets(_SEPARATOR, text)
    if sum(bool(piece.strip(_TRIM)) for piece in pieces) == 1:
        # Beside a stronger separator, a slash only joins two roles.
        pieces = split_outside_brackets(re.compile(r"\t| / (?!\d)"), " ".join(pieces))
    parts = (_LABEL.sub("", piece.lstrip(_TRIM)).strip(_TRIM) for piece in pieces)
    return [re.sub(r"^\(([^()]*)\)$", r"\1", part) for part in parts if re.search(r"\w", part)]


def _place_apart(brackets: re.Match[str]) -> str:
    """A town and its region in brackets are no part of a name, though "Acme (China)" is one."""
    return f"\t{brackets[1]}" if "," in brackets[1] and words.is_place(brackets[1]) else brackets[0]


def split_outside_brackets(separator: re.Pattern[str], text: str) -> list[str]:
    masked = re.sub(r"[(（][^()（）\t]*[)）]", lambda found: "_" * len(found[0]), text)
    cuts = [0, *(at for found in separator.finditer(masked) for at in found.span()), len(text)]
    return [text[begin:stop] for begin, stop in zip(cuts[::2], cuts[1::2], strict=True)]


_COMMA = re.compile(r"(?i)[,，] ?(?! |(?:inc|llc|ltd|llp|co|corp)\b(?!-))")


def _without_place(part: str, places: list[str]) -> list[str]:
    """The comma-separated pieces of `part`, after moving a place at its end to `places`."""
    pieces = [piece for piece in split_outside_brackets(_COMMA, part) if piece]
    for count in (3, 2, 1):
        if len(pieces) > count and words.is_place(place := ", ".join(pieces[-count:])):
            places.append(place)
            return pieces[:-count]
    return pieces or [part]


def _as_job(entry: Entry, parts: list[str], places: list[str]) -> list[str]:
    groups = [_without_place(part, places) for part in parts]
    role, at, _ = parts[0].partition(" at ") if parts else ("", "", "")
    if at and not any(map(words.names_organization, [role, *parts[1:2]])):
        entry.role, _, entry.organization = ", ".join(groups[0]).partition(" at ")
        return [", ".join(group) for group in groups[1:]]
    if len(groups) == 1:
        groups = [[piece] for piece in _role_and_employer(groups[0])]
    parts = [", ".join(group) for group in groups]
    if len(parts) == 1 and has_han(parts[0]):
        parts = parts[0].split(" ", 1) if words.ROLE.search(parts[0]) else parts
    roles = [part for part in parts if words.ROLE.search(part)]
    if roles:
        entry.role = min(roles, key=words.names_organization)
        parts.remove(entry.role)
    if parts:
        named = [part for part in parts[:2] if words.names_organization(part)]
        entry.organization = (named or parts)[0]
        parts.remove(entry.organization)
    if parts and not entry.role and width(parts[0]) <= 60 and not parts[0].endswith("项目"):
        entry.role = parts.pop(0)
    return parts


def _role_and_employer(pieces: list[str]) -> list[str]:
    text = ", ".join(pieces)
    if len(pieces) < 2:
        return [piece for piece in re.split("[:：] ?", text, maxsplit=1) if piece]
    if words.ROLE.search(pieces[0]) and not any(map(words.SCHOOL.search, pieces[1:-1])):
        named = [at for at in range(1, len(pieces)) if words.names_organization(pieces[at])]
        cut = named[0] if named else 1
    else:
        cut = next((at for at in range(1, len(pieces)) if words.ROLE.search(pieces[at])), 1)
    return [", ".join(pieces[:cut]), ", ".join(pieces[cut:])]


def _as_study(entry: Entry, parts: list[str], places: list[str]) -> list[str]:
    pieces: list[str] = []
    for part in parts:
        own: list[str] = []
        for piece in _without_place(part, places):
            opens_field = words.SCHOOL.search(piece) or words.DEGREE.search(piece)
            is_subject = any(words.DEGREE.fullmatch(other) for other in parts)
            if own and len(parts) > 1 and not (opens_field or is_subject or _is_grade(piece)):
                own[-1] += f", {piece}"
            elif words.DEGREE.search(piece):
                own += re.split(" (?:at|from) ", piece, maxsplit=1)
            else:
                own.append(piece)
        pieces += own
    rest = [piece for piece in pieces if _is_grade(piece)]
    pieces = [
        piece
        for piece in pieces
        if piece not in rest and not any(other.startswith(f"{piece} in ") for other in pieces)
    ]
    schools = [piece for piece in pieces if words.SCHOOL.search(piece)]
    others = [piece for piece in pieces if not words.DEGREE.search(piece)]
    if schools or others:
        entry.organization = min(
            schools or others,
            key=lambda one: (bool(words.DEGREE.search(one)), one.startswith(_FACULTIES)),
        )
        pieces.remove(entry.organization)
    pieces.sort(key=lambda piece: (not words.DEGREE.search(piece), not piece.endswith("专业")))
    # A bare "PhD" or "本科" needs the subject beside it.
    taken = 2 if pieces and width(pieces[0]) <= 20 and " in " not in pieces[0] else 1
    entry.role = (" " if has_han("".join(pieces)) else ", ").join(pieces[:taken])
    return pieces[taken:] + rest


def _is_grade(text: str) -> bool:
    return (
        re.match(r"(?i)(?:cum\.? )?c?gpa|grade|绩点|排名|[\d.]+ ?(?:%|/|c?gpa)", text) is not None
    )


def _as_project(entry: Entry, parts: list[str]) -> list[str]:
    if not parts:
        return []
    role, comma, title = parts[0].partition(", ")
    if comma and _is_role(role):
        parts[:1] = role, title
    if len(parts) > 1 and _is_role(parts[0]) and not _is_role(parts[1]):
        parts[:2] = parts[1], parts[0]
    name, *rest = parts
    stack = re.fullmatch(r"(.+?) ?[(（\[](.+)[)）\]]", name)
    if stack and (words.is_technology_list(stack[2]) or canonical(stack[2])):
        name = stack[1]
        entry.technologies += words.split_list(stack[2])
    first = split_outside_brackets(_AFTER_NAME, name)[0]
    name, summary = first, [name[len(first) + 1 :].strip()] if first != name else []
    if summary and not (_is_role(summary[0]) or ", " + summary[0] not in parts[0]):
        name, summary = f"{name}, {summary[0]}", []
    entry.name = name
    for part in summary + rest:
        if not entry.role and _is_role(part):
            entry.role = part
        elif (
            not entry.organization
            and words.names_organization(part[-4:] if has_han(part) else part)
            and width(part) <= 60
        ):
            entry.organization = part
        else:
            entry.description = f"{entry.description}\n{part}".strip()
    return []


def _is_role(text: str) -> bool:
    """Stricter than for a job, because projects have names like "Password Manager"."""
    text = re.sub(r" ?[(（].*", "", text)
    last = re.split(r"[ /-]", text)[-1]
    is_tool = re.fullmatch(r"(?i)server|agent|editor|driver|planner|assistant|controller", last)
    is_named = re.search(r"(?i)(?<!project )(?<!product )manager$", text)
    return width(text) <= 32 and bool(words.ROLE.search(last)) and not (is_tool or is_named)
