"""Reads the file that is to be audited."""

from __future__ import annotations

import sys
from pathlib import Path

from eos_core import Connector, Context, Draft, EosError, Notice, decode_text
from eos_llm._heading import heading_of
from eos_llm._messages import tr
from eos_llm.audit.models import MAX_CHARACTERS

_MAX_BYTES = 4 * MAX_CHARACTERS + 4
_DOCUMENTS = (b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")


def read_text(name: str, ctx: Context) -> str:
    """The text of a file, or of stdin for `-`. Other formats go through the resume connector."""
    if name == "-":
        data = sys.stdin.buffer.read(_MAX_BYTES + 1) if sys.stdin else b""
        if data.startswith(_DOCUMENTS):
            raise EosError(
                tr("Only text can be piped in."), tr("Give the document's name instead of -.")
            )
    else:
        with Path(name).expanduser().open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
        if data.startswith(_DOCUMENTS) or name.lower().endswith(".json"):
            return _resume_entries(name, ctx)
    try:
        text = decode_text(data) if len(data) <= _MAX_BYTES else None
    except EosError as error:
        raise EosError(f"{name}: {error.message}", error.hint) from None
    if text is None or len(text) > MAX_CHARACTERS:
        raise EosError(
            tr("{name} is over {limit} characters long.", name=name, limit=f"{MAX_CHARACTERS:,}"),
            tr("Audit it in parts."),
        )
    if "\0" in text:
        raise EosError(
            tr("{name} is not text.", name=name), tr("Give plain text, Markdown, PDF or Word.")
        )
    if not text.strip():
        raise EosError(tr("{name} is empty.", name=name))
    return text


def _resume_entries(name: str, ctx: Context) -> str:
    connector = ctx.plugins.get(Connector, "resume")
    options = ctx.plugins.options_model(connector)
    lines = []
    for found in ctx.plugins.load(connector)(name, options and options(), ctx):
        if isinstance(found, Draft):
            entry = found.experience
            lines += [f"# {heading_of(entry)}", entry.context, "", entry.description]
            lines += [f"- {' '.join(claim.text.split())}" for _, claim in entry.claims()]
    if not lines:
        raise EosError(
            tr("No resume entry was found in {name}.", name=name), tr("Save it as plain text.")
        )
    ctx.notify(
        Notice(
            tr(
                "Only the entries of {name} are checked, and line numbers count those. "
                "For its summary and skills too, save it as plain text.",
                name=name,
            ),
            "info",
        )
    )
    return "\n".join(lines)
