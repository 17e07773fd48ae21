"""Open a file, tell its format from its content, and hand it to the reader of that format."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from eos_core import EosError, decode_text, os_reason
from eos_resume._messages import tr
from eos_resume.formats import linkedin
from eos_resume.layout.lines import Line, check_length
from eos_resume.parsing.entries import read_lines
from eos_resume.resume import Resume

MAX_BYTES = 20 * 2**20
MAX_UNPACKED = 2**30
_MAX_WORD_XML = 50 * 2**20
_AS_DOCX = tr.mark("Save it as .docx or PDF, and import that.")
_OTHER_FORMATS = {
    rb"\{\\rtf": (tr.mark("it is Rich Text (.rtf), which cannot be read"), _AS_DOCX),
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP": (
        tr.mark("it is a picture, with no text that can be read"),
        tr.mark("Run it through OCR, or import the document that it was made from."),
    ),
}


def read_resume(path: Path) -> Resume:
    """Raises EosError, with a message that names the file and the cause."""
    with _naming(path.name or str(path)):
        if path.is_dir():
            return _read_folder(path)
        with path.open("rb") as file:
            is_zip = file.read(2) == b"PK"
        resume = _read_zip(path) if is_zip else None
        return resume or _read_document(_contents(path), path.suffix.lower())


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem, hint = os_reason(error), tr("Check the path.")
        raise EosError(tr("{file}: {problem}.", file=name, problem=problem), hint) from None
    except EosError as error:
        problem = error.message.rstrip(".。")
        raise EosError(tr("{file}: {problem}.", file=name, problem=problem), error.hint) from None


def _contents(path: Path) -> bytes:
    _check_size(path.stat().st_size)
    with path.open("rb") as file:
        return file.read(MAX_BYTES)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise EosError(
            tr(
                "it is {size} MB, and a resume may be {most} MB",
                size=f"{size / 2**20:.1f}",
                most=MAX_BYTES >> 20,
            ),
            hint=tr("Save a copy without its pictures."),
        )


def _read_document(data: bytes, suffix: str) -> Resume:
    # Each reader is imported when needed, because their libraries are slow to load.
    if b"%PDF-" in data[:1024] and (suffix == ".pdf" or data.lstrip().startswith(b"%PDF-")):
        from eos_resume.formats.pdf import read_pdf

        return _from_lines(*read_pdf(data))
    if data.startswith(b"PK\x03\x04"):
        from eos_resume.formats.docx import read_docx

        return _from_lines(read_docx(data))
    return _read_text(_text_of(data, suffix), suffix)


def _text_of(data: bytes, suffix: str) -> str:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise EosError(
                tr("it is locked with a password"), hint=tr("Save a copy with no password.")
            )
        raise EosError(tr("it is an old Word file (.doc), which cannot be read"), hint=tr(_AS_DOCX))
    for signature, (message, hint) in _OTHER_FORMATS.items():
        if re.match(signature, data, re.DOTALL):
            raise EosError(tr(message), tr(hint))
    try:
        text = decode_text(data).lstrip("\ufeff")
    except EosError:
        if suffix not in (".pdf", ".docx", ".doc", ".zip"):
            raise
        text = "\0"
    if not text.strip():
        raise EosError(tr("the file is empty"))
    sample = text[:4000].rstrip("\x1a")
    if len(re.findall("[\x00-\x08\x0e-\x1a]", sample)) > len(sample) // 100:
        raise EosError(
            tr("it is damaged, or not a PDF, Word, Markdown, text, JSON or CSV file"),
            hint=tr("Download or export it again."),
        )
    # What copying from a terminal, a web page or a chat leaves in a text.
    text = re.sub(r"\x1b\[[0-9;]*m|[\0\x1a]", "", text).replace("\xa0", " ")
    fenced = re.fullmatch(r"\s*```\w*\n(.*\n)```\s*", text, re.DOTALL)
    return fenced[1] if fenced else text


def _read_text(text: str, suffix: str) -> Resume:
    if suffix == ".json" or re.match(r'\s*(?://.*\n\s*)*\{\s*["}/]', text):
        from eos_resume.formats.json_resume import read_json_resume

        return read_json_resume(text)
    if table := linkedin.find_table(text):
        resume = Resume()
        linkedin.read_table(table, resume)
        return resume
    if suffix in (".csv", ".tsv"):
        raise _unknown_table()
    check_length(text.count("\n"))
    if suffix in (".md", ".markdown") or re.search(r"(?mi)^#{1,3} \S[^#\n]*$|^ *<h[1-3]\b", text):
        from eos_resume.formats.markdown import read_markdown

        if re.search(r"(?mi)^#|\*\*|<h[1-6]\b|^[-=]{3,}$", text):
            return _from_lines(read_markdown(text))
    from eos_resume.formats.text import read_text

    return _from_lines(read_text(text))


def _unknown_table() -> EosError:
    return EosError(
        tr("it has no header row with the columns of any file of LinkedIn's export"),
        hint=tr("Positions.csv needs Company Name, Title and Started On."),
    )


def _from_lines(lines: list[Line], unread: list[str] | None = None) -> Resume:
    resume = read_lines(lines)
    resume.unread += unread or []
    resume.text = "\n".join(
        "- " * line.bullet + " | ".join(line.cells + line.aside + line.links) for line in lines
    )
    return resume


def _read_zip(path: Path) -> Resume | None:
    """LinkedIn's export, or None for a Word document, which is a zip too."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > MAX_UNPACKED:
                raise EosError(
                    tr(
                        "it unpacks to more than {most} GB, which is the limit",
                        most=MAX_UNPACKED >> 30,
                    )
                )
            names = {member.filename for member in members}
            if any(name.startswith("word/document") for name in names):
                markup = sum(m.file_size for m in members if m.filename.endswith(".xml"))
                if markup > _MAX_WORD_XML:
                    raise EosError(
                        tr("its text unpacks to more than {most} MB", most=_MAX_WORD_XML >> 20)
                    )
                return None
            if names & {"mimetype", "[Content_Types].xml", "Index/Document.iwa"}:
                raise EosError(
                    tr("it is an office document, but not one of Word's"), hint=tr(_AS_DOCX)
                )
            files = {}
            for member in members:
                name = PurePosixPath(member.filename.replace("\\", "/")).name
                if _part_of_export(name) in linkedin.FILES:
                    _check_size(member.file_size)
                    if member.flag_bits & 1:
                        raise EosError(
                            tr("it is locked with a password"), hint=tr("Unpack it first.")
                        )
                    files[name] = archive.read(member)
            return _read_export(files, [PurePosixPath(name).name for name in names])
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        is_word = path.suffix.lower() == ".docx"
        problem = tr("it is a damaged Word file") if is_word else tr("it is a damaged zip file")
        raise EosError(problem, hint=tr("Download or export it again.")) from None


def _read_folder(folder: Path) -> Resume:
    names = [path.name for path in folder.iterdir()]
    wanted = (name for name in names if _part_of_export(name) in linkedin.FILES)
    return _read_export({name: _contents(folder / name) for name in wanted}, names)


def _part_of_export(name: str) -> str | None:
    found = re.fullmatch(r"([a-z]+)(?:[ _]\(?\d+\)?)?\.csv", name.lower())
    return found[1] if found else None


def _read_export(files: dict[str, bytes], names: list[str]) -> Resume:
    if not files:
        raise EosError(
            tr("it is not a LinkedIn export: it holds no Positions.csv or other such file"),
            hint=tr("Ask LinkedIn for the larger data archive, or name the resume's own file."),
        )
    resume = Resume()
    for name in sorted(files, key=lambda name: linkedin.FILES.index(_part_of_export(name))):
        try:
            with _naming(name):
                table = linkedin.find_table(_text_of(files[name], ".csv"))
                if table is None:
                    raise _unknown_table()
                linkedin.read_table(table, resume)
        except EosError as error:
            resume.unread.append(error.message)
    resume.skipped = sorted(n for n in names if _part_of_export(n) in linkedin.OTHER_FILES)
    return resume
