"""Hand the public view to an exporter, and write what it makes."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from eos_core._base.errors import EosError, UsageError, explain_os_error
from eos_core._base.files import Folders, write_atomically
from eos_core._base.messages import tr
from eos_core._context import Context
from eos_core._plugins.descriptors import Exporter
from eos_core._plugins.options import build_options
from eos_core._views.view import View


def export(
    ctx: Context, format: str, view: View, options: Mapping[str, Any] | None = None
) -> bytes:
    """Render a public view. `view.left_out_notices()` and `view.problems` say what is missing."""
    if not view.public:
        raise EosError(tr("Only a public view can be exported."))
    exporter = ctx.plugins.get(Exporter, format)
    values = build_options(ctx.plugins, exporter, options or {})
    data: bytes = ctx.plugins.load(exporter)(view, values, ctx.child(view=view))
    return data


def write_output(folders: Folders, path: Path, data: bytes) -> None:
    """Write a file that the user named, atomically, unless it belongs to the archive."""
    path = path.expanduser()
    target = Path(os.path.normcase(os.path.realpath(path)))
    for name in ("config", "experiences", "dismissed", "history", "state", "cache"):
        if target.is_relative_to(os.path.normcase(os.path.realpath(getattr(folders, name)))):
            raise UsageError(
                tr("{path} belongs to the archive.", path=path), tr("Choose another place.")
            )
    if path.is_dir():
        raise UsageError(tr("{path} is a folder.", path=path), tr("Name a file."))
    try:
        if path.exists() and not path.is_file():  # A pipe or a device can't be replaced.
            path.write_bytes(data)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)
    except OSError as error:
        raise explain_os_error(error, tr("Cannot write the file")) from error
