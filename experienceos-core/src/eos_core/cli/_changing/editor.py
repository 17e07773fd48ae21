"""`edit`: a record in the user's editor. What was typed is never thrown away."""

import itertools
import os
import shlex
import shutil
import subprocess
from pathlib import Path

from eos_core import terminal
from eos_core._base.errors import ConflictError, EosError, os_reason
from eos_core._base.events import NextStep
from eos_core._base.files import write_atomically
from eos_core._base.ids import revision_of
from eos_core._base.messages import tr
from eos_core._cases.records import replace_experience
from eos_core._context import Context
from eos_core._model.codec import decode_record, encode_record
from eos_core._storage.protocol import check_revision
from eos_core.cli._common.arguments import IdArgument, named
from eos_core.terminal import note, say


def _editor() -> list[str]:
    chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    if chosen:
        words = [chosen] if os.path.isfile(chosen) else shlex.split(chosen, posix=os.name != "nt")
        return [word.strip('"') for word in words]
    if not terminal.interactive():
        raise EosError(
            tr("There is no terminal to edit in."),
            tr("Set EDITOR."),
            [
                NextStep(
                    tr("To change one field"),
                    (
                        "set",
                        "ID",
                        "FIELD",
                        "VALUE",
                    ),
                )
            ],
        )
    return [next(filter(shutil.which, ("nano", "vi", "notepad")), "vi")]


def _open(editor: list[str], file: Path) -> None:
    try:
        status = subprocess.call([shutil.which(editor[0]) or editor[0], *editor[1:], str(file)])
    except OSError as error:
        raise EosError(
            tr(
                "Cannot start the editor {editor!r}: {strerror}.",
                editor=editor[0],
                strerror=os_reason(error),
            )
        ) from None
    if status:
        raise EosError(
            tr("The editor ended with status {status}, so nothing was saved.", status=status)
        )


def _save(ctx: Context, id: str, data: bytes, revision: str, readable: bool) -> str:
    edited = decode_record(data, id)
    if edited.id != id:
        raise EosError(tr("The id must stay {id}.", id=id))
    if readable:
        return replace_experience(ctx, edited, revision).title
    with ctx.archive.change("edit") as transaction:
        check_revision(id, ctx.archive.stored(id), revision)
        transaction.put_bytes(id, encode_record(edited))
    return edited.title


def edit(ctx: Context, reference: IdArgument) -> None:
    """Open a record in VISUAL or EDITOR. An invalid edit is reopened, never discarded."""
    id, editor = ctx.archive.resolve(reference), _editor()
    original = ctx.archive.stored(id).data
    readable = all(problem.id != id for problem in ctx.archive.problems)
    given = encode_record(decode_record(original, id)) if readable else original
    file = ctx.folders.state / "edits" / f"{id}-{os.urandom(3).hex()}.json"
    write_atomically(file, given)
    settled = False
    try:
        for attempt in itertools.count():
            _open(editor, file)
            if (typed := file.read_bytes()) == given:
                note(tr("Nothing was changed."))
                return
            try:
                title = _save(ctx, id, typed, revision_of(original), readable)
                say(tr("Saved {record}", record=named(ctx, id, title)))
                settled = True
                return
            except EosError as error:
                if isinstance(error, ConflictError) or not _try_again(error, attempt):
                    raise
    finally:
        if settled or not file.exists() or file.read_bytes() == given:
            file.unlink(missing_ok=True)
        else:
            note(tr("Your text is kept in {file}", file=file))


def _try_again(error: EosError, attempt: int) -> bool:
    """With no terminal to ask on, as with an editor in a window of its own, reopen twice."""
    if not terminal.interactive() and attempt == 2:
        return False
    note(f"{error.message} {error.hint or ''}")
    return not terminal.interactive() or terminal.confirm(tr("Open it again?"), default=True)


edit_app = terminal.app(edit)
