"""`eos match`, and the action behind it."""

import subprocess
import sys

import pytest
from reportlab.pdfgen.canvas import Canvas

from eos_core import EosError

MONTHS = [f"{year}-{month:02}" for year in range(2018, 2022) for month in (1, 4, 7, 10, 12)]
WANTED = ["Experience with Redis caching", "Experience with Haskell or a similar language"]
POSTING = f"""\
About us
We run Python on Kubernetes, and have done for 10 years.

Requirements
- {WANTED[0]}
- Experience with Haskell or
  a similar language

Benefits
- A budget for Redis courses
We are an equal opportunity employer.
"""


@pytest.fixture(autouse=True)
def archive(write):
    write(
        "tool",
        {"id": "cl_cache", "text": "Cache sessions in Redis", "date": "2020-02"},
        {"text": "Bump the Kafka client", "routine": True},
        "Deployed it on Kubernetes",
        title="Tool",
        technology=["Python"],
        technology_months={"Python": MONTHS},
        period={"start": "2010-01", "end": "2021-12"},
        reflection="I wish I had tried Terraform",
        schema_version=3,
    )
    job = {"type": "work", "period": {"start": "2012-01", "end": "2017-12"}}
    write("job", "Mentored two engineers", technology=["Java"], visibility="private", **job)
    write("school", title="BSc Computer Science", type="education")


@pytest.fixture
def match(ctx):
    def match(posting, view=None):
        return ctx.run("match", {"posting": posting}, view=view or ctx.owner_view())

    return match


@pytest.mark.parametrize(
    ("requirement", "status", "missing"),
    [
        ("Python and Go", "partial", ["Go"]),
        ("Go, Rust or Python", "shown", []),
        ("Container platforms such as Nomad, Kubernetes", "shown", []),
        ("Writing Kubernetes operators", "partial", ["Kubernetes operators"]),
        ("Python for quantum chemistry", "partial", ["quantum chemistry"]),
        ("Kafka", "missing", ["Kafka"]),
        ("Terraform", "missing", ["Terraform"]),
        ("Strong problem solving skills", "missing", []),
        ("A track record of coaching", "shown", []),
        ("熟悉 Redis、MySQL", "partial", ["MySQL"]),
        ("精通 Go、Python 中至少一门", "shown", []),
        ("Bachelor's degree in Computer Science or a related field", "shown", []),
        ("硕士及以上学历", "partial", ["the degree"]),
    ],
)
def test_each_requirement_gets_its_status(match, requirement, status, missing):
    (judged,) = match(f"Requirements:\n- {requirement}")["requirements"]
    assert (judged["status"], judged["missing"]) == (status, missing)
    assert bool(judged["claims"]) == (status != "missing")


@pytest.mark.parametrize(
    ("requirement", "status", "years", "at_most"),
    [
        ("3+ years of Python", "shown", 4, 4),
        ("8+ years of Python", "partial", 4, 4),
        ("五年以上 Python 开发经验", "partial", 4, 4),
        ("A degree and at least five years of Java", "partial", 0, 6),
        ("8 years of software engineering experience", "shown", 10, 10),
        ("8 years of professional experience", "partial", 6, 10),
    ],
)
def test_years_come_from_dated_work(match, requirement, status, years, at_most):
    (judged,) = match(f"Requirements:\n- {requirement}")["requirements"]
    figure = judged["years"]
    assert (judged["status"], figure["years"], figure["at_most"]) == (status, years, at_most)


def pdf(file):
    canvas = Canvas(str(file))
    for number, line in enumerate(POSTING.replace("- ", "• ").splitlines()):
        canvas.drawString(50, 800 - 16 * number, line)
    canvas.save()


HTML = (
    "<nav><li>Python jobs</nav><p><b>Requirements</b><ul><li><p>{}</p><li>{}</ul>"
    "<h2>Perks</h2><ul><li>Redis courses</ul><script>Go</script>"
).format(*WANTED)
PROSE = "We run Python. {}. {}. We offer a good salary.".format(*WANTED)
BARE = "Engineer\n\n{}\n{}\n\nA good salary\nTeam retreats".format(*WANTED)


@pytest.mark.parametrize(
    "save",
    [
        lambda file: file.write_text(POSTING),
        lambda file: file.write_bytes(POSTING.replace("\n", "\r\n").encode("utf-16")),
        lambda file: file.write_text(POSTING.replace("Requirements", "## **What you bring**")),
        lambda file: file.write_text(HTML),
        lambda file: file.write_text(PROSE),
        lambda file: file.write_text(BARE),
        pdf,
    ],
)
def test_every_form_gives_the_requirements_alone(eos, tmp_path, save):
    save(file := tmp_path / "posting")
    judged = eos("match", file, "--json").json()
    assert [each["requirement"] for each in judged] == WANTED
    assert [each["status"] for each in judged] == ["shown", "missing"]


def test_a_piped_posting_marks_private_work_and_ends_with_the_gaps(home):
    command = [sys.executable, "-m", "eos_core", "--home", home, "match"]
    posting = "Requirements:\n- Mentoring\n- Python and Go\n"
    output = subprocess.run(command, input=posting, capture_output=True, text=True, check=True)
    work, _, gaps = output.stdout.partition("Gaps in the archive")
    assert "Mentored two engineers" in work
    assert "private · " in work
    assert gaps.split()[:2] == ["-", "Go"]
    assert "eos log" in gaps


def test_the_action_sees_only_its_view_and_scores_claims(match, ctx):
    matched = match("Requirements:\n- Mentoring\n- Redis", ctx.public_view())
    assert [each["status"] for each in matched["requirements"]] == ["missing", "shown"]
    assert matched["scores"] == {"exp_tool": {"cl_cache": 1}}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "no text"),
        (b"Python " * 8000, "limit of 50,000"),
        (b"%PDF-1.4 cut short", "damaged"),
        (b"PK\x03\x04", "text, Markdown, HTML or PDF"),
        (b"We offer a good salary.", "No requirements"),
    ],
    ids=range(5),
)
def test_a_posting_that_cannot_be_used_is_refused_with_the_cause(ctx, tmp_path, data, cause):
    (file := tmp_path / "posting").write_bytes(data)
    with pytest.raises(EosError, match=cause):
        ctx.run("match", {"file": str(file)})
