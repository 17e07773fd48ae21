"""The allow-list: the only parts of a home that ever leave it."""

import re

from eos_core import Context, EosError
from eos_sync._messages import tr

CONFIG = "config.toml"
_NAME = r"[A-Za-z0-9][A-Za-z0-9_-]{0,79}"


def is_shared(path: str) -> bool:
    return bool(re.fullmatch(rf"(experiences|dismissed)/{_NAME}\.json|config\.toml", path))


def record_id(path: str) -> str | None:
    folder, _, name = path.partition("/")
    return name.removesuffix(".json") if folder == "experiences" else None


def record_path(id: str) -> str:
    return f"experiences/{id}.json"


def is_record(path: str) -> bool:
    """Under its proper name or, if someone committed it by hand, any other."""
    return record_id(path) is not None and path.endswith(".json")


def snapshot(ctx: Context) -> dict[str, bytes]:
    """Readable records under their proper names, dismissed imports and settings. Hold the lock."""
    archive, home = ctx.archive, ctx.folders.home
    files = {record_path(s.id): archive.stored(s.id).data for s in archive.summaries()}
    for file in (ctx.folders.config, *sorted(ctx.folders.dismissed.glob("*.json"))):
        if is_shared(path := file.relative_to(home).as_posix()) and file.is_file():
            files[path] = file.read_bytes()
    return files


def require_home(ctx: Context) -> None:
    if not ctx.folders.home.is_dir():
        raise EosError(
            tr("There is no archive in {home}.", home=ctx.folders.home), tr("Check --home.")
        )
