"""The `json-resume` exporter. It holds what the one page does. See jsonresume.org/schema."""

import json
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from eos_core import ClaimView, Context, ExperienceView, View, web_url
from eos_documents import TailoredOptions, one_page
from eos_resume.resume import EXTRAS, Entry

_SCHEMA = "https://raw.githubusercontent.com/jsonresume/resume-schema/v1.0.0/schema.json"
_SECTIONS = {
    "work": "work",
    "internship": "work",
    "volunteer": "volunteer",
    "education": "education",
    "award": "awards",
    "certificate": "certificates",
    "publication": "publications",
}
# The schema's names for the title, the organization and the date of each.
_HONOURS = {
    "awards": ("title", "awarder", "date"),
    "certificates": ("name", "issuer", "date"),
    "publications": ("name", "publisher", "releaseDate"),
}


def export_json_resume(view: View, options: TailoredOptions, ctx: Context) -> bytes:
    profile, page = view.profile, one_page(view, options, ctx)
    basics = {"name": profile.name, "label": profile.headline, "email": profile.email}
    document: dict[str, Any] = {
        "$schema": _SCHEMA,
        "basics": _filled({**basics, "phone": profile.phone, "url": _uri(web_url(profile.url))}),
        **{section: [] for section in ("work", "volunteer", "education", "projects")},
    }
    for part in page.sections:
        for item in part.items:
            record, chosen = item.record, [bullet.claim for bullet in item.bullets]
            is_project = item.within or (part.kind == "project" and record.type != "research")
            section = "projects" if is_project else _section_of(record)
            entry = _item(record, section, record.claims if options.all else chosen)
            if item.within and section == "projects":
                entry.setdefault("entity", item.within.organization or item.within.title)
            document.setdefault(section, []).append(entry)
    if page.skills:
        names = [skill.name for skill in page.skills]
        document["skills"] = [{"name": page.skills_heading, "keywords": names}]
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()


def _section_of(record: ExperienceView) -> str:
    is_post = record.type == "research" and record.organization and not _own_title(record)
    return "work" if is_post else _SECTIONS.get(record.type, "projects")


def _own_title(record: ExperienceView) -> str:
    """The title, unless it only repeats the role and the organization."""
    implied = Entry(record.type, organization=record.organization, role=record.role).title
    return "" if record.title == implied else record.title


def _item(record: ExperienceView, section: str, claims: Sequence[ClaimView]) -> dict[str, Any]:
    links = [uri for item in record.general_evidence if (uri := _uri(item.url))]
    period = record.period
    extras = {
        "id": record.id,
        "type": record.type,
        "title": "" if section in ("projects", *_HONOURS) else _own_title(record),
        "context": record.context,
        "tags": record.tags,
        "evidence": links[1:],
        "claims": [
            _filled(
                {
                    "text": claim.text,
                    "field": claim.field,
                    "proof": claim.proof,
                    "evidence": [item.url for item in claim.evidence if item.url],
                    "hidden": dict(claim.hidden),
                }
            )
            for claim in claims
        ],
    }
    return _filled(
        {
            **_names(record, section),
            "url": links[0] if links else "",
            "startDate": period.start,
            "endDate": period.end,
            "description" if section == "projects" else "summary": record.description,
            "highlights": [claim.text for claim in claims],
            "keywords": record.technology,
            EXTRAS: {**_filled(extras), "role": record.role, "ongoing": period.ongoing},
        }
    )


def _names(record: ExperienceView, section: str) -> dict[str, Any]:
    if section in _HONOURS:
        values = (record.title, record.organization, record.period.end or record.period.start)
        return dict(zip(_HONOURS[section], values, strict=True))
    if section == "projects":
        return {
            "name": record.title,
            "entity": record.organization,
            "roles": [record.role] if record.role else [],
            "type": record.type.replace("_", " "),
        }
    # Themes show only these two names, so a record with no role goes by its title.
    role = record.role or _own_title(record)
    if section == "education":
        degree, _, area = role.partition(", ")
        return {"institution": record.organization, "studyType": degree, "area": area}
    if section == "volunteer":
        return {"organization": record.organization, "position": role}
    about = _own_title(record) if record.role else ""
    return {"name": record.organization, "position": role, "description": about}


def _uri(url: str | None) -> str:
    """The address with only the characters that the schema's `uri` format allows."""
    return quote(re.sub("%(?![0-9A-Fa-f]{2})", "%25", url or ""), safe="%/:?#@!$&'()*+,;=")


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
