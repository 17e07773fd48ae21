"""The connector and the exporter, through the command line."""

import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from pydantic import BaseModel

from eos_core import TYPES, Action, Context, build_experience, hookimpl
from tests.eos_resume.pages import Pdf

ROOT = Path(__file__).parents[2]
RESUME = """Sam Sample
Data Engineer

EXPERIENCE
Senior Engineer, Example Ltd (Mar 2021 - Present)
https://example.com/team
- Built the ledger in Python: https://example.com/ledger
- Mentored two interns
- Ran the standup

Engineer, Example Ltd (Jan 2019 - Mar 2021)
- Wrote the reports

SKILLS
Go, SQL
"""


@pytest.fixture
def resume(tmp_path):
    path = tmp_path / "resume.txt"
    path.write_text(RESUME, "utf-8")
    return path


def records(home):
    return {record.title: record for record in Context(home).owner_view()}


def texts(record):
    return [claim.text for claim in record.claims]


def test_a_link_is_evidence_and_the_resume_is_not(eos, home, resume):
    result = eos("import", resume, "-y")
    record = records(home)["Senior Engineer at Example Ltd"]
    assert [claim.proof for claim in record.claims] == ["linked", "self-reported", "self-reported"]
    assert [item.url for item in record.general_evidence] == ["https://example.com/team"]
    assert {claim.created_by for claim in record.claims} == {"import:resume"}
    assert (record.status, record.technology) == ("draft", ("Python",))
    assert "not experiences: SKILLS" in result.err


def test_the_name_is_offered_only_for_an_empty_profile(eos, resume):
    assert "“Sam Sample”" in eos("import", f"resume:{resume}", "--dry-run").err
    eos("config", "set", "profile.name", "S. Sample")
    told = eos("import", resume, "--dry-run").err
    assert "Sam Sample" not in told
    assert "“Data Engineer”" in told


def test_a_newer_version_in_another_format_updates_and_keeps_edits(eos, home, resume, tmp_path):
    eos("import", resume, "-y")
    before = records(home)["Senior Engineer at Example Ltd"]
    eos("claim", "edit", before.id, before.claims[1].id, "Mentored three interns")
    rows = ["# Experience", "* Example, Ltd.\tMar 2021 – May 2024", "Senior Engineer"]
    rows += ["- Mentored two interns", "- Ran the daily standup"]
    rows += ["* Example Ltd\tFeb 2019 – Mar 2021", "Engineer", "- Wrote the reports"]
    (tmp_path / "new.pdf").write_bytes(Pdf().column(40, 80, rows).bytes())
    eos("import", tmp_path / "new.pdf", "-y")
    after, earlier = records(home).values()
    assert (after.id, after.period.end, after.period.ongoing) == (before.id, "2024-05", False)
    assert texts(after) == [
        before.claims[0].text,
        "Mentored three interns",
        "Ran the standup",
        "Ran the daily standup",
    ]
    assert earlier.period.start == "2019-02"


def test_two_stints_never_share_a_record(eos, home, resume):
    eos("import", resume, "-y")
    again = "Senior Engineer, Example Ltd (2024 - Present)\n- Came back\n\nSKILLS"
    resume.write_text(RESUME.replace("Present", "2022").replace("SKILLS", again), "utf-8")
    eos("import", resume, "-y")
    periods = [(record.period.start, record.period.end) for record in Context(home).owner_view()]
    assert periods == [("2024", None), ("2021-03", "2022"), ("2019-01", "2021-03")]


def test_linkedin_adds_to_a_job_and_takes_nothing_away(eos, home, resume, tmp_path):
    eos("import", resume, "-y")
    table = "Company Name,Title,Description,Started On\nExample,Senior Engineer,- Hired,Mar 2021\n"
    (tmp_path / "Positions.csv").write_text(table, "utf-8")
    for source in (tmp_path / "Positions.csv", resume):
        eos("import", source, "-y")
        assert [len(record.claims) for record in records(home).values()] == [4, 1]


@pytest.mark.parametrize(
    "text",
    [
        "Company Name,Title,Location,Started On,Finished On\n"
        "Example,Senior Engineer,Leeds,Mar 2021,",
        '{"work": [{"name": "Example", "position": "Senior Engineer", "location": "Leeds",'
        ' "startDate": "2021-03"}]}',
    ],
    ids=["linkedin", "json"],
)
def test_a_blank_end_is_ongoing_and_takes_back_no_known_end(eos, home, resume, tmp_path, text):
    fields = tmp_path / "fields"
    fields.write_text(text, "utf-8")
    eos("import", fields, "-y")
    (record,) = records(home).values()
    assert (record.period.end, record.period.ongoing) == (None, True)
    assert (record.context, record.description) == ("", "Location: Leeds")
    resume.write_text(RESUME.replace("Present", "May 2024"), "utf-8")
    for source in (resume, fields):
        eos("import", source, "-y")
        period = Context(home).owner_view().get(record.id).period
        assert (period.end, period.ongoing) == ("2024-05", False)


def test_a_file_with_no_experience_fails_and_says_what_it_held(eos, resume):
    resume.write_text("Buy some milk on the way home.", "utf-8")
    told = eos("import", resume, "-y", code=1).err
    assert "no experience was found" in told
    assert "Buy some milk" in told


class Text(BaseModel):
    text: str


class Extracted(BaseModel):
    model: str
    experiences: list[dict]
    withheld: list[str]


def extract(input, ctx):
    line = next(line for line in input.text.splitlines() if "Mentored" in line)
    job = {"title": "Ledger", "type": "work", "organization": "Example Ltd"}
    job |= {"role": "Senior Engineer", "period": {"start": "2021-03"}, "contribution": [line[2:]]}
    return Extracted(model="tiny", experiences=[job], withheld=["a number had no source"])


class Model:
    @hookimpl
    def eos_actions(self):
        yield Action(
            name="extract", summary="", target=f"{__name__}:extract", options=f"{__name__}:Text"
        )


def test_a_model_reads_the_resume_only_when_asked(eos, home, resume):
    eos("config", "set", "plugins.disabled", "llm")
    assert "extract" in eos("import", resume, "--ai", "-y", code=1).err
    eos.plugins["model"] = Model()
    assert "tiny" not in eos("import", resume, "--dry-run").err
    told = eos("import", resume, "--ai", "-y").err
    assert "sent to tiny" in told
    assert "a number had no source" in told
    (claim,) = records(home)["Ledger"].claims
    assert (claim.text, claim.created_by) == ("Mentored two interns", "ai:tiny")
    eos("import", resume, "-y")
    assert len(records(home)) == 2


@pytest.fixture
def exported(eos, ctx):
    eos("config", "set", "profile.name", "Sam Sample")
    eos("config", "set", "profile.email", "sam@example.com")
    periods = [{}, {"start": "2020"}, {"start": "2020-03", "ongoing": True}, {"end": "2021-02-03"}]
    for number, kind in enumerate(TYPES * 2):
        names = [{}, {"role": "Lead, 后端", "organization": "Example Ltd"}][number % 2]
        fields = {
            "title": f"{kind} {number}",
            "type": kind,
            "status": "active",
            "period": periods[number % 4],
            "context": "A small team",
            "description": "Two lines\n- of Python prose",
            "technology": ["Go"],
            "tags": ["payments"],
            "contribution": [{"text": "Built it", "evidence": ["ev_a"]}],
            "result": ["It shipped"],
            "evidence": [
                {"id": "ev_a", "location": "https://example.com/a"},
                {"location": "https://example.com/b"},
                {"location": "https://example.com/secret", "private": True},
            ],
        }
        ctx.archive.add(build_experience(fields | names))
    ctx.archive.add(build_experience({"title": "A secret draft"}))
    return eos("export", "json-resume", "--all").out


def test_the_export_is_valid_and_public(exported):
    document = json.loads(exported)
    schema = json.loads((ROOT / ".cache/assets/schema/schema.json").read_text("utf-8"))
    jsonschema.validate(document, schema, format_checker=jsonschema.FormatChecker())
    assert document["basics"] == {"name": "Sam Sample", "email": "sam@example.com"}
    sizes = [len(document[section]) for section in ("work", "volunteer", "education", "projects")]
    assert sizes == [4, 2, 2, 14]
    assert "secret" not in exported


def test_importing_the_export_gives_the_same_entries(eos, home, exported, tmp_path):
    def shown(view):
        names = ("type", "organization", "role", "period", "context", "description", "technology")
        return {
            record.title: (
                [getattr(record, name) for name in (*names, "tags")],
                [(claim.field, claim.text, claim.proof) for claim in record.claims],
                sorted(item.url for item in record.evidence),
            )
            for record in view
        }

    (tmp_path / "out.json").write_text(exported, "utf-8")
    count = len(records(home))
    assert "exported from this archive" in eos("import", tmp_path / "out.json", "-y").err
    assert len(Context(home).owner_view().summaries()) == count
    eos.home = tmp_path / "second"
    eos("import", tmp_path / "out.json", "-y")
    assert shown(Context(eos.home).owner_view()) == shown(Context(home).public_view())


@pytest.mark.parametrize(("end", "code", "score"), [("2021-03", 0, "2/2"), ("2020", 1, "1/2")])
def test_the_scorer_passes_right_answers_and_fails_wrong_ones(resume, end, code, score):
    entries = [
        {"key": "Senior", "start": "2021-03", "end": None, "ongoing": True, "bullets": 3},
        {"key": "Example", "start": "2019-01", "end": end, "ongoing": False, "bullets": 1},
    ]
    expected = json.dumps([{"file": resume.name, "entries": entries}])
    (resume.parent / "expected.json").write_text(expected, "utf-8")
    command = [sys.executable, ROOT / "evals/resume/score.py", resume.parent]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, f"right {score}" in done.stdout) == (code, True)


def test_the_public_samples():
    samples = ROOT.parent / "shared" / "resumes"
    if not samples.is_dir():
        pytest.skip("the public samples are not part of the repository")
    limits = ["--min-right", "0.95", "--max-noise", "0.05", "--verbose"]
    command = [sys.executable, ROOT / "evals/resume/score.py", samples, *limits]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
