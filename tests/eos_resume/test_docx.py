import io
from xml.sax.saxutils import escape

import docx
import pytest
from docx.oxml import parse_xml

from tests.eos_resume.reading import facts, read

JOBS = [
    ("Senior Engineer at Example Ltd", "2021-03..now", "Built the ledger"),
    ("Analyst at Samplesoft", "2018..2020", "Wrote the reports"),
]
ROWS = [
    ("Senior Engineer, Example Ltd", "Mar 2021 – Present", "Built the ledger"),
    ("Analyst, Samplesoft", "2018 – 2020", "Wrote the reports"),
]
NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" '
    'xmlns:wp="urn:wp" xmlns:a="urn:a" xmlns:s="urn:s" xmlns:mc="urn:mc" xmlns:v="urn:v"'
)


def read_docx(folder, document):
    file = io.BytesIO()
    document.save(file)
    return read(folder, file.getvalue(), "resume.docx")


def add_xml(paragraph, xml):
    paragraph._p.extend(parse_xml(f"<w:p {NAMESPACES}>{xml}</w:p>"))


def content(rows):
    paragraphs = "".join(f"<w:p><w:r><w:t>{escape(row)}</w:t></w:r></w:p>" for row in rows)
    return f"<w:txbxContent>{paragraphs}</w:txbxContent>"


def shape(rows, y=0):
    place = f'<a:xfrm><a:off x="0" y="{y}"/><a:ext cx="2540000" cy="1"/></a:xfrm>'
    return f"<s:wsp><s:spPr>{place}</s:spPr><s:txbx>{content(rows)}</s:txbx></s:wsp>"


def add_box(paragraph, x, y, drawing):
    """As Word writes it: once for itself, and once more for its older versions."""
    position = "".join(
        f'<wp:position{axis} relativeFrom="page"><wp:posOffset>{at * 12700}</wp:posOffset>'
        f"</wp:position{axis}>"
        for axis, at in (("H", x), ("V", y))
    )
    add_xml(
        paragraph,
        f"<w:r><mc:AlternateContent><mc:Choice><wp:anchor>{position}{drawing}</wp:anchor>"
        f"</mc:Choice><mc:Fallback>{content(['EXPERIENCE', 'Twice, 2001 - 2002'])}</mc:Fallback>"
        "</mc:AlternateContent></w:r>",
    )


def test_styles_tabs_lists_and_a_name_in_the_page_header(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Sam Sample"
    document.add_heading("Experience")
    for title, dates, bullet in ROWS:
        document.add_paragraph().add_run(f"{title}\t{dates}").bold = True
        document.add_paragraph(bullet.replace(" the", "\nthe"), "List Bullet")
    resume = read_docx(tmp_path, document)
    assert (facts(resume), resume.name) == (JOBS, "Sam Sample")


@pytest.mark.parametrize("main", [0, 1])
def test_a_table_with_dates_on_either_side(tmp_path, main):
    document = docx.Document()
    document.add_heading("Experience")
    table = document.add_table(2, 2)
    for row, (title, dates, bullet) in zip(table.rows, ROWS, strict=True):
        row.cells[1 - main].text, row.cells[main].text = dates, title
        row.cells[main].add_paragraph(bullet, "List Bullet")
    assert facts(read_docx(tmp_path, document)) == JOBS


def test_a_table_with_headings_in_a_rail(tmp_path):
    document = docx.Document()
    table = document.add_table(2, 2)
    table.cell(0, 0).text, table.cell(1, 0).text = "EXPERIENCE", "SKILLS"
    table.cell(0, 1).text = "\n".join(f"{title}\n{dates}\n• {text}" for title, dates, text in ROWS)
    table.cell(1, 1).text = "Go"
    assert facts(read_docx(tmp_path, document)) == JOBS


def test_a_table_that_lays_out_two_columns(tmp_path):
    document = docx.Document()
    table = document.add_table(2, 2)
    columns = [
        [["SKILLS", "Go", "SQL"], ["LANGUAGES", "French"]],
        [["EXPERIENCE", *ROWS[0][:2], f"• {ROWS[0][2]}"], [*ROWS[1][:2], f"• {ROWS[1][2]}"]],
    ]
    for x, column in enumerate(columns):
        for y, texts in enumerate(column):
            for text in texts:
                table.cell(y, x).add_paragraph(text)
    assert facts(read_docx(tmp_path, document)) == JOBS


def test_text_boxes_are_read_in_the_order_of_the_page(tmp_path):
    document = docx.Document()
    anchor = document.add_paragraph()
    add_box(anchor, 360, 300, shape([ROWS[1][0], f"• {ROWS[1][2]}"]))
    add_box(anchor, 250, 290, shape([ROWS[1][1]]))
    add_box(anchor, 20, 200, shape(["Go", "SQL"]))
    add_box(anchor, 20, 100, shape(["SKILLS"]))
    frame = '<a:off x="0" y="0"/><a:ext cx="1" cy="1270000"/><a:chOff x="0" y="50"/>'
    group = f'<s:grpSpPr><a:xfrm>{frame}<a:chExt cx="1" cy="100"/></a:xfrm></s:grpSpPr>'
    shapes = shape([*ROWS[0][:2], f"• {ROWS[0][2]}"], 90) + shape(["EXPERIENCE"], 50)
    add_box(anchor, 250, 100, f"<s:wgp>{group}{shapes}</s:wgp>")
    assert facts(read_docx(tmp_path, document)) == JOBS


def test_a_box_of_dates_beside_a_box_of_jobs(tmp_path):
    document = docx.Document()
    anchor = document.add_paragraph()
    add_box(anchor, 50, 100, shape(["EXPERIENCE"]))
    add_box(anchor, 50, 130, shape([ROWS[0][1], "", ROWS[1][1]]))
    add_box(
        anchor, 200, 130, shape([r for title, _, text in ROWS for r in (title, f"• {text}", "")])
    )
    assert facts(read_docx(tmp_path, document)) == JOBS


def test_boxes_on_a_later_page_follow_those_of_the_first(tmp_path):
    document = docx.Document()
    anchor = document.add_paragraph()
    add_box(anchor, 50, 300, shape(["EXPERIENCE", *ROWS[0][:2], f"• {ROWS[0][2]}"]))
    document.add_page_break()
    add_box(document.add_paragraph(), 50, 100, shape([*ROWS[1][:2], f"• {ROWS[1][2]}"]))
    assert facts(read_docx(tmp_path, document)) == JOBS


def test_links_tracked_changes_hidden_text_and_an_old_style_box(tmp_path):
    document = docx.Document()
    box = (
        f'<v:shape style="margin-top:5pt"><v:textbox>{content(["PROJECTS"])}</v:textbox></v:shape>'
    )
    add_xml(document.add_paragraph(), f"<w:r><w:pict>{box}</w:pict></w:r>")
    link = document.part.relate_to("https://example.com/kiln", "urn:hyperlink", is_external=True)
    add_xml(
        document.add_paragraph(),
        f'<w:hyperlink r:id="{link}"><w:r><w:t>Kiln</w:t></w:r></w:hyperlink>',
    )
    add_xml(
        document.add_paragraph(style="List Bullet"),
        "<w:del><w:r><w:delText>Led</w:delText></w:r></w:del><w:ins><w:r><w:t>Tested</w:t></w:r>"
        "</w:ins><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>"
        '<w:r><w:instrText> HYPERLINK "https://example.com/log" </w:instrText></w:r>',
    )
    (entry,) = read_docx(tmp_path, document).entries
    assert (entry.name, entry.links) == ("Kiln", ["https://example.com/kiln"])
    assert [(b.text, b.links) for b in entry.bullets] == [("Tested", ["https://example.com/log"])]
