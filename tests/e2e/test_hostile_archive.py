"""Every installed exporter, over an archive that is full of things that must not come out."""

import json
import re
import zipfile
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from eos_core import CLAIM_FIELDS, Context, Exporter

pytestmark = pytest.mark.files_only  # The records are written as a hostile hand would write them.

EXPORTERS = {each.name: each for each in Context("no-such-home").plugins.all(Exporter)}
FLAGS = {
    "": [],
    "one_page": ["--one-page"],
    "all": ["--all"],
    "timeline": ["--timeline"],
    "lang": ["--lang", "zh"],
}


def _runs():
    """Each exporter as it comes, and with each flag that it has."""
    plugins = Context("no-such-home").plugins
    for name, exporter in EXPORTERS.items():
        model = plugins.options_model(exporter)
        for option, flags in FLAGS.items():
            if not option or (model and option in model.model_fields):
                yield pytest.param([name, *flags], id=f"{name}-{option}".strip("-"))


each_run = pytest.mark.parametrize("run", list(_runs()))
each_exporter = pytest.mark.parametrize("name", EXPORTERS)

MARKUP = (
    "</title></textarea></script><script>evil()</script><img src=x onerror=evil()> \"'><evil> <!-- "
    "[evil](javascript:evil()) ![evil](//evil.test/a.png) **evil** _evil_ ~~evil~~ a|b "
    "&amp; &#60; {{ 7*191 }} {% if evil %} ${evil} %(evil)s {0} \\ [red]evil[/red]"
    "\n# evil\n\n- evil\n> evil\n\n    evil\n===\n```\n[evil]: //evil.test\n1. evil #"
)
SECRETS = (
    "/home/leak1/a.txt, /Users/leak2/My Files/leak3.txt, C:\\Users\\leak4\\a, D:/leak5/a, "
    "~/leak6, \\\\leak7\\share\\a, https://leak8:leak9@example.com/a, "
    "https://example.com/a?token=leak10, leak11@example.org, password=leak12, "
    f"ghp_leak13{'a' * 30}, 位于/home/leak14/项目，kept: /api/cart"
)
SHA = "1234abcd" * 5


def write(home, name, **record):
    (home / "experiences").mkdir(parents=True, exist_ok=True)
    record = {"schema_version": 3, "id": f"exp_{name}", "status": "active", **record}
    (home / "experiences" / f"exp_{name}.json").write_text(json.dumps(record), encoding="utf-8")


def everywhere(text, **changes):
    """A record with this text in every field that takes any."""
    evidence = [
        {"id": "ev_1", "location": f"https://example.com/a/b/commit/{SHA}", "description": text},
        {"id": "ev_2", "kind": "doc", "location": "https://example.com/doc", "description": text},
    ]
    claim = {"text": text, "detail": text, "theme": text, "names_theme": True, "release": text}
    claim |= {"date": "2024-05-06", "evidence": ["ev_1"], "created_by": text}
    return {
        **dict.fromkeys(("title", "context", "description"), text),
        **{field: [{**claim, "id": f"cl_{field}"}] for field in CLAIM_FIELDS},
        "role": f"role {text}",
        "organization": f"organization {text}",
        "type": "work",
        "period": {"start": "2024-01", "end": "2024-12"},
        "technology": [text],
        "tags": [text],
        "evidence": evidence,
        **changes,
    }


@pytest.fixture
def hostile(eos, home):
    """`leak` never comes out. `PRIVATE`, `THOUGHT` and `DRAFT` each do only when asked for."""
    home.mkdir()
    headline = json.dumps(MARKUP + " " + SECRETS, ensure_ascii=False)
    (home / "config.toml").write_text(f"[profile]\nheadline = {headline}\n", encoding="utf-8")
    eos("config", "set", "profile.name", "name " + MARKUP)
    eos("config", "set", "profile.email", "me@example.com")
    eos("config", "set", "profile.url", "javascript:evil()")
    eos("config", "set", "profile.identities", "leak20@example.org")
    write(home, "markup", **everywhere(MARKUP))
    write(home, "secrets", **everywhere(SECRETS, reflection="THOUGHT " + SECRETS))
    write(home, "draft", **everywhere("DRAFT " + SECRETS, status="draft"))
    write(home, "archived", **everywhere("leak21", status="archived"))
    write(home, "private", **everywhere("PRIVATE " + SECRETS, visibility="private"))
    evidence = [
        {"location": "https://example.com/PRIVATE", "description": "PRIVATE", "private": True},
        {"location": "notes/PRIVATE.md", "description": "PRIVATE"},
        {"location": "/home/leak22/plan.pdf"},
        {"location": "C:\\Users\\leak23\\plan.pdf", "kind": "doc"},
        {"location": "file:///home/leak24/plan.pdf", "kind": "url"},
        {"location": "https://leak25:leak26@example.com/a.git", "kind": "repo"},
        {"location": "https://example.com/report?private_token=leak27"},
        {"location": "https://example.com/leak28", "description": "leak29", "pending": True},
        {"location": "mailto:leak30@example.org", "kind": "url"},
        {"location": "javascript:evil()", "kind": "url"},
        {"location": " JaVa\tScript:evil()//https://example.com", "kind": "url"},
        {"location": "data:text/html,<script>evil()</script>", "kind": "url"},
        {"location": 'https://example.com/a) "onclick="evil()"><evil>[b](javascript:evil())'},
    ]
    evidence = [{"id": f"ev_{n}", **item} for n, item in enumerate(evidence)]
    claims = [
        {"text": f"Claim {n}", "date": "2024-03", "evidence": [item["id"]]}
        for n, item in enumerate(evidence)
    ]
    pending = {"text": "leak31", "date": "2024-03", "pending": True}
    for number in (0, 5, 10):  # Few enough to a record that every claim is a leading one.
        write(
            home,
            f"links{number}",
            title=f"Links {number}",
            period={"start": "2024"},
            contribution=[pending, *claims[number : number + 5]],
            evidence=evidence,
            proposals=[{"target": "title", "was": "Links", "value": "leak32"}],
            imports=[{"connector": "git", "key": "leak33", "seen": ["leak34"]}],
            source={"origin": "git_repo", "ref": "/srv/leak35"},
            unknown_key="leak36",
        )


def exported(eos, name, *flags, code=0):
    """The output as text: of a Word file, the XML of all its parts."""
    file = eos.home.parent / "exported"
    result = eos("export", name, *flags, "--out", file, code=code)
    if not zipfile.is_zipfile(file):
        return file.read_text(encoding="utf-8"), result.err
    with zipfile.ZipFile(file) as parts:
        names = ("word/document.xml", "word/_rels/document.xml.rels", "docProps/core.xml")
        return "".join(parts.read(name).decode() for name in names), result.err


class Reading(HTMLParser):
    """What a reader gets from an export: its text, its elements and its links."""

    def __init__(self, name, output):
        super().__init__()
        self.pieces, self.elements, self.links, self._inside = [], [], [], None
        media_type = EXPORTERS[name].media_type
        if "json" in media_type:
            self._walk(json.loads(output))
        elif "markdown" in media_type:
            self.feed(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(output))
        elif "html" in media_type:
            self.feed(output)
        elif "wordprocessingml" in media_type:
            self.feed(output.partition("<cp:coreProperties")[0].replace("</w:p>", " </w:p>"))
            self.links = [a["target"] for _, a in self.elements if "targetmode" in a]
        else:
            self.pieces.append(output)
        self.text = " ".join("".join(self.pieces).split())

    def _walk(self, value, key=""):
        if isinstance(value, dict | list):
            for name, item in value.items() if isinstance(value, dict) else enumerate(value):
                self._walk(item, name)
        elif key == "url" and isinstance(value, str):
            self.links.append(value)
        elif key != "$schema":
            self.pieces.append(f" {value} ")

    def handle_starttag(self, tag, attributes):
        self._inside = tag
        self.elements.append((tag, dict(attributes)))
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_endtag(self, tag):
        self._inside = None

    def handle_data(self, data):
        if self._inside not in ("style", "script"):
            self.pieces.append(data)
        if self._inside in ("script", "a", "em", "strong", "code", "s", "h1", "li"):
            assert data.strip() not in ("evil", "evil()"), f"It became <{self._inside}>."


def test_the_first_party_formats_are_among_those_tried():
    assert {"markdown", "review", "stories", "html", "json-resume", "docx"} <= set(EXPORTERS)


@each_run
def test_nothing_private_comes_out_and_all_text_stays_text(eos, hostile, run):
    output, _ = exported(eos, *run)
    assert re.findall(r"leak\d+|PRIVATE|THOUGHT|DRAFT", output) == []
    reading = Reading(run[0], output)
    for kept in ("[local path]", "[credential]", "[email]", "kept: /api/cart"):
        assert kept in reading.text
    whole = " ".join(MARKUP.split())
    assert reading.text.count(whole) == reading.text.count("<script>evil()</script><img") > 1
    assert "1337" not in reading.text
    for tag, attributes in reading.elements:
        assert tag not in ("evil", "img", "pre", "textarea")
        assert not [name for name in attributes if name.startswith("on")]
    safe = r"https://example\.com/|mailto:me@example\.com$|#[\w-]+$|data:,$"
    assert [link for link in reading.links if not re.match(safe, link)] == []


@each_exporter
@pytest.mark.parametrize(
    ("flags", "allowed"),
    [
        (["--include", "private"], {"PRIVATE"}),
        (["--include", "reflections"], {"THOUGHT"}),
        (["--status", "active,draft"], {"DRAFT"}),
    ],
)
def test_each_widening_brings_in_its_own_kind_and_never_a_secret(
    eos, hostile, name, flags, allowed
):
    output, _ = exported(eos, name, *flags)
    found = set(re.findall(r"leak\d+|PRIVATE|THOUGHT|DRAFT", output))
    assert found <= allowed
    assert found or allowed == {"THOUGHT"}  # A format may have no place for a reflection.
    assert not [
        link for link in Reading(name, output).links if re.match(r"(?i)\W*(java|file)", link)
    ]


@each_run
def test_an_undated_record_shows_no_date(eos, home, run):
    stamps = dict.fromkeys(("created_at", "updated_at"), "2023-02-03T04:05:06Z")
    write(home, "new", title="Chess bot", contribution=["Wrote the search"], **stamps)
    write(home, "old", schema_version=1, title="Go bot", period={"start": "1970-01", "end": None})
    text = Reading(run[0], exported(eos, *run)[0]).text
    assert "Chess bot" in text
    assert re.findall(r"\d{4}|\b[Pp]resent\b|至今|None|null", text) == []


@each_exporter
def test_an_unreadable_record_is_named_and_the_rest_is_written(eos, home, name):
    write(home, "good", **everywhere("Readable"))
    (home / "experiences" / "exp_torn.json").write_text('{"title": "Tor')
    output, said = exported(eos, name, code=1)
    assert "exp_torn" in said
    assert "Readable" in output


@each_exporter
def test_a_file_of_the_archive_is_never_overwritten(eos, home, name):
    write(home, "good", title="Readable")
    file = home / "experiences" / "exp_good.json"
    before = file.read_bytes()
    assert "belongs to the archive" in eos("export", name, "--out", file, code=2).err
    assert file.read_bytes() == before
