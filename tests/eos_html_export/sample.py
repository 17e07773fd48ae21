"""A plainly synthetic archive with a little of everything, for tests and for the screenshot."""

import hashlib
import json

from eos_core import Experience, Verdict, Verifier, hookimpl

FORGE = "https://git.example.com/sample"


def piece(repo, text, date, commits=1, *, pull=None, **more):
    """An imported claim and its evidence."""
    subjects = [text, *(f"{step}: {text.lower()}" for step in ("Test", "Document", "Measure"))]
    evidence = [
        {
            "location": f"{FORGE}/{repo}/commit/{hashlib.sha1(f'{text}/{n}'.encode()).hexdigest()}",
            "description": subjects[n] if n < len(subjects) else f"Follow-up {n}",
            "date": date,
        }
        for n in range(commits)
    ]
    if pull:
        evidence.append({"location": f"{FORGE}/{repo}/pull/{pull}", "description": text})
    return {"text": text, "date": date, "created_by": "import:git", "evidence": evidence, **more}


def add(ctx, title, **fields):
    """Add a confirmed record, whose claims may hold their evidence in place."""
    evidence = list(fields.pop("evidence", []))
    for name in ("contribution", "challenge", "solution", "result"):
        claims = [{"text": c} if isinstance(c, str) else dict(c) for c in fields.get(name, [])]
        for claim in claims:
            items = [
                {"id": "ev_" + hashlib.sha1(json.dumps(item).encode()).hexdigest()[:12], **item}
                for item in claim.get("evidence", [])
            ]
            evidence += items
            claim["evidence"] = [item["id"] for item in items]
        fields[name] = claims
    record = Experience(title=title, evidence=evidence, **{"status": "active", **fields})
    ctx.archive.add(record)
    return record


def themed(ctx, **fields):
    """A repository as an import leaves it, with a result that the user added."""

    def work(theme, text, date, weight, commits=1, **more):
        more |= {"theme": theme, "names_theme": True, "weight": weight}
        return piece("toolkit", text, date, commits, **more)

    why = "Forks were the only way to extend it."
    start = {"id": "cl_start0", "detail": why, "release": {"name": "0.2", "date": "2023-03-01"}}
    return add(
        ctx,
        "Toolkit",
        type="open_source",
        period={"start": "2023-02", "end": "2024-08"},
        technology=["Python", "Redis"],
        technology_months={"Python": ["2023-02", "2024-03"], "Redis": ["2024-08"]},
        facts=[
            {"kind": "began", "date": "2023-02-01"},
            {"kind": "commits", "date": "2023-02", "count": 19, "total": 21},
            {"kind": "release", "date": "2023-03-01", "name": "0.2"},
            {"kind": "merged", "date": "2024-03", "count": 3},
        ],
        contribution=[
            work("Caching", "Cache pages in Redis", "2024-08-02", 0.7, 3),
            *(work("Plugins", f"Hook {n}", "2024-03-05", n / 10) for n in range(1, 7)),
            work("Plugins", "Start the `hook` system", "2023-02-10", 0.9, 6, **start),
            piece("toolkit", "Routine maintenance in 2024", "2024-06-01", 4, routine=True),
        ],
        result=[{"text": "Forty plugins followed", "about": "cl_start0"}],
        **fields,
    )


def add_shared(ctx, **fields):
    public = "Built single sign-on for a large bank"
    return add(
        ctx,
        "globex-pay",
        visibility="private",
        shared_as="A payments platform",
        period={"start": "2022-03", "end": "2024-06"},
        technology=["Go"],
        contribution=[piece("pay", "SAML for Globex", "2023-05-04", 13, shared_as=public)],
        **fields,
    )


def judge(citations, ctx):
    for citation in citations:
        location = citation.evidence.location
        if "gone" in location:
            yield Verdict(citation, "broken", "Not found.", None)
        elif location.startswith(FORGE):
            yield Verdict(citation, "ok", "Found.", "theirs" not in location)


class SampleVerifier:
    """Knows the sample forge, and asks no server."""

    @hookimpl
    def eos_verifiers(self):
        yield Verifier(
            name="sample",
            summary="The sample forge.",
            target=f"{__name__}:judge",
            claims=lambda evidence: True,
            priority=1000,
        )


def fill(eos, ctx):
    eos("config", "set", "profile.name", "Sample Person")
    eos("config", "set", "profile.headline", "Backend engineer. All of this data is synthetic.")
    eos("config", "set", "profile.email", "sample@example.com")
    eos("config", "set", "profile.url", "https://example.com/sample")
    ledger = [
        piece("ledger", "Batch the settlement writes", "2024-09-14", 3, pull=41),
        piece("ledger", "Make refunds idempotent", "2025-03-02", 9, pull=88),
        piece("ledger", "Partition the journal by month", "2023-11-20", 6),
        piece("ledger", "Replay events from a snapshot", "2025-06-11", 4),
        *(piece("ledger", f"Add report {n}", f"2024-0{n}-10") for n in range(1, 6)),
        piece("ledger", "Retire the zeppelin queue", "2023-05-09", 2),
        piece("ledger", "Maintenance in 2024", "2024", 14, routine=True),
    ]
    notes = {"location": "https://docs.example.com/latency.pdf", "description": "Load test"}
    add(
        ctx,
        "Ledger service",
        type="work",
        role="Backend engineer",
        organization="Example Ltd",
        period={"start": "2023-04", "ongoing": True},
        description="The double-entry ledger behind a sample shop.",
        technology=["Go", "PostgreSQL", "Kubernetes"],
        contribution=ledger,
        result=[
            {"text": "Settlement takes 4 minutes, not 9", "date": "2024-10", "evidence": [notes]},
            "Two other teams adopted the journal format",
        ],
        evidence=[{"location": f"{FORGE}/ledger", "kind": "repo"}],
    )
    secret = {"location": "git:" + "5" * 40, "private": True}
    add(
        ctx,
        "Tide table parser",
        type="open_source",
        role="Maintainer",
        period={"start": "2020-02", "end": "2024-06"},
        technology=["Python", "Rust", "postgres"],
        tags=["parsing"],
        contribution=[
            piece("tides", "Stream large files in constant memory", "2022-08-03", 5),
            piece("tides", "Read harmonic constants", "2020-02-17", 2),
            piece("tides", "Port the tokenizer to Rust", "2024-06-01", 7),
            {"text": "Wrote the guide", "evidence": [{"location": "https://example.com/gone"}]},
            {"text": "Fixed a disclosed flaw", "date": "2021-04", "evidence": [secret]},
        ],
    )
    add(
        ctx,
        "Search relevance",
        type="internship",
        organization="Sample Labs",
        period={"start": "2021-06", "end": "2022-12"},
        technology=["Python", "Elasticsearch", "Kubernetes"],
        contribution=["Built a set of judged queries"],
    )
    add(
        ctx,
        "图书馆座位预约系统",
        type="graduation_project",
        role="后端",
        period={"start": "2019-09", "end": "2020-05"},
        context="毕业设计，两人合作。",
        technology=["Java", "Redis"],
        contribution=["实现分布式锁，避免重复预约"],
        challenge=["开放时刻并发集中"],
        solution=["用队列削峰"],
        reflection="应该更早做压力测试。",
    )
    add(ctx, "Chess bot", type="personal", technology=["C++"], contribution=["Wrote the search"])
    eos.plugins["sample"] = SampleVerifier()
    eos("verify", "--offline", code=1)
