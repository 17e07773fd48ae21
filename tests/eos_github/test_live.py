"""Against the real GitHub, read-only, and only for whoever opts in:

EOS_LIVE_GITHUB_TOKEN=… EOS_LIVE_GITHUB_REPO=OWNER/REPO pytest tests/eos_github/test_live.py

Name a repository in which the token's owner has a merged pull request.
"""

import os

import pytest

REPO = os.environ.get("EOS_LIVE_GITHUB_REPO")


@pytest.mark.skipif(
    not (REPO and os.environ.get("EOS_LIVE_GITHUB_TOKEN")),
    reason="set EOS_LIVE_GITHUB_TOKEN and EOS_LIVE_GITHUB_REPO to ask the real GitHub",
)
def test_import_and_verify_a_real_repository(eos):
    eos("config", "set", "github.token_env", "EOS_LIVE_GITHUB_TOKEN")
    eos("import", f"github:{REPO}", "-y")
    rows = eos("verify", "--json", "--strict").json()
    assert any("/pull/" in row["location"] and row["own"] for row in rows)
    again = eos("import", f"github:{REPO}", "-y", "--json").json()
    assert [item["outcome"] for item in again] == ["unchanged"]
