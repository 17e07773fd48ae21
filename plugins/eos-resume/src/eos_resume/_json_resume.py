"""Read JSON Resume, including the extra field that our own export adds."""

from dataclasses import replace
from typing import Any

from eos_core import EosError, parse_json
from eos_resume._entries import refine_type
from eos_resume._fields import add_prose, field_key, set_period
from eos_resume._lines import clean, urls_in
from eos_resume._resume import EXTRAS, Bullet, Entry, Resume
from eos_resume._vocabulary import split_list

_SECTIONS = {
    "work": "work",
    "volunteer": "volunteer",
    "education": "education",
    "projects": "project",
}
_PROJECT_TYPES = {
    "opensource": "open_source",
    "competition": "competition",
    "hackathon": "competition",
    "research": "research",
    "volunteering": "volunteer",
}


class _Fields:
    """A JSON object whose keys may be in any case, and whose values may have any type."""

    def __init__(self, value: Any) -> None:
        items = value.items() if isinstance(value, dict) else ()
        self.values = {field_key(key): item for key, item in items}

    def get(self, name: str) -> Any:
        return self.values.get(field_key(name))

    def text(self, *names: str) -> str:
        """The first of these fields that says something."""
        texts = ("\n".join(self.texts(name)) for name in names)
        return next(filter(None, texts), "")

    def line(self, *names: str) -> str:
        return clean(self.text(*names))

    def texts(self, name: str) -> list[str]:
        texts = (_text(item) for item in _listed(self.get(name)))
        return [text for text in texts if clean(text)]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return _Fields(value).text("text", "description", "name")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None or isinstance(value, list) else str(value).strip()


def read_json_resume(text: str) -> Resume:
    document = _Fields(parse_json(text))
    if not {"basics", *_SECTIONS} & document.values.keys():
        raise EosError(
            "it is JSON, but not a JSON Resume: it has no basics, work, education or projects",
            hint="The format is described at jsonresume.org/schema.",
        )
    basics = _Fields(document.get("basics"))
    resume = Resume(name=basics.line("name"), headline=basics.line("label"))
    for section, items in document.values.items():
        if section not in _SECTIONS:
            is_content = items and section not in ("basics", "meta", "schema")
            resume.skipped += [section] if is_content else []
            continue
        for number, item in enumerate(_listed(items), 1):
            entry = _entry(_Fields(item), _SECTIONS[section], resume)
            if entry:
                resume.entries.append(entry)
            elif item:
                resume.unread.append(
                    f"Item {number} of “{section}” has no name, so it is left out."
                )
    return resume


def _entry(item: _Fields, kind: str, resume: Resume) -> Entry | None:
    entry = _named(item, kind)
    if not entry.title:
        return None
    extras = _Fields(item.get(EXTRAS))
    set_period(entry, item.line("startDate"), item.line("endDate"), resume)
    entry.links = item.texts("url") or item.texts("website")
    entry.technologies = [name for text in item.texts("keywords") for name in split_list(text)]
    claims = {claim.line("text"): claim for claim in map(_Fields, _listed(extras.get("claims")))}
    highlights = []
    for text in item.texts("highlights"):
        claim = claims.get(clean(text))
        highlights.append(
            Bullet(text, claim.texts("evidence"), claim.line("field"))
            if claim
            else Bullet(clean(text), urls_in(text))
        )
    summary = item.text("summary", "description") if kind == "project" else item.text("summary")
    if extras.values:
        _restore(entry, extras, item, summary)
    else:
        add_prose(entry, summary)
        _add_details(entry, item, kind)
    entry.bullets += highlights
    return entry


def _named(item: _Fields, kind: str) -> Entry:
    if kind == "education":
        degree = ", ".join(filter(None, (item.line("studyType"), item.line("area"))))
        return Entry(kind, organization=item.line("institution", "name"), role=degree)
    if kind == "project":
        role = ", ".join(map(clean, item.texts("roles")))
        entry = Entry(kind, item.line("name", "title"), item.line("entity"), role)
        entry.type = _PROJECT_TYPES.get(field_key(item.line("type")), kind)
    else:
        employer = item.line("name", "company", "organization")
        entry = Entry(kind, organization=employer, role=item.line("position", "title"))
    entry.type = refine_type(entry)
    return entry


def _add_details(entry: Entry, item: _Fields, kind: str) -> None:
    about = "" if kind == "project" and not item.text("summary") else item.line("description")
    entry.context, entry.place = about, item.line("location")
    if score := item.line("score", "gpa"):
        add_prose(entry, f"Score: {score}")
    if courses := item.texts("courses"):
        add_prose(entry, "Courses: " + "; ".join(map(clean, courses)))


def _restore(entry: Entry, extras: _Fields, item: _Fields, summary: str) -> None:
    entry.type = extras.line("type") or entry.type
    entry.name = extras.line("title") or entry.name
    if extras.get("role") == "":
        entry.role = ""
    if entry.name == replace(entry, name="").title:
        entry.name = ""
    entry.description, entry.context = summary, extras.text("context")
    entry.technologies, entry.tags = item.texts("keywords"), extras.texts("tags")
    entry.links += extras.texts("evidence")
    entry.exported_from = extras.line("id")
    if extras.get("ongoing") is True and not entry.when.end:
        entry.when = replace(entry.when, ongoing=True)
