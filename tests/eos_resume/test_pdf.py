"""One pair of jobs, laid out in every way that a PDF may."""

import pytest

from eos_core import EosError
from tests.eos_resume.pages import Pdf
from tests.eos_resume.reading import facts, read

LONG = ["- Built the ledger that settles the payments of every shop in the", "  Example network"]
JOBS = [
    (
        "Senior Engineer at Example Ltd",
        "2021-03..now",
        "Built the ledger that settles the payments of every shop in the Example network",
    ),
    ("Analyst at Samplesoft", "2018..2020", "Wrote the reports"),
]
FIRST = ["* Example Ltd\tMar 2021 – Present", "Senior Engineer", *LONG]
SECOND = ["* Samplesoft\t2018 – 2020", "Analyst", "- Wrote the reports"]
STUDY = ("BSc Physics, Example University", "2014..2017")
SIDEBAR = [
    "# Skills",
    "Go",
    "SQL",
    "# Education",
    "* Example University",
    "BSc Physics",
    "2014 – 2017",
]


def read_pdf(folder, pdf):
    return read(folder, pdf.bytes(), "resume.pdf")


def undated(rows):
    return [row.partition("\t")[0] for row in rows]


def stacked(rows):
    return [piece for row in rows for piece in row.split("\t")]


def test_dates_on_the_right(tmp_path):
    pdf = Pdf().column(40, 80, ["# Experience", *FIRST, *SECOND])
    pdf.bold(40, 50, "Sam Sample", 20)
    resume = read_pdf(tmp_path, pdf)
    assert (facts(resume), resume.name, resume.unread) == (JOBS, "Sam Sample", [])


def test_a_date_level_with_a_bullet_is_not_part_of_it(tmp_path):
    rows = ["* Example Ltd, Senior Engineer\tAustin, TX", LONG[0] + "\tMar 2021 – Present"]
    pdf = Pdf().column(40, 80, ["# Experience", *rows, LONG[1] + "\t2 years", *SECOND])
    assert facts(read_pdf(tmp_path, pdf)) == JOBS


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (["Mar 2021 – Present"], ["2018 – 2020"]),
        (["Mar 2021 –", "Present"], ["2018", "– 2020"]),
        (["Mar 2021", "Present"], ["2020", "2018"]),
        (["Mar 2021", "|", "Present"], ["2018", "to", "2020"]),
    ],
)
def test_dates_in_a_rail_on_the_left(tmp_path, first, second):
    pdf = Pdf().column(150, 80, ["# Experience", *undated(FIRST + SECOND)])
    pdf.column(40, 109, first).column(40, 169, second)
    assert facts(read_pdf(tmp_path, pdf)) == JOBS


def test_headings_in_a_rail(tmp_path):
    pdf = Pdf().column(150, 80, FIRST + SECOND)
    pdf.column(150, 220, ["* Example University\t2014 – 2017", "BSc Physics"])
    for y, title in ((88, "WORK"), (101, "EXPERIENCE"), (228, "EDUCATION"), (241, "AND AWARDS")):
        pdf.bold(40, y, title)
    assert facts(read_pdf(tmp_path, pdf)) == [*JOBS, STUDY]


@pytest.mark.parametrize(("side", "main"), [(30, 200), (420, 30)])
def test_a_sidebar_is_read_apart_from_the_main_column(tmp_path, side, main):
    pdf = (
        Pdf().column(side, 80, SIDEBAR).column(main, 80, ["# Experience", *stacked(FIRST + SECOND)])
    )
    assert sorted(facts(read_pdf(tmp_path, pdf))) == sorted([*JOBS, STUDY])


def test_a_column_runs_on_over_the_page(tmp_path):
    pdf = Pdf().column(30, 600, SIDEBAR[:5]).column(200, 600, ["# Experience", *FIRST[:3]])
    pdf.next_page()
    pdf.column(30, 100, SIDEBAR[5:]).column(200, 100, [FIRST[3], *SECOND])
    assert facts(read_pdf(tmp_path, pdf)) == [STUDY, *JOBS]


def test_running_headers_do_not_break_an_entry_that_crosses_a_page(tmp_path):
    pdf = Pdf()
    for number, (y, rows) in enumerate(
        [(640, ["# Experience", *FIRST[:3]]), (90, FIRST[3:] + SECOND)]
    ):
        pdf.text(40, 30, "Confidential copy, May 2024")
        pdf.column(40, y, rows).right(780, f"Page {number + 1} of 2")
        pdf.next_page()
    resume = read_pdf(tmp_path, pdf)
    assert (facts(resume), resume.unread) == (JOBS, [])


def test_projects_side_by_side(tmp_path):
    pdf = Pdf().column(40, 80, ["# Projects", "* Tidepool", "Charts the tides for all sailors."])
    pdf.column(320, 101, ["* Kiln", "Keeps a log of every batch."])
    entries = read_pdf(tmp_path, pdf).entries
    assert [(entry.name, entry.description[:5]) for entry in entries] == [
        ("Tidepool", "Chart"),
        ("Kiln", "Keeps"),
    ]


def test_drawn_bullets_and_links(tmp_path):
    pdf = Pdf().column(40, 80, ["# Projects", "* Tidepool", "  Charts tides", "  Sends alerts"])
    for y in (122, 135):
        pdf.canvas.circle(43, 803 - y, 1.5, fill=1)
    pdf.canvas.linkURL("https://example.com/tidepool", (40, 688, 90, 701))
    pdf.canvas.linkURL("https://example.com/alerts", (50, 662, 110, 675))
    (entry,) = read_pdf(tmp_path, pdf).entries
    assert entry.links == ["https://example.com/tidepool"]
    assert [(bullet.text, bullet.links) for bullet in entry.bullets] == [
        ("Charts tides", []),
        ("Sends alerts", ["https://example.com/alerts"]),
    ]


def test_a_glyph_reads_as_the_text_that_the_pdf_gives_for_it(tmp_path):
    pdf = Pdf().column(40, 80, ["# Projects", "* Tidepool", "- O"])
    x = 50 + pdf.canvas.stringWidth("O", "Helvetica", 10)
    pdf.canvas.addLiteral("/Span <</ActualText (ffl)>> BDC")
    pdf.text(x, 122, "#")
    pdf.canvas.addLiteral("EMC")
    pdf.text(x + pdf.canvas.stringWidth("#", "Helvetica", 10), 122, "ine charts")
    assert facts(read_pdf(tmp_path, pdf)) == [("Tidepool", "..", "Offline charts")]


def test_a_loose_accent_joins_its_letter(tmp_path):
    pdf = Pdf().column(40, 80, ["# Projects", "* Tidepool", "- Z"])
    for x, text in ((57.3, "¨"), (56.1, "urich tides")):
        pdf.text(x, 122, text)
    assert facts(read_pdf(tmp_path, pdf)) == [("Tidepool", "..", "Zürich tides")]


def test_two_years_beside_two_entries_are_not_one_range(tmp_path):
    pdf = Pdf().column(150, 80, ["# Education", "MSc, Example University", "BSc, Sample College"])
    pdf.column(40, 101, ["2019", "2017"])
    assert [period for _, period in facts(read_pdf(tmp_path, pdf))] == ["2019..2019", "2017..2017"]


def test_columns_under_a_full_width_section_with_marks_before_their_headings(tmp_path):
    pdf = Pdf().column(40, 80, ["# Experience", *FIRST, *SECOND])
    pdf.column(50, 260, SIDEBAR[3:]).column(320, 260, ["# Projects", "* Kiln", "- Logs batches"])
    for x in (40, 310):
        pdf.text(x, 268, "•")
    assert facts(read_pdf(tmp_path, pdf)) == [*JOBS, STUDY, ("Kiln", "..", "Logs batches")]


def test_degrees_listed_as_bullets_under_one_school(tmp_path):
    rows = ["* Example University, Salem, Oregon, USA", "- MSc Physics\t2017 – 2019"]
    pdf = Pdf().column(40, 80, ["# Education", *rows, "- BSc Physics\t2014 – 2017"])
    assert facts(read_pdf(tmp_path, pdf)) == [
        ("MSc Physics, Example University", "2017..2019"),
        STUDY,
    ]


def test_bold_that_is_faked_by_printing_twice_reads_once(tmp_path):
    pdf = Pdf().column(40, 80, ["# Projects", "Tidepool", "- Charts tides"])
    pdf.text(40.3, 101, "Tidepool")
    assert facts(read_pdf(tmp_path, pdf)) == [("Tidepool", "..", "Charts tides")]


@pytest.mark.parametrize(
    ("maker", "above", "below", "joined"),
    [
        ("pdfTeX", "infra-", "structure", "infrastructure"),
        ("pdfTeX", "full-", "stack", "full-stack"),
        ("Word", "battle-", "tested", "battle-tested"),
    ],
)
def test_only_the_typesetters_hyphens_are_removed(tmp_path, maker, above, below, joined):
    pdf = Pdf().column(40, 80, ["# Projects", "* Kiln", f"- Built the {above}", f"  {below} kit"])
    pdf.canvas.setProducer(maker)
    assert facts(read_pdf(tmp_path, pdf))[0][2] == f"Built the {joined} kit"


def test_a_page_that_is_a_scan_is_named(tmp_path):
    pdf = Pdf().column(40, 80, ["# Experience", *SECOND])
    pdf.next_page()
    pdf.canvas.rect(10, 10, 500, 700, fill=1)
    assert read_pdf(tmp_path, pdf).unread == [
        "Page 2 has no text that can be read. It may be a scan."
    ]


def test_text_at_an_angle_is_named(tmp_path):
    pdf = Pdf().column(40, 80, ["# Experience", *SECOND])
    pdf.canvas.rotate(90)
    pdf.text(100, 820, "DRAFT")
    assert read_pdf(tmp_path, pdf).unread == ["Page 1 has text at an angle, not read: “DRAFT”"]


def scan():
    pdf = Pdf()
    pdf.canvas.rect(10, 10, 500, 700, fill=1)
    return pdf.bytes()


def too_long():
    pdf = Pdf()
    for _ in range(51):
        pdf.next_page()
    return pdf.bytes()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (scan, "probably a scan"),
        (too_long, "51 pages, and a resume may have 50"),
        (lambda: Pdf(encrypt="secret").column(40, 80, SECOND).bytes(), "locked with a password"),
        (lambda: Pdf().column(40, 80, SECOND).bytes()[:300], "damaged PDF"),
    ],
)
def test_a_pdf_that_cannot_be_read_says_why(tmp_path, make, cause):
    with pytest.raises(EosError, match=f"^resume.pdf: .*{cause}"):
        read(tmp_path, make(), "resume.pdf")
