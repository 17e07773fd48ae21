"""Tell `eos update` what there is to read, without starting git when nothing has changed."""

import hashlib
import os
from collections.abc import Iterator
from typing import Any

from eos_core import Context
from eos_git.reimport.known_clones import KnownClones
from eos_git.repository.discovery import find_repositories
from eos_git.repository.layout import stamp


def fingerprint(source: str, ctx: Context) -> dict[str, str]:
    """A stamp for each repository at or below `source`, by its real path."""
    folder = os.path.realpath(os.path.expanduser(source))
    # Searching every working tree is slow, so of nested repositories only known ones are watched.
    found = list(find_repositories(folder, nested=False))
    if found != [folder]:
        below = (c for c in KnownClones(ctx.folders).all() if c.folder.startswith(folder + os.sep))
        found += [clone.folder for clone in below if clone.is_there]
    settings = repr((ctx.profile.identities, ctx.profile.email, ctx.settings.get("git.forges")))
    return {
        path: hashlib.sha256(os.fsencode(stamp(path) + settings)).hexdigest()[:16]
        for path in map(os.path.realpath, found)
    }


def known(ctx: Context) -> Iterator[tuple[str, dict[str, Any], list[str]]]:
    """The clones that were imported before sources were remembered. Records know their authors."""
    clones = [clone for clone in KnownClones(ctx.folders).all() if clone.identities]
    summaries = ctx.archive.summaries() if clones else []
    for clone in clones:
        if ids := [each.id for each in summaries if {*clone.keys} & {*each.import_keys}]:
            yield clone.folder, {}, ids
