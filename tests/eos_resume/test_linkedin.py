"""LinkedIn's own ways: its PDF, its lists in one line, and its blank ends."""

import json

import pytest

from tests.eos_resume.pages import Pdf
from tests.eos_resume.reading import facts, read

LONG = "Moved the billing of every shop and every partner to an event queue run by"
PROFILE = [
    (0, 26, "Sam Sample"),
    (50, 15.75, "Experience"),
    (31, 12, "Northwind"),
    (17, 10.5, "5 years 3 months"),
    (21, 11.5, "Tech Lead / Scrum Master"),
    (15, 10.5, "March 2022 - Present (2 years 4 months)"),
    (14, 10.5, "Greater Sampleton Area"),
    (21, 10.5, f"- {LONG}"),
    (18, 10.5, "Kafka, which three teams now use"),
    (34, 11.5, "Wrangler"),
    (15, 10.5, "April 2019 - March 2022 (3 years)"),
    (14, 10.5, "Denver, Colorado, United States"),
    (38, 12, "Contoso"),
    (16, 11.5, "Developer"),
    (15, 10.5, "June 2016 - March 2019 (2 years 10 months)"),
    (21, 10.5, "- Wrote the reports"),
]
JOBS = [
    (
        "Tech Lead / Scrum Master at Northwind",
        "2022-03..now",
        f"{LONG} Kafka, which three teams now use",
    ),
    ("Wrangler at Northwind", "2019-04..2022-03"),
    ("Developer at Contoso", "2016-06..2019-03", "Wrote the reports"),
]
SIDEBAR = [
    (0, 13, "Top Skills"),
    (20, 10.5, "Billing"),
    (35, 13, "Certifications"),
    (20, 10.5, "Cloud Architect"),
    (18, 10.5, "Designing Data Pipelines for Very"),
    (12.6, 10.5, "Large Shops"),
    (18, 10.5, "Scrum Basics"),
]


def test_the_saved_profile(tmp_path):
    pdf = Pdf()
    for x, rows in ((22, SIDEBAR), (224, PROFILE)):
        y = 66
        for step, size, text in rows:
            y += step
            pdf.text(x, y, text, size)
    resume = read(tmp_path, pdf.bytes())
    assert facts(resume) == [
        ("Cloud Architect", ".."),
        ("Designing Data Pipelines for Very Large Shops", ".."),
        ("Scrum Basics", ".."),
        *JOBS,
    ]
    places = [entry.place for entry in resume.entries[3:]]
    assert places == ["Greater Sampleton Area", "Denver, Colorado, United States", ""]
    assert (resume.name, resume.unread) == ("Sam Sample", [])


def test_the_text_copied_from_it(tmp_path):
    text = "\n".join(text for _, _, text in PROFILE).replace("\nKafka", " Kafka")
    assert facts(read(tmp_path, text)) == JOBS


@pytest.mark.parametrize(
    ("text", "bullets"),
    [
        ("- Wrote X - Ran Y", ["Wrote X", "Ran Y"]),
        ("- Wrote X – Ran Y – Led 3 – 5 people", ["Wrote X", "Ran Y", "Led 3 – 5 people"]),
        ("- Wrote X – Fast Tool - Ran Y", ["Wrote X – Fast Tool", "Ran Y"]),
        ("What I did: * Wrote X * Ran Y", ["Wrote X", "Ran Y"]),
        ("•Wrote X•Ran Y", ["Wrote X", "Ran Y"]),
        ("-Wrote X. -Ran Y.", ["Wrote X.", "Ran Y."]),
        (
            "1. Wrote X in Python 3. It is fast 2. Ran Y",
            ["Wrote X in Python 3. It is fast", "Ran Y"],
        ),
        ("1、负责支付系统；2、带领团队", ["负责支付系统；", "带领团队"]),
        ("- 负责支付系统 - 带领团队", ["负责支付系统", "带领团队"]),
        (
            "- Ran Y from Jan - Mar 2020 - Led 3 - 5 people",
            ["Ran Y from Jan - Mar 2020", "Led 3 - 5 people"],
        ),
        ("- Wrote X - a fast tool (Go - No Deps)", ["Wrote X - a fast tool (Go - No Deps)"]),
        ("- Led Payments - Europe Team\n- Ran Y", ["Led Payments - Europe Team", "Ran Y"]),
        ("Led Payments - Europe Team", []),
    ],
)
def test_a_list_in_one_line(tmp_path, text, bullets):
    table = f'Company Name,Title,Description,Started On\nExample,Engineer,"{text}",2020\n'
    assert list(facts(read(tmp_path, table))[0][2:]) == bullets


@pytest.mark.parametrize("row", ["Total,,", "Total,2,", "合计,,2"])
def test_a_total_under_the_table_is_no_job(tmp_path, row):
    resume = read(tmp_path, f"Company Name,Title,Started On\nExample,,2020\n{row}\n")
    assert facts(resume) == [("Example", "2020..")]
    assert "Line 3 is not a whole entry" in resume.unread[0]


@pytest.mark.parametrize(
    ("dates", "period"),
    [
        ({"startDate": "2021"}, "2021..now"),
        ({"startDate": "2021", "endDate": ""}, "2021..now"),
        ({"startDate": "2021", "endDate": None}, "2021..now"),
        ({"startDate": "2021", "endDate": "last spring"}, "2021.."),
        ({"startDate": "2021", "x-experienceos": {"type": "work"}}, "2021.."),
        ({}, ".."),
    ],
)
def test_only_a_blank_end_after_a_start_means_ongoing(tmp_path, dates, period):
    document = json.dumps({"work": [{"name": "Example", **dates}]})
    assert facts(read(tmp_path, document)) == [("Example", period)]
