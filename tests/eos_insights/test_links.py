"""A resume meets its evidence."""

import pytest

from tests.eos_git.repository import ME, Repository

SUBJECTS = (
    "Add trio concurrency backend",
    "Add start_tls to Trio backend",
    "Implement streaming multipart uploads",
    "Fix proxy authentication",
    "Remove cookie persistence",
    "添加优惠券领取接口",
)


@pytest.fixture
def imported(eos, tmp_path):
    repo = Repository(tmp_path / "courier")
    for number, subject in enumerate(SUBJECTS):
        repo.commit(subject, {f"part{number}/code.py": 60}, days=20)
    eos("import", repo.path, "--author", ME, "--yes")
    eos("confirm", "courier")
    eos("verify", "--offline")
    return repo


def suggested(eos):
    links = eos("suggest-links", "--json").json()["links"]
    return {link["text"]: link["source_text"] for link in links}


def test_only_clear_matches_are_suggested(eos, write, imported):
    right = {
        "Added Trio support": SUBJECTS[0],
        "Built streaming multipart uploads, so large files stay out of memory": SUBJECTS[2],
        "实现优惠券领取功能": SUBJECTS[5],
    }
    wrong = [
        "Built proxy authentication",
        "Added cookie persistence",
        "Made streaming multipart uploads 3x faster",
        "Maintained the backend",
    ]
    write("job", "2023", "2023", title="Maintainer of courier", contribution=[*right, *wrong])
    write("earlier", "2019", "2020", title="Another courier", contribution=["Add Trio support"])
    write("unrelated", "2023", "2023", contribution=["Adding Trio support"])
    assert suggested(eos) == right


def test_an_accepted_link_is_checked_and_discloses_nothing(eos, ctx, write, imported):
    write("job", "2023", "2023", title="Maintainer of courier", contribution=["Added Trio support"])
    assert ctx.run("suggest-links") == {"links": []}
    found = eos("lint", "--json", code=1).json()["findings"]
    (step,) = [each["step"] for each in found if each["rule"] == "unlinked-evidence"]
    eos(*step["command"])
    (claim,) = ctx.owner_view().get("exp_job").contribution
    assert (claim.proof, claim.checked) == ("linked", 1)
    public = str(ctx.public_view().get("exp_job").to_json())
    assert imported.sha("HEAD~5")[:7] not in public
    assert "concurrency" not in public
    assert suggested(eos) == {}


@pytest.mark.parametrize(("command", "answers"), [("suggest-links", ["n"]), ("checkin", ["", "n"])])
def test_a_refused_link_stays_away(eos, write, imported, command, answers):
    write("job", "2023", "2023", title="Maintainer of courier", contribution=["Added Trio support"])
    assert "not be suggested again" in eos(command, answers=answers).out
    assert suggested(eos) == {}
    assert "No link" in eos("suggest-links", "--accept", "ln_0", code=1).err


def test_commits_that_are_gone_are_one_finding(eos, imported):
    imported.git("reset", "-q", "--hard", "HEAD~4")
    imported.git("commit", "--allow-empty", "-qm", "Start again")
    eos("verify", "--offline", "--refresh", code=None)
    found = eos("lint", "--json", code=1).json()["findings"]
    assert [each["rule"] for each in found] == ["broken-evidence", "no-result"]
    assert "4 imported claims" in found[0]["message"]
