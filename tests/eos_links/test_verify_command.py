def verdicts(eos, *flags, code):
    rows = eos("verify", "--json", *flags, code=code).json()
    return [row["verdict"] for row in rows]


def test_links_are_checked_only_where_allowed_and_prove_no_authorship(eos, site):
    pages = ["talk", "talk#slides", "status/404", "status/403"]
    for location in [*(f"{site.url}/{page}" for page in pages), "ftp://127.0.0.1/notes"]:
        eos("log", f"Wrote {location}", "--evidence", location)
    assert set(verdicts(eos, code=0)) == {"skipped"}

    eos("config", "set", "verify.allow_private_hosts", "true")
    assert set(verdicts(eos, "--offline", code=0)) == {"skipped"}
    assert site.requests == []

    assert verdicts(eos, code=1) == ["ok", "ok", "broken", "unknown", "skipped"]
    assert [request.path for request in site.requests].count("/talk") == 1
    assert "Verified: 0 of 5 claims" in eos("verify", code=1).out


def test_a_404_on_the_users_own_forge_may_be_a_private_page(eos, site):
    eos("config", "set", "verify.allow_private_hosts", "true")
    eos("config", "set", "github.api_url", site.url)
    eos("config", "set", "github.host", f"127.0.0.1:{site.port}")
    eos("log", "Released it", "--evidence", f"{site.url}/status/404/releases")
    assert verdicts(eos, code=0) == ["unknown"]
