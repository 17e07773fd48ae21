"""Sections and entries, in the formats that have no layout of their own: text and Markdown."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eos_core import Source
from eos_resume.drafts.experiences import experience_of
from eos_resume.formats.markdown import read_markdown
from eos_resume.formats.text import read_text
from eos_resume.language.headings import PERSONAL, SKIPPED, heading_kind
from eos_resume.parsing.entries import read_lines
from tests.eos_resume.reading import facts, read

JOBS = [
    ("Senior Engineer at Example Ltd", "2021-03..now", "Built the ledger"),
    ("Analyst at Samplesoft", "2018..2020", "Wrote the reports"),
]
BULLETS = {"a": "- Built the ledger", "b": "- Wrote the reports"}


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "header",
    [
        "{role}, {org} ({dates})",
        "{role} at {org}\n{dates}",
        "{org} | {role} | {dates}",
        "{org} — {role}\n{dates} · Austin, TX",
        "{org}        Austin, TX\n{role}        {dates}",
        "{role}\n{org}, Austin, TX\n{dates}",
        "{dates}\n{role}\n{org}",
        "{dates}\t{org}\t{role}",
        "{dates}: {role}, {org}",
        "{role} / {org} / {dates}",
        "Company: {org}\nPosition: {role}\nDuration: {dates}",
        "{org}\n- Role: {role}\n- Duration: {dates}",
    ],
)
def test_every_shape_of_header_gives_the_same_jobs(tmp_path, header, gap):
    first = header.format(role="Senior Engineer", org="Example Ltd", dates="Mar 2021 - Present")
    second = header.format(role="Analyst", org="Samplesoft", dates="2018 - 2020")
    text = f"EXPERIENCE\n{first}\n{BULLETS['a']}{gap}{second}\n{BULLETS['b']}\n"
    assert facts(read(tmp_path, text)) == JOBS


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "header",
    [
        "### {role}, {org}\n*{dates}*",
        "### {org}\n\n**{role}** | {dates}",
        "**{role}** at [{org}](https://example.com)  \n{dates}",
        "### <span>{role}, {org}</span> <span>{dates}</span>",
        "<div><h3>{org} - {role}</h3>\n<p>{dates}</p></div>\n",
        "**{role}**\n  ~ {org}\n  ~ {dates}\n",
        "`{dates}`\n__{org}__, {role}\n",
    ],
)
def test_so_does_every_shape_in_markdown(tmp_path, header, gap):
    first = header.format(role="Senior Engineer", org="Example Ltd", dates="Mar 2021 - Present")
    second = header.format(role="Analyst", org="Samplesoft", dates="2018 - 2020")
    gap = gap if header[0] == "#" else "\n\n"
    text = f"## Experience {{#work}}\n\n{first}\n{BULLETS['a']}{gap}{second}\n{BULLETS['b']}\n"
    assert facts(read(tmp_path, text, "resume.md")) == JOBS


@pytest.mark.parametrize(
    "text",
    [
        "EXPERIENCE\nExample Ltd\nLead Engineer   2021 - 2023\n- Led\n"
        "Engineer   2019 - 2021\n- Did",
        "EXPERIENCE\nExample Ltd   2019 - 2023\nLead Engineer   2021 - 2023\n- Led\n\n"
        "Engineer   2019 - 2021\n- Did",
        "## Experience\n### Example Ltd\n#### Lead Engineer (2021 - 2023)\n- Led\n"
        "#### Engineer (2019 - 2021)\n- Did",
        "## Experience\n### Example Ltd\n- Lead Engineer, 2021 - 2023\n  - Led\n"
        "- Engineer, 2019 - 2021\n  - Did",
    ],
)
def test_roles_at_one_employer_stay_apart_and_share_it(tmp_path, text):
    assert facts(read(tmp_path, text)) == [
        ("Lead Engineer at Example Ltd", "2021..2023", "Led"),
        ("Engineer at Example Ltd", "2019..2021", "Did"),
    ]


def test_a_role_that_no_word_list_knows_follows_the_order_of_the_others(tmp_path):
    text = "EXPERIENCE\nEngineer | Samplesoft | 2020 - 2021\nFalconer | Highfield | 2018 - 2019"
    assert read(tmp_path, text).entries[1].title == "Falconer at Highfield"


def test_wrapped_bullets_are_joined_word_for_word(tmp_path):
    text = """
        EXPERIENCE
        Engineer, Example Ltd (2020 - 2021)
        * Moved 10² services, and the nightly settlement jobs with them, onto
          Kubernetes in 2020
        * Wrote the ﬁrst ofﬂine guide
        for new staff
    """
    assert facts(read(tmp_path, text))[0][2:] == (
        "Moved 10² services, and the nightly settlement jobs with them, onto Kubernetes in 2020",
        "Wrote the first offline guide for new staff",
    )


def test_labels_inside_a_job_do_not_end_its_section(tmp_path):
    text = """
        Experience

        Engineer, Example Ltd, 2020 - 2021
        Achievements:
        - Built the ledger
        Technologies: Go, postgres, Ledgerkit

        Analyst, Samplesoft, 2018 - 2019
        Achievements:
        - Wrote the reports

        Skills

        Go, SQL
    """
    resume = read(tmp_path, text)
    assert [len(entry.bullets) for entry in resume.entries] == [1, 1]
    technology = experience_of(resume.entries[0], Source()).technology
    assert technology == ["Go", "PostgreSQL", "Ledgerkit"]
    assert (resume.skipped, resume.unread) == (["Skills"], [])


def test_a_chinese_resume(tmp_path):
    text = """
        姓名：测试员甲
        【教育背景】
        2015.09-2019.06 示例大学 软件⼯程 本科
        【实习经历】
        示例科技有限公司｜后端开发实习生｜2018年7月-2018年9月｜浙江杭州
        工作内容：
        1、负责订单服务的重构，使用 Redis 缓存⻓列表
        2、编写接口文档
        【项目经历】
        项目名称：示例商城
        项目时间：2021年3月至今
        担任角色：负责人
        - 实现了支付模块
        【竞赛经历】
        示例杯程序设计大赛  队长  2017.05
        【专业技能】
        - 熟悉 Java
    """
    resume = read(tmp_path, text)
    assert facts(resume) == [
        ("示例大学 · 本科 软件工程", "2015-09..2019-06"),
        (
            "示例科技有限公司 · 后端开发实习生",
            "2018-07..2018-09",
            "负责订单服务的重构，使用 Redis 缓存长列表",
            "编写接口文档",
        ),
        ("示例商城", "2021-03..now", "实现了支付模块"),
        ("示例杯程序设计大赛", "2017-05..2017-05"),
    ]
    types = [entry.type for entry in resume.entries]
    assert (resume.name, types) == (
        "测试员甲",
        ["education", "internship", "personal", "competition"],
    )


@pytest.mark.parametrize(
    "body",
    [
        "- **Tidepool**: charts the tides for sailors\n- **Kiln**: fires a log of every batch",
        "- [Tidepool](https://example.com/t) - charts the tides for sailors\n"
        "- [Kiln](https://example.com/k) - fires a log of every batch",
        "Tidepool: charts the tides for sailors.\n\nKiln: fires a log of every batch.",
        "### Tidepool\ncharts the tides for sailors.\n### Kiln\nfires a log of every batch.",
        "**Tidepool** | Python, Flask\n\ncharts the tides for sailors.\n\n"
        "**Kiln (Rust)**\n\nfires a log of every batch.",
    ],
)
def test_undated_projects_stay_undated(tmp_path, body):
    resume = read(tmp_path, f"## Projects\n\n{body}\n", "resume.md")
    assert facts(resume) == [("Tidepool", ".."), ("Kiln", "..")]
    assert resume.entries[1].description.startswith("fires a log")


@pytest.mark.parametrize(
    "body",
    [
        "MSc Physics\nExample University\nBSc Physics\nSample College",
        "Example University, MSc Physics\nSample College, BSc Physics",
        "- MSc Physics, Example University\n- BSc Physics, Sample College",
    ],
)
def test_undated_studies_are_told_apart(tmp_path, body):
    assert [title for title, _ in facts(read(tmp_path, f"EDUCATION\n{body}"))] == [
        "MSc Physics, Example University",
        "BSc Physics, Sample College",
    ]


def test_a_markdown_table_is_a_list_of_entries(tmp_path):
    text = """
        ---
        name: Sam Sample
        ---
        ## Education
        | Degree | School | Years |
        |---|---|---|
        | MSc Physics | Example University | 2019 - 2021 |
        | BSc Physics | Sample College | 2016 - 2019 |
    """
    resume = read(tmp_path, text, "resume.md")
    assert facts(resume) == [
        ("MSc Physics, Example University", "2019..2021"),
        ("BSc Physics, Sample College", "2016..2019"),
    ]
    assert resume.name == "Sam Sample"


def test_markup_goes_and_the_authors_own_brackets_stay(tmp_path):
    text = """
        ## Projects
        <style>h3 { color: red }</style>
        ### Kiln <!-- draft -->
        - Sped up **List<T>** &amp; `__init__`,
          see [the notes](https://example.com/notes)
    """
    (bullet,) = read(tmp_path, text, "resume.md").entries[0].bullets
    assert bullet.text == "Sped up List<T> & __init__, see the notes"
    assert bullet.links == ["https://example.com/notes"]


def test_what_is_not_understood_is_quoted(tmp_path):
    text = """
        # Sam Sample
        Data Engineer

        sam@example.com
        ## Experience
        ### Engineer, Example Ltd (2022 - 2020)
        ## Philosophy
        Measure twice and cut once.
        ## Courses
        - Example Course, 2020
    """
    resume = read(tmp_path, text)
    assert facts(resume) == [("Engineer at Example Ltd", "..")]
    assert (resume.name, resume.headline, resume.skipped) == (
        "Sam Sample",
        "Data Engineer",
        ["Courses"],
    )
    assert resume.unread == [
        "“Engineer at Example Ltd” ends (2020) before it starts (2022), so it is left undated.",
        "Not understood under “Philosophy”: “Measure twice and cut once.”",
    ]


@pytest.mark.parametrize("heading", ["", "SUMMARY\nI like to build small and useful things.\n\n"])
def test_jobs_under_no_heading_are_found_by_their_dates(tmp_path, heading):
    text = f"Sam Sample\n\n{heading}Analyst, Samplesoft\n2018 - 2020\n- Wrote the reports"
    assert facts(read(tmp_path, text)) == JOBS[1:]


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("W O R K   E X P E R I E N C E", "work"),
        ("Research Experience", "research"),
        ("Research Interests", PERSONAL),
        ("Work & Research Experience", "work"),
        ("Project Management Skills", PERSONAL),
        ("Open-Source Contributions", "open_source"),
        ("Honors & Awards", SKIPPED),
        ("二、工作经历", "work"),
        ("教育背景 Education", "education"),
        ("Research Assistant", None),
        ("Responsibilities", None),
        ("Skills: Go", None),
    ],
)
def test_headings(title, kind):
    assert heading_kind(title) == kind


WORDS = (
    "EXPERIENCE|Education|项目经历|Skills|\n|\n|\n|\n\n|- |## |**|   |\t|Engineer| at "
    "|Example Ltd|, |2020 - 2021|May 2019|至今|BSc|University"
    "|(|)|: |Austin, TX|built it.|https://example.com| / |–"
)


@pytest.mark.parametrize("reader", [read_text, read_markdown])
@given(st.lists(st.sampled_from(WORDS.split("|")) | st.text(max_size=3), max_size=40).map("".join))
def test_any_text_gives_valid_experiences(reader, text):
    for entry in read_lines(reader(f"## Experience\n{text}")).entries:
        assert experience_of(entry, Source()).title.strip()
