"""`export docx`: one column of real headings, paragraphs and bullets, with no table or text box."""

import datetime
import io
import re

import docx
from docx.document import Document
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from eos_core import Context, View
from eos_documents import Item, TailoredOptions, bare_address, one_page

_COLUMN, _INDENT = Mm(180), Pt(12)
_ACCENT, _INK = RGBColor(0x0B, 0x6B, 0x5D), RGBColor(0x1D, 0x23, 0x29)
# In points: the size, the line, and the space above and below. `one_page` chose for these.
_STYLES = {
    "Normal": (10, 13, 0, 0),
    "List Bullet": (10, 13, 0, 0),
    "Title": (19, 26, 0, 0),
    "Heading 1": (11.5, 15, 7, 0),
    "Heading 2": (10, 13, 4, 0),
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def export(view: View, options: TailoredOptions, ctx: Context) -> bytes:
    page, document = one_page(view, options, ctx), _blank(options.language)
    document.core_properties.title = document.core_properties.author = _fit(page.name)[:255]
    if page.name:
        document.add_paragraph(_fit(page.name), "Title")
    if page.headline:
        document.add_paragraph(_fit(page.headline))
    if page.contacts:
        contacts = document.add_paragraph()
        for number, (text, link) in enumerate(page.contacts):
            contacts.add_run(" · " * bool(number))
            _add_link(contacts, text, link)
    for section in page.sections:
        document.add_heading(section.heading, 1)
        for item in section.items:
            _add_item(document, item)
    if page.skills:
        document.add_heading(page.skills_heading, 1)
        document.add_paragraph(_fit(page.skills_line))
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _blank(language: str) -> Document:
    document = docx.Document()
    properties = document.core_properties
    properties.comments = ""
    properties.created = properties.modified = datetime.datetime.now(datetime.timezone.utc)
    section = document.sections[0]
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(15)
    for name, (size, line, above, below) in _STYLES.items():
        style = document.styles[name]
        # The template's own fonts and rules would win over those set here.
        for element in style.element.xpath(".//w:rFonts | .//w:pBdr | w:rPr/w:spacing"):
            element.getparent().remove(element)
        font, layout = style.font, style.paragraph_format
        font.name, font.size, font.bold = "Arial", Pt(size), name.startswith(("Title", "Heading"))
        font.color.rgb = _ACCENT if name == "Heading 1" else _INK
        style.element.rPr.rFonts.set(qn("w:eastAsia"), "Microsoft YaHei")
        layout.line_spacing, layout.space_before, layout.space_after = (
            Pt(line),
            Pt(above),
            Pt(below),
        )
    dates = document.styles["Heading 2"].paragraph_format.tab_stops
    dates.add_tab_stop(_COLUMN, WD_TAB_ALIGNMENT.RIGHT)
    properties.language = "zh-CN" if language == "zh" else "en"
    return document


def _add_item(document: Document, item: Item) -> None:
    heading = document.add_heading(_fit(item.title), 2)
    if item.dates:
        heading.add_run(f"\t{item.dates}").bold = False
    paragraphs = [heading, *(document.add_paragraph(_fit(line)) for line in item.lines)]
    if item.link:
        paragraphs.append(document.add_paragraph())
        _add_link(paragraphs[-1], bare_address(item.link), item.link)
    for paragraph in paragraphs if item.within else ():
        paragraph.paragraph_format.left_indent = _INDENT
    for bullet in item.bullets:
        layout = document.add_paragraph(_fit(str(bullet)), "List Bullet").paragraph_format
        # A nested dot stands at the tab of the template's list, or its text would stop there.
        layout.left_indent, layout.first_line_indent = Pt(30 if item.within else 12), Pt(-12)


def _add_link(paragraph: Paragraph, text: str, address: str | None) -> None:
    run = paragraph.add_run(_fit(text))
    if address:
        run.font.color.rgb = _ACCENT
        id = paragraph.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        link = OxmlElement("w:hyperlink", {qn("r:id"): id})
        link.append(run.element)
        paragraph._p.append(link)


def _fit(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", " ".join(text.split()))
