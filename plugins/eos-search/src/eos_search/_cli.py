"""`eos index rebuild`."""

from eos_core import Context, EosError, terminal
from eos_search._index import Index, forget, index_folder


def rebuild(ctx: Context, as_json: terminal.JsonOption = False) -> None:
    """Throw the search index away and build it again. Searches keep it up to date by themselves."""
    folder = index_folder(ctx)
    forget(ctx)
    stuck = folder.exists()
    with Index(ctx.owner_view(), ctx) as index:
        records, error = len(index.summaries), index.unsaved
    if error or stuck:
        reason = error.strerror if error else "the old one cannot be removed"
        raise EosError(
            f"Cannot write the index in {folder}: {reason}.",
            "Search still works without it. Make that folder writable to make it fast.",
        )
    if as_json:
        terminal.print_json({"indexed": records})
    else:
        terminal.say(f"Indexed {terminal.count(records, 'experience')}.")


app = terminal.app(rebuild=rebuild)
