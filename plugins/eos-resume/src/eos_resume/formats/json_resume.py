"""Read JSON Resume, including the extra field that our own export adds."""

from dataclasses import replace
from typing import Any

from eos_core import EosError, parse_json
from eos_resume._messages import tr
from eos_resume.formats.fields import add_prose, field_key, set_date, set_period
from eos_resume.language.achievements import ACHIEVEMENT_TYPES
from eos_resume.language.characters import clean, urls_in
from eos_resume.language.vocabulary import split_list
from eos_resume.resume import EXTRAS, Bullet, Entry, Resume, in_language_of, refine_type

_SECTIONS = {
    "work": "work",
    "volunteer": "volunteer",
    "education": "education",
    "projects": "project",
    "awards": "award",
    "certificates": "certificate",
    "publications": "publication",
}
# Older versions of the format, and tools that write it loosely.
_OTHER_NAMES = {"certifications": "certificates"}
_DESCRIBED = ("project", *ACHIEVEMENT_TYPES)
"""Where `description` tells of the entry. In a job it tells of the employer."""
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
            tr("it is JSON, but not a JSON Resume: it has no basics, work, education or projects"),
            hint=tr("The format is described at jsonresume.org/schema."),
        )
    basics = _Fields(document.get("basics"))
    resume = Resume(name=basics.line("name"), headline=basics.line("label"))
    for name, items in document.values.items():
        section = _OTHER_NAMES.get(name, name)
        if section not in _SECTIONS:
            is_content = items and section not in ("basics", "meta", "schema")
            resume.skipped += [section] if is_content else []
            continue
        for number, item in enumerate(_listed(items), 1):
            entry = _entry(
                _Fields(
                    {"name": item}
                    if isinstance(item, str) and _SECTIONS[section] in ACHIEVEMENT_TYPES
                    else item
                ),
                _SECTIONS[section],
                resume,
            )
            if entry:
                resume.entries.append(entry)
            elif item:
                resume.unread.append(
                    tr(
                        "Item {number} of “{section}” has no name, so it is left out.",
                        number=number,
                        section=section,
                    )
                )
    return resume


def _entry(item: _Fields, kind: str, resume: Resume) -> Entry | None:
    entry = _named(item, kind)
    if not entry.title:
        return None
    extras = _Fields(item.get(EXTRAS))
    if kind in ACHIEVEMENT_TYPES and not item.line("startDate", "endDate"):
        set_date(entry, item.line("date", "releaseDate"), resume)
    else:
        # Our own export says whether an entry goes on, so there a blank end is an unknown one.
        end = item.line("endDate") or (None if extras.values or kind in ACHIEVEMENT_TYPES else "")
        set_period(entry, item.line("startDate"), end, resume)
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
    summary = item.text("summary", "description") if kind in _DESCRIBED else item.text("summary")
    if extras.values:
        _restore(entry, extras, item, summary)
    else:
        add_prose(entry, summary)
        _add_details(entry, item, kind)
    entry.bullets += highlights
    return entry


def _named(item: _Fields, kind: str) -> Entry:
    if kind in ACHIEVEMENT_TYPES:
        return Entry(kind, item.line("title", "name"), item.line("awarder", "issuer", "publisher"))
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
    about = "" if kind in _DESCRIBED and not item.text("summary") else item.line("description")
    entry.context, entry.place = about, item.line("location")
    with in_language_of(entry):
        if score := item.line("score", "gpa"):
            add_prose(entry, tr("Score: {score}", score=score))
        if courses := item.texts("courses"):
            add_prose(entry, tr("Courses: {names}", names="; ".join(map(clean, courses))))


def _restore(entry: Entry, extras: _Fields, item: _Fields, summary: str) -> None:
    entry.type = extras.line("type") or entry.type
    entry.name = extras.line("title") or entry.name
    if extras.get("role") is not None:
        entry.role = extras.line("role")
    if entry.name == replace(entry, name="").title:
        entry.name = ""
    entry.description, entry.context = summary, extras.text("context")
    entry.technologies, entry.tags = item.texts("keywords"), extras.texts("tags")
    entry.links += extras.texts("evidence")
    entry.exported_from = extras.line("id")
    if extras.get("ongoing") is True and not entry.when.end:
        entry.when = replace(entry.when, ongoing=True)
