"""Awards, certificates and publications, from every format."""

import io
import json
import zipfile

import docx
import pytest

from eos_resume.language.achievements import ACHIEVEMENT_TYPES
from tests.eos_resume.pages import Pdf
from tests.eos_resume.reading import facts, read

JOB = "EXPERIENCE\nAnalyst, Samplesoft (2018 - 2020)\n- Wrote the reports\n\n"


def achievements(resume):
    """Each as `type: title @ issuer, date`, without the parts that it lacks."""
    return [
        f"{entry.type}: {entry.title}"
        + (f" @ {entry.organization}" if entry.organization else "")
        + (f", {entry.when.start}" if entry.when.start else "")
        for entry in resume.entries
        if entry.type in ACHIEVEMENT_TYPES
    ]


TWO_AWARDS = [
    "award: Best Thesis Prize @ Example University, 2021",
    "award: Merit Scholarship, 2019",
]


@pytest.mark.parametrize(
    "section",
    [
        "- Best Thesis Prize, Example University, 2021\n- Merit Scholarship (2019)",
        "Best Thesis Prize | Example University | 2021\nMerit Scholarship      2019",
        "2021   Best Thesis Prize, Example University\n2019   Merit Scholarship",
        "Best Thesis Prize\nExample University, 2021\nMerit Scholarship\n2019",
        "Best Thesis Prize\nExample University\n2021\n\nMerit Scholarship\n2019",
        "2021\nBest Thesis Prize, Example University\n2019\nMerit Scholarship",
        "Best Thesis Prize, Example University (2021); Merit Scholarship (2019)",
        "Best Thesis Prize, Example University, 2021\nGiven to one thesis in each year.\n"
        "Merit Scholarship, 2019",
        "Academic awards:\n- Best Thesis Prize, Example University, 2021\n"
        "- Merit Scholarship, 2019",
        "At school:\n- Best Thesis Prize, Example University, 2021\n- Merit Scholarship, 2019",
    ],
)
@pytest.mark.parametrize("heading", ["HONORS & AWARDS", "SCHOLARSHIPS AND PRIZES"])
def test_the_ways_to_list_awards(tmp_path, heading, section):
    resume = read(tmp_path, f"{JOB}{heading}\n{section}")
    assert (achievements(resume), resume.unread, resume.skipped) == (TWO_AWARDS, [], [])


@pytest.mark.parametrize(
    ("section", "expected"),
    [
        (
            "## 获奖情况\n- 2022.10 国家奖学金\n- **数学建模竞赛一等奖** — 示例大学 · 2021\n"
            "- 英语六级（560分）",
            [
                "award: 国家奖学金, 2022-10",
                "award: 数学建模竞赛一等奖 @ 示例大学, 2021",
                "certificate: 英语六级（560分）",
            ],
        ),
        (
            "## 荣誉奖项\n2021年 国家励志奖学金、校级三好学生\n\n2020、2021 年校一等奖学金",
            [
                "award: 国家励志奖学金, 2021",
                "award: 校级三好学生",
                "award: 2020、2021 年校一等奖学金, 2020",
            ],
        ),
        (
            "## 技能证书\n- 熟悉 Java、MySQL\n- CET-6、计算机二级\n- 证书：软件设计师、普通话二甲",
            [
                "certificate: 软件设计师",
                "certificate: 普通话二甲",
                "certificate: CET-6",
                "certificate: 计算机二级",
            ],
        ),
        (
            "## 竞赛获奖\n- 2022 示例杯程序设计大赛省一等奖\n- 2021 示例数学竞赛二等奖",
            ["award: 示例杯程序设计大赛省一等奖, 2022", "award: 示例数学竞赛二等奖, 2021"],
        ),
        (
            "## 发表论文\n[1] 张三, 李四. 一种图书推荐方法[J]. 示例学报, 2023, 46(2): 1990-2001.",
            ["publication: 一种图书推荐方法, 2023"],
        ),
        (
            "## Publications\n"
            "1. Sample, S., & Doe, J. (2020). Certified sorting in practice. "
            "J. Examples, 1990-2001.\n"
            '2. S. Sample and J. Doe, "Queues that never block," in Proc. EXCON, 2022.\n'
            "3. **S. Sample**, J. Doe. Logs at scale. EXCON 2023. doi:10.1234/ex.2019.1",
            [
                "publication: Certified sorting in practice, 2020",
                "publication: Queues that never block, 2022",
                "publication: Logs at scale, 2023",
            ],
        ),
        (
            "## Certifications\n- ISO 27001:2013 Lead Auditor\n- Office 2016 Specialist\n"
            "- Certified Cloud Architect, Examplecloud (expires 2027)\n\n"
            "## Skills\nLanguages: Go, SQL\n\nAwards: Merit Scholarship, 2019, Example Cup",
            [
                "certificate: ISO 27001:2013 Lead Auditor",
                "certificate: Office 2016 Specialist",
                "certificate: Certified Cloud Architect @ Examplecloud",
                "award: Merit Scholarship, 2019",
                "award: Example Cup",
            ],
        ),
        (
            "## Awards & Certifications\n### Certified Scrum Master\n"
            "Issued Mar 2021 · Expires Mar 2023"
            "\n\nCredential ID 12345\n### Engineer of the Year\n"
            "Example Ltd, 2020\n- Chosen by peers",
            [
                "certificate: Certified Scrum Master, 2021-03",
                "award: Engineer of the Year @ Example Ltd, 2020",
            ],
        ),
        (
            "## Education & Certifications\nBSc Physics, Example University, 2014 - 2017\n\n"
            "Certified Scrum Master, 2021",
            ["certificate: Certified Scrum Master, 2021"],
        ),
        (
            "## Achievements\n- Won the Example Cup, 2020\n- Cut costs by half",
            ["award: Won the Example Cup, 2020"],
        ),
        ("## Publications\nAvailable on request", []),
    ],
)
def test_items_are_told_apart_typed_and_dated(tmp_path, section, expected):
    job = "## Experience\n### Analyst, Samplesoft (2018 - 2020)\n- Wrote the reports\n\n"
    resume = read(tmp_path, job + section, "resume.md")
    assert achievements(resume) == expected
    assert facts(resume)[0] == ("Analyst at Samplesoft", "2018..2020", "Wrote the reports")


def test_a_citation_is_kept_whole_and_its_doi_is_a_link(tmp_path):
    citation = "J. Doe, S. Sample. Logs at scale. EXCON 2023. doi:10.1234/ex.1"
    (paper,) = read(tmp_path, f"PUBLICATIONS\n- {citation}").entries
    assert (paper.description, paper.links) == (citation, ["https://doi.org/10.1234/ex.1"])


def test_what_is_no_achievement_is_quoted(tmp_path):
    resume = read(tmp_path, f"{JOB}ACHIEVEMENTS\n- Won the Example Cup\n- Cut costs by half")
    assert resume.unread == ["Not understood under “ACHIEVEMENTS”: “Cut costs by half”"]


def test_pdf_and_word(tmp_path):
    rows = [
        "# Awards",
        "* Best Thesis Prize\t2021",
        "Example University",
        "* Merit Scholarship\t2019",
    ]
    assert achievements(read(tmp_path, Pdf().column(40, 80, rows).bytes())) == TWO_AWARDS
    document, file = docx.Document(), io.BytesIO()
    document.add_heading("Awards", 1)
    for text in ("Best Thesis Prize, Example University\t2021", "Merit Scholarship\t2019"):
        document.add_paragraph(text, "List Bullet")
    document.save(file)
    assert achievements(read(tmp_path, file.getvalue())) == TWO_AWARDS


def test_a_title_that_left_room_on_its_line_is_followed_by_its_issuer(tmp_path):
    pdf = Pdf()
    pdf.bold(40, 80, "Certifications", 13)
    rows = ["Cloud Architect", "Examplecloud", "Designing Data Pipelines for Very", "Large Shops"]
    for y, text in zip((100, 112, 134, 146), rows, strict=True):
        pdf.text(40, y, text)
    assert achievements(read(tmp_path, pdf.bytes())) == [
        "certificate: Cloud Architect @ Examplecloud",
        "certificate: Designing Data Pipelines for Very Large Shops",
    ]


def test_titles_and_dates_that_a_browser_made_bold_by_tracing_them(tmp_path):
    pdf = Pdf()
    pdf.bold(40, 80, "Certifications", 13)
    rows = ["Cloud Architecture for Shops", "Examplecloud", "2020", "Scrum", "Samplesoft", "2019"]
    for at, text in enumerate(rows):
        (pdf.text if at % 3 == 1 else pdf.traced)(40, 100 + 13 * at, text)
    assert achievements(read(tmp_path, pdf.bytes())) == [
        "certificate: Cloud Architecture for Shops @ Examplecloud, 2020",
        "certificate: Scrum @ Samplesoft, 2019",
    ]


def test_years_in_a_column_date_one_row_each(tmp_path):
    pdf = Pdf()
    pdf.bold(40, 80, "Awards", 13)
    for y, year, title in ((100, "2015", "Bronze Medal"), (114, "2017", "Silver Medal")):
        pdf.text(40, y, year)
        pdf.text(90, y, title)
    found = achievements(read(tmp_path, pdf.bytes()))
    assert found == ["award: Bronze Medal, 2015", "award: Silver Medal, 2017"]


def test_json_resume_and_linkedin(tmp_path):
    expected = [
        "award: Example Cup, 2020-05",
        "certificate: Cloud Architect @ Examplecloud, 2021-03",
        "publication: Logs at scale @ EXCON, 2023-01-05",
    ]
    document = {
        "awards": [{"title": "Example Cup", "date": "2020-05"}],
        "certificates": [{"name": "Cloud Architect", "issuer": "Examplecloud", "date": "2021-03"}],
        "publications": [
            {"name": "Logs at scale", "publisher": "EXCON", "releaseDate": "2023-01-05"}
        ],
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as export:
        export.writestr("Honors.csv", "Title,Description,Issued On\nExample Cup,,May 2020\n")
        export.writestr(
            "Certifications.csv",
            "Name,Url,Authority,Started On,Finished On,License Number\n"
            "Cloud Architect,,Examplecloud,Mar 2021,Mar 2024,X1\n",
        )
        export.writestr(
            "Publications.csv",
            'Name,Published On,Description,Publisher,Url\nLogs at scale,"Jan 5, 2023",,EXCON,\n',
        )
    for content in (json.dumps(document), file.getvalue()):
        resume = read(tmp_path, content)
        assert achievements(resume) == expected
        assert all(entry.when.end == entry.when.start for entry in resume.entries)


def test_each_is_a_public_record_that_a_second_import_finds(eos, ctx, tmp_path):
    path = tmp_path / "resume.txt"
    awards = "AWARDS\n- Example Cup, 2020\n- Dean's List, 2019\n- Dean's List, 2018"
    path.write_text(f"PROJECTS\nExample Cup (2020)\n- Built a robot\n\n{awards}", "utf-8")
    for _ in range(2):
        eos("import", path, "-y")
        records = [ctx.archive.get(summary.id) for summary in ctx.archive.summaries()]
        assert sorted(record.type for record in records) == ["award"] * 3 + ["personal"]
        assert {record.visibility for record in records} == {"public"}
