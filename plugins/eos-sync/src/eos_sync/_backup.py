"""A backup is a zip of a home's files, with `checksums.json` giving the SHA-256 of each."""

import hashlib
import io
import json
import re
import zipfile
import zlib
from pathlib import Path
from typing import IO

from eos_core import MAX_RECORD_BYTES, Context, EosError
from eos_sync._messages import tr
from eos_sync._snapshot import is_shared, snapshot

MAX_UNPACKED_BYTES = 2**30
UNREADABLE = "unreadable/"
_CHECKSUMS = "checksums.json"
_HISTORY = r"history/(operations/\d{8}-\w+\.json|versions/[0-9a-f]+\.(json|z))"
_STRAY = rf"{UNREADABLE}[^./\\:\0][^/\\:\0]*"


def _belongs(path: str) -> bool:
    return is_shared(path) or bool(re.fullmatch(f"{_HISTORY}|{_STRAY}", path))


def gather(ctx: Context) -> dict[str, bytes]:
    """Everything at one moment. A file that cannot be read as a record is still the user's."""
    with ctx.archive.locked():
        files = snapshot(ctx)
        readable = (
            {ctx.archive.stored(s.id).where for s in ctx.archive.summaries()}
            if ctx.archive.problems
            else None
        )
        found = {
            f.relative_to(ctx.folders.home).as_posix(): f for f in ctx.folders.history.glob("*/*")
        }
        if readable is not None:
            strays = (f for f in ctx.folders.experiences.glob("*") if str(f) not in readable)
            found.update(
                {UNREADABLE + file.name: file for file in strays if ".json" in file.name.lower()}
            )
        found = {path: file for path, file in found.items() if _belongs(path) and file.is_file()}
        _check_total(sum(map(len, files.values())) + sum(f.stat().st_size for f in found.values()))
        return {**files, **{path: file.read_bytes() for path, file in found.items()}}


def pack(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as backup:
        checksums = {path: hashlib.sha256(data).hexdigest() for path, data in files.items()}
        backup.writestr(_CHECKSUMS, json.dumps({"format": 1, "sha256": checksums}, indent=2))
        for path, data in files.items():
            backup.writestr(path, data)
    return buffer.getvalue()


def unpack(source: Path | IO[bytes]) -> dict[str, bytes]:
    """The files of a backup, once all of it has been checked."""
    try:
        with zipfile.ZipFile(source) as backup:
            members = [member for member in backup.infolist() if not member.is_dir()]
            _check_members(members)
            files = {member.filename: _read(backup, member) for member in members}
        listing = json.loads(files.pop(_CHECKSUMS))
        if listing["format"] != 1:
            raise EosError(tr("The backup is in a newer format."), tr("Upgrade ExperienceOS."))
        checksums = dict(listing["sha256"])
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        ValueError,
        KeyError,
        TypeError,
    ) as error:
        raise EosError(
            tr("The file is damaged, or is not a backup ({error}).", error=error)
        ) from None
    for path in {**checksums, **files}:
        if path not in files or hashlib.sha256(files[path]).hexdigest() != checksums.get(path):
            raise EosError(
                tr("The backup is damaged: {path} does not match its checksum.", path=path)
            )
    return files


def _read(backup: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """In steps, so that a member which lies about its size cannot fill the memory."""
    with backup.open(member) as file:
        return b"".join(iter(lambda: file.read(2**20), b""))


def _check_total(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise EosError(
            tr(
                "The backup unpacks to {size} GB, past the limit of 1 GB.",
                size=f"{size / 2**30:.1f}",
            )
        )


def _check_members(members: list[zipfile.ZipInfo]) -> None:
    _check_total(sum(member.file_size for member in members))
    names = [member.filename for member in members]
    for member in members:
        if member.filename != _CHECKSUMS and not _belongs(member.filename):
            raise EosError(
                tr(
                    "The zip holds {path}, which is outside what a home has.",
                    path=repr(member.filename),
                )
            )
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise EosError(
                tr("{path} is packed with a method that backups don't use.", path=member.filename)
            )
        if is_shared(member.filename) and member.file_size > MAX_RECORD_BYTES:
            raise EosError(
                tr("{path} is past the limit of 32 MB for a record.", path=member.filename)
            )
    if _CHECKSUMS not in names or len(set(names)) < len(names):
        raise EosError(
            tr("The zip is not a backup: it needs checksums.json, and each file only once.")
        )
