"""Structured formats, other ways of saving a file, and files that cannot be read."""

import io
import json
import zipfile

import pytest

from eos_core import EosError
from eos_resume import reading
from eos_resume.reading import read_resume
from tests.eos_resume.reading import facts, read

POSITIONS = (
    "Company Name,Title,Description,Location,Started On,Finished On\n"
    '示例公司,工程师,"Payments.  ● Built the ledger  ● Cut costs, twice",Remote,Mar 2021,\n'
    "Samplesoft,Analyst Intern,,,2018,Aug 2019\n"
)
JOBS = [
    ("示例公司 · 工程师", "2021-03..now", "Built the ledger", "Cut costs, twice"),
    ("Analyst Intern at Samplesoft", "2018..2019-08"),
]
TEXT = (
    "工作经历\n示例公司 | 工程师 | 2021年3月至今\n- Built the ledger\n- Cut costs, twice\n"
    "Analyst Intern, Samplesoft (2018 - Aug 2019)\n"
)
WORK = [
    {
        "name": "示例公司",
        "position": "工程师",
        "startDate": "2021-03",
        "highlights": ["Built the ledger", "Cut costs, twice"],
    },
    {
        "Company": "Samplesoft",
        "position": "Analyst Intern",
        "start_date": 2018,
        "endDate": "2019/8",
    },
]
EXPORT = {
    "Positions.csv": POSITIONS,
    "Profile.csv": "First Name,Last Name,Headline\nSam,Sample,Data Engineer\n",
    "Education.csv": "School Name,Start Date,End Date,Notes,Degree Name\n"
    "Example School,2014,,,BSc\n",
    "Projects.csv": "Title,Description,Url,Started On,Finished On\nKiln,,https://example.com,,\n",
    "Volunteering.csv": "Company Name,Role,Cause,Started On,Finished On\nClub,Tutor,,2015,2016\n",
    "Skills.csv": "Name\nGo\n",
    "messages.csv": "FROM,CONTENT\nSomeone,Private\n",
}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gbk"])
@pytest.mark.parametrize(
    "text",
    [TEXT, POSITIONS, json.dumps({"work": WORK}, ensure_ascii=False, indent=1)],
    ids=["text", "csv", "json"],
)
def test_the_content_decides_however_it_was_saved(tmp_path, text, encoding, line_end):
    assert facts(read(tmp_path, text.replace("\n", line_end).encode(encoding), "download")) == JOBS


@pytest.mark.parametrize(
    "text",
    [
        f"```csv\n{POSITIONS}```\n",
        POSITIONS.replace(",2018,", ",2018.0,"),
        TEXT.replace(" ", "\xa0"),
        TEXT.replace("- Cut", "\x1b[32m- Cut\x1b[0m"),
        TEXT + "\0",
    ],
    ids=["fence", "float", "nbsp", "colour", "nul"],
)
def test_what_copying_and_spreadsheets_add_is_ignored(tmp_path, text):
    assert facts(read(tmp_path, text.encode())) == JOBS


@pytest.mark.parametrize("separator", [";", "\t", "|"])
def test_csv_with_notes_another_separator_and_other_columns_first(tmp_path, separator):
    rows = [
        ["Notes:"],
        ['"Exported, then edited"'],
        [],
        ["finished on", " TITLE ", "Started On", "Company Name", "Description"],
        ["", "工程师", "Mar-21", "示例公司", '"- Built the ledger\n- Cut costs, twice"'],
        ["", "", "", "", ""],
        ["08/2019", "Analyst Intern", "2018", "Samplesoft", ""],
    ]
    text = "\n".join(separator.join(row) for row in rows)
    assert facts(read(tmp_path, text.encode(), "Positions.csv")) == JOBS


@pytest.mark.parametrize("unpacked", [False, True])
def test_a_linkedin_export(tmp_path, unpacked):
    if unpacked:
        for name, content in EXPORT.items():
            (tmp_path / name).write_text(content, "utf-8")
        resume = read_resume(tmp_path)
    else:
        resume = read(tmp_path, zipped({f"Export/{k}": v for k, v in EXPORT.items()}), "export.zip")
    others = [("BSc, Example School", "2014..now"), ("Kiln", ".."), ("Tutor at Club", "2015..2016")]
    assert facts(resume) == JOBS + others
    assert [entry.type for entry in resume.entries][:2] == ["work", "internship"]
    assert (resume.name, resume.headline) == ("Sam Sample", "Data Engineer")
    assert (resume.skipped, resume.unread) == (["Skills.csv"], [])


def test_one_bad_file_of_an_export_costs_only_itself(tmp_path):
    resume = read(tmp_path, zipped({"Positions.csv": POSITIONS, "Education.csv": "a,b\n"}), "x.zip")
    assert facts(resume) == JOBS
    assert resume.unread[0].startswith("Education.csv: it has no header row")


@pytest.mark.parametrize(
    ("start", "end", "period", "told"),
    [
        ("2020", "soon", "2020..", "'soon' is not a date"),
        ("01/02/2020", "Present", "2020..now", "Only 2020 is kept"),
        ("2021", "2020", "..", "ends (2020) before it starts"),
    ],
)
def test_a_doubtful_date_is_reported_and_never_guessed(tmp_path, start, end, period, told):
    text = json.dumps(
        {"work": [{"name": "Samplesoft", "startDate": start, "endDate": end}, {"x": 1}]}
    )
    resume = read(tmp_path, text, "resume.json")
    assert facts(resume) == [("Samplesoft", period)]
    assert told in resume.unread[0]
    assert "Item 2 of “work” has no name" in resume.unread[1]


OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
HEADER = "Company Name,Title,Started On\n"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.doc", OLE + bytes(99), "old Word file"),
        ("a.docx", OLE + "EncryptedPackage".encode("utf-16-le"), "locked with a password"),
        ("a.docx", zipped({"word/document.xml": "<"}), "damaged Word file"),
        ("a.docx", zipped({"word/document.xml": "<"})[:40], "damaged Word file"),
        ("a.odt", zipped({"mimetype": "x"}), "not one of Word's"),
        ("a.zip", zipped({"photo.txt": "x"}), "not a LinkedIn export"),
        ("a.rtf", b"{\\rtf1 x}", "Rich Text"),
        ("a.png", b"\x89PNG\r\n", "a picture"),
        ("a.pdf", bytes(range(256)) * 3, "damaged"),
        ("a.txt", b" \n", "empty"),
        ("a.json", b'{"work": [\n}', "line 2: not valid JSON"),
        ("a.json", b'{"name": "x"}', "not a JSON Resume"),
        ("a.json", b"[" * 200 + b"]" * 200, "100 levels"),
        ("a.csv", b"a,b\n1,2\n", "no header row"),
        ("a.csv", f'{HEADER}A,B,2020\n"A,B,2020\n'.encode(), "line 3: the row cannot be read"),
        ("a.csv", f"{HEADER}A, Inc,B,2020\n".encode(), "line 2: .*more cells"),
        ("a.csv", f"Title,{HEADER}".encode(), "both named 'title'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, name, content, cause):
    with pytest.raises(EosError, match=f"^{name}: .*{cause}"):
        read(tmp_path, content, name)


def test_the_limits(tmp_path, monkeypatch):
    with (tmp_path / "big.pdf").open("wb") as file:
        file.truncate(21 * 2**20)
    with pytest.raises(EosError, match=r"21\.0 MB, and a resume may be 20 MB"):
        read_resume(tmp_path / "big.pdf")
    with pytest.raises(EosError, match="50,001 lines"):
        read(tmp_path, b"a\n" * 50_001)
    monkeypatch.setattr(reading, "MAX_UNPACKED", 100)
    with pytest.raises(EosError, match="unpacks to more than"):
        read(tmp_path, zipped(EXPORT), "export.zip")
