"""Resumes that break the usual conventions are still read, or the preview says what wasn't."""

import pytest

from eos_core import EosError, Source
from eos_resume.drafts.experiences import experience_of
from eos_resume.layout.lines import Line
from eos_resume.layout.side_by_side import read_across
from tests.eos_resume.pages import Pdf
from tests.eos_resume.reading import facts, read

JOBS = [
    ("Engineer at Examplecorp", "2021-03..2022-05", "Built the ledger", "Ran the standup"),
    ("Wrangler at Samplesoft", "2018..2020", "Wrote the reports"),
]
FIELDS = [
    ("Examplecorp", "Engineer", "2021.03 - 2022.05", "- Built the ledger\n- Ran the standup"),
    ("Samplesoft", "Wrangler", "2018 - 2020", "- Wrote the reports"),
]
PLAIN = "{org}\n{role}\n{dates}\n{bullets}"


def jobs(template=PLAIN):
    return "\n\n".join(
        template.format(org=org, role=role, dates=dates, bullets=bullets)
        for org, role, dates, bullets in FIELDS
    )


@pytest.mark.parametrize("mark", ["## {}", "{}\n-----"])
@pytest.mark.parametrize("title", ["01 Experience", "work history", "Track Record", "足迹一览"])
def test_a_heading_in_other_words_is_known_by_its_look(tmp_path, mark, title):
    first, second = mark.format(title), mark.format("Toolbox")
    resume = read(tmp_path, f"Sam Sample\n\n{first}\n\n{jobs()}\n\n{second}\n\nGo, SQL")
    assert facts(resume) == JOBS
    assert not any(entry.context or entry.description for entry in resume.entries)


@pytest.mark.parametrize("above", ["", "COURSES\nSample Course, 2017\n\n"])
def test_jobs_under_no_heading_of_their_own_keep_every_line(tmp_path, above):
    text = jobs("{org}        Austin, TX\n{role}        {dates}\n{bullets}")
    text = text.replace("the ledger", "www.example.com")
    resume = read(tmp_path, f"Sam Sample\nsam@example.com\n\n{above}{text}")
    assert facts(resume) == [(*JOBS[0][:2], "Built www.example.com", "Ran the standup"), JOBS[1]]
    assert "Check their types" in resume.unread[0]


@pytest.mark.parametrize(
    "template",
    [
        "{org}\n{role}\n{bullets}\n{dates}",
        "{org}\n{role}\n{bullets}\n{dates} · Austin, TX",
        "{role}，{org}，{dates}，北京\n{bullets}",
        "{role}, {org}\nA small team that builds tools for other teams, {dates}\n{bullets}",
    ],
)
def test_dates_in_an_unusual_place_go_to_their_own_entry(tmp_path, template):
    text = "EXPERIENCE\n" + jobs(template).replace("Wrangler", "Analyst")
    assert [entry[1:] for entry in facts(read(tmp_path, text))] == [job[1:] for job in JOBS]


def test_dates_left_over_in_an_entry_are_reported(tmp_path):
    text = "EXPERIENCE\nEngineer | Examplecorp | 2021 - 2022 | May 2015\n- Built the ledger"
    assert "may be its own or another entry's: “May 2015”" in read(tmp_path, text).unread[0]


def test_a_job_that_strays_under_education_is_work(tmp_path):
    text = f"EDUCATION\nBSc, Example University, 2014 - 2018\n\n{jobs()}"
    assert [entry.type for entry in read(tmp_path, text).entries][:2] == ["education", "work"]


def test_a_heading_repeated_in_the_other_language_cuts_no_entry(tmp_path):
    text = "## 工作经历\n\nExamplecorp\n\n## Experience\n\nEngineer, 2021 - 2022\n- Built it"
    assert facts(read(tmp_path, text)) == [("Engineer at Examplecorp", "2021..2022", "Built it")]


def test_a_place_is_no_situation_even_when_the_town_is_unknown(tmp_path):
    text = jobs("{org} | {role} | {dates} | PLACE\n{bullets}")
    text = text.replace("PLACE", "Austin, TX", 1).replace("PLACE", "Exampleton")
    entries = read(tmp_path, f"EXPERIENCE\n{text}").entries
    drafts = [experience_of(entry, Source()) for entry in entries]
    assert [(draft.context, draft.description) for draft in drafts] == [
        ("", "Location: Austin, TX"),
        ("", "Location: Exampleton"),
    ]


def test_a_table_row_may_put_the_description_before_the_header():
    told = "Kept the books of three branches, and closed them every month."
    lines = read_across([[Line([told])], [Line(["Example Bank"]), Line(["Clerk"])]])
    assert [line.cells for line in lines] == [["Example Bank", "Clerk"], [told]]


def test_columns_with_no_known_heading_are_told_by_the_order_of_drawing(tmp_path):
    pdf = Pdf()
    pdf.bold(40, 50, "Sam Sample", 20)
    pdf.column(40, 90, ["# Toolbox", "Go", "SQL", "Docker", "Linux", "Bash"])
    rows = ["# Track Record"]
    for org, role, dates, bullets in FIELDS:
        rows += [f"* {org}\t{dates}", role, *bullets.split("\n")]
    resume = read(tmp_path, pdf.column(200, 90, rows).bytes(), "resume.pdf")
    assert facts(resume) == JOBS
    assert "“SQL”" in resume.unread[0]


def test_a_pdf_with_scrambled_text_says_so(tmp_path):
    rows = ["".join(map(chr, range(33, 70)))] * 4
    with pytest.raises(EosError, match="scrambled"):
        read(tmp_path, Pdf().column(40, 90, rows).bytes(), "resume.pdf")
    # A resume may list the alphabet too, as a specimen of its font.
    rows += ["# Experience", "* Engineer, Examplecorp\t2021 - 2022"]
    assert read(tmp_path, Pdf().column(40, 90, rows).bytes(), "resume.pdf").entries


@pytest.mark.parametrize(
    "template",
    [
        "{org}        www.example.com/team\n{role}        {dates}\n{bullets}",
        "{role}        {dates}\n{org} (Utrecht, The Netherlands)\n{bullets}",
        "### {role} <time>{dates}</time>\n\n<employer>{org}</employer>\n\n{bullets}",
    ],
)
def test_what_surrounds_an_employer_is_no_part_of_its_name(tmp_path, template):
    heading = "## Experience" if "#" in template else "EXPERIENCE"
    assert facts(read(tmp_path, f"{heading}\n\n{jobs(template)}")) == JOBS


def test_one_date_is_enough_beside_an_entry_with_a_range(tmp_path):
    text = "Analyst, Samplesoft (2018 - 2020)\n\nIntern, Examplecorp (Summer 2017)"
    assert [entry[1] for entry in facts(read(tmp_path, text))] == ["2018..2020", "2017..2017"]


def test_an_undated_first_entry_does_not_take_the_dates_of_the_second(tmp_path):
    rows = ["# Education", "* Example School", "Evening classes", "* Sample College\t2014 - 2018"]
    resume = read(
        tmp_path, Pdf().column(40, 90, [*rows, "BSc", "- Wrote a thesis"]).bytes(), "resume.pdf"
    )
    assert [entry[1] for entry in facts(resume)] == ["..", "2014..2018"]


def test_chinese_commas_in_a_header_make_no_sentence(tmp_path):
    text = (
        "工作经历\n示例公司    2020.01 - 2020.12\n支付与结算平台，后端服务开发实习\n- 编写接口\n\n"
        "项目经历\nKiln，记账工具（状态：维护中）    2021.01 - 2021.06\n- 编写文档"
    )
    job, project = read(tmp_path, text).entries
    assert (job.role, project.name) == ("后端服务开发实习", "Kiln")


@pytest.mark.parametrize("dates", [("May 2019 - June", "2021"), ("2019年5月 - 2021年", "6月")])
def test_a_range_may_wrap_within_its_last_date(tmp_path, dates):
    text = f"EXPERIENCE\n{dates[0]}        Engineer, Examplecorp\n{dates[1]}\n- Built it"
    assert facts(read(tmp_path, text))[0][:2] == ("Engineer at Examplecorp", "2019-05..2021-06")


def test_a_project_that_calls_itself_open_source_is(tmp_path):
    resume = read(tmp_path, "PROJECTS\nKiln (open source)    2021\n- Wrote the parser")
    assert [entry.type for entry in resume.entries] == ["open_source"]
