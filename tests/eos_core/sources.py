"""A connector, an exporter and a verifier that a test steers."""

import json

from pydantic import BaseModel

from eos_core import (
    Claim,
    Connector,
    Draft,
    Evidence,
    Experience,
    Exporter,
    Period,
    Verdict,
    Verifier,
    hookimpl,
)


def sha(number):
    return f"{number:040x}"


def commit(number, host="https://forge.example/a/b"):
    return Evidence(
        location=f"{host}/commit/{sha(number)}" if host else f"git:{sha(number)}",
        description=f"c{number}",
    )


def draft(
    claims,
    *,
    keys=("repo:a",),
    title="Ledger",
    period=("2020-01", "2020-06"),
    whole=False,
    host="https://forge.example/a/b",
    visibility="public",
    **fields,
):
    """`claims` maps a claim's text to the numbers of its commits. Its id is its first word."""
    numbers = dict.fromkeys(number for cited in claims.values() for number in cited)
    experience = Experience(
        title=title,
        period=Period(start=period[0], end=period[1]),
        contribution=[
            Claim(id=f"cl_{text.split()[0]}", text=text, evidence=[commit(n).id for n in cited])
            for text, cited in claims.items()
        ],
        evidence=[commit(number, host) for number in numbers],
        **fields,
    )
    if visibility:
        experience.visibility = visibility
    return Draft(keys, experience, quotes_evidence=not whole, whole=whole)


class Options(BaseModel):
    flavour: list[str] = []
    deep: bool = False


def read(source, options, ctx):
    Fake.current.calls.append((source, options))
    Fake.current.request = ctx.request
    offers = Fake.current.offers
    for item in offers[source] if isinstance(offers, dict) else offers:
        if isinstance(item, BaseException):
            raise item
        yield item


def fingerprint(source, ctx):
    return Fake.current.stamps


def known(ctx):
    return Fake.current.known


def dump(view, options, ctx):
    return json.dumps([record.to_json() for record in view], ensure_ascii=False).encode()


def check(citations, ctx):
    for citation in citations:
        Fake.current.calls.append(citation.evidence.location)
        answer = Fake.current.verdicts.get(citation.evidence.location, ("ok", True))
        if isinstance(answer, BaseException):
            raise answer
        yield Verdict(citation, answer[0], "because", *answer[1:])


class Fake:
    current = None

    def __init__(self):
        self.offers, self.calls, self.verdicts = [], [], {}
        self.stamps, self.known, self.request = {}, [], None
        Fake.current = self

    @hookimpl
    def eos_connectors(self):
        for name in ("fake", "other"):
            yield Connector(
                name=name,
                summary="",
                target=f"{__name__}:read",
                options=f"{__name__}:Options",
                schemes=(name,),
                regroups=True,
                needs_network=name == "other",
                fingerprint=f"{__name__}:fingerprint",
                known=f"{__name__}:known" if name == "fake" else None,
            )

    @hookimpl
    def eos_exporters(self):
        yield Exporter(
            name="dump",
            summary="",
            target=f"{__name__}:dump",
            suffix=".json",
            media_type="application/json",
        )

    @hookimpl
    def eos_verifiers(self):
        yield Verifier(
            name="fake",
            summary="",
            target=f"{__name__}:check",
            claims=lambda evidence: "forge.example" in evidence.location,
            priority=1000,
            needs_network=True,
        )
