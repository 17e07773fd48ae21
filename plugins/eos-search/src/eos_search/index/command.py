"""`eos index rebuild`."""

from eos_core import Context, EosError, os_reason, terminal
from eos_search._messages import tr
from eos_search.index.store import Index, forget, index_folder


def rebuild(ctx: Context, as_json: terminal.JsonOption = False) -> None:
    """Throw the search index away and build it again. Searches keep it up to date by themselves."""
    folder = index_folder(ctx)
    forget(ctx)
    stuck = folder.exists()
    with Index(ctx.owner_view(), ctx) as index:
        records, error = len(index.summaries), index.unsaved
    if error or stuck:
        reason = os_reason(error) if error else tr("the old one cannot be removed")
        raise EosError(
            tr("Cannot write the index in {folder}: {reason}.", folder=folder, reason=reason),
            tr("Search still works without it. Make that folder writable to make it fast."),
        )
    if as_json:
        terminal.print_json({"indexed": records})
    else:
        terminal.say(tr.plural("Indexed {n} experience.", "Indexed {n} experiences.", records))


app = terminal.app(rebuild=rebuild)
