"""Reads the file that is to be audited."""

from __future__ import annotations

import sys
from pathlib import Path

from eos_core import Connector, Context, Draft, EosError, Notice, decode_text
from eos_llm._audit.models import MAX_CHARACTERS
from eos_llm._proposals import heading_of

_MAX_BYTES = 4 * MAX_CHARACTERS + 4
_DOCUMENTS = (b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")


def read_text(name: str, ctx: Context) -> str:
    """The text of a file, or of stdin for `-`. Other formats go through the resume connector."""
    if name == "-":
        data = sys.stdin.buffer.read(_MAX_BYTES + 1) if sys.stdin else b""
        if data.startswith(_DOCUMENTS):
            raise EosError("Only text can be piped in.", "Give the document's name instead of -.")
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
        raise EosError(f"{name} is over {MAX_CHARACTERS:,} characters long.", "Audit it in parts.")
    if "\0" in text:
        raise EosError(f"{name} is not text.", "Give plain text, Markdown, PDF or Word.")
    if not text.strip():
        raise EosError(f"{name} is empty.")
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
        raise EosError(f"No resume entry was found in {name}.", "Save it as plain text.")
    ctx.notify(
        Notice(
            f"Only the entries of {name} are checked, and line numbers count those. "
            "For its summary and skills too, save it as plain text.",
            "info",
        )
    )
    return "\n".join(lines)
