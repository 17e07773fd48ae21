"""A small imported record with themes and a story, and a way to read all that the public gets."""

import json

from eos_core import Experience, evidence_id
from eos_core._base.ids import digest

REPOSITORY = "https://git.corp.example/pay/acmepay"


def commit(digit):
    return f"{REPOSITORY}/commit/{str(digit) * 40}"


def imported(id, text, digit, **more):
    source = {"created_by": "import:git", "digest": digest(text), "date": f"202{digit}-03-14"}
    return {"id": id, "text": text, "evidence": [evidence_id(commit(digit))], **source, **more}


def project(**changes):
    pieces = [
        imported("cl_sso0", "Sign-on for Globex", 1, theme="Login", names_theme=True, weight=0.9),
        imported("cl_otp0", "One-time codes", 2, theme="Login", names_theme=True, weight=0.5),
        imported("cl_csv0", "Export CSV", 3, theme="Export", weight=0.2, detail="Auditors asked"),
    ]
    evidence = [
        {"id": evidence_id(commit(n)), "location": commit(n), "description": piece["text"]}
        for n, piece in enumerate(pieces, 1)
    ]
    seen = [each["id"] for each in (*pieces, *evidence)] + ["cl_fast"]
    fields = {
        "title": "acmepay",
        "status": "active",
        "technology": ["Go"],
        "facts": [{"kind": "began", "date": "2021-03-14"}],
        "contribution": pieces,
        "result": [
            imported("cl_fast", "Globex signs on 3x faster", 1, about="cl_sso0"),
            {"id": "cl_won0", "text": "Kept the account", "about": "cl_sso0"},
        ],
        "evidence": evidence,
        "imports": [{"connector": "git", "key": "repo:acmepay", "seen": seen}],
    }
    return Experience.model_validate(fields | changes)


def public_text(ctx):
    view = ctx.public_view()
    return json.dumps([[record.to_json() for record in view], view.summaries()])


def public_claims(ctx):
    return [claim.text for record in ctx.public_view() for claim in record.claims]
