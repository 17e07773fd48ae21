"""The core's own stores and commands, registered through the same hooks as anyone's."""

from collections.abc import Iterator

from eos_core._plugins.descriptors import Command, StorageBackend
from eos_core._plugins.hooks import hookimpl

# name, module under eos_core.cli, summary
_COMMANDS = (
    (
        "import",
        "_importing.importing",
        "Turn repositories, folders, GitHub or a resume into drafts.",
    ),
    ("update", "_importing.updating", "Bring in what is new in every imported source."),
    ("confirm", "_importing.confirming", "Accept drafts and pending additions."),
    (
        "export",
        "_reading.exporting",
        "Write the public view as a profile, a portfolio or a review.",
    ),
    ("log", "_changing.writing", "Write down one thing that you did."),
    ("add", "_changing.writing", "Add an experience."),
    ("list", "_reading.listing", "List experiences, the most recent first."),
    ("show", "_reading.showing", "Show one experience, with the proof of each claim."),
    ("search", "_reading.searching", "Find experiences by their words."),
    ("set", "_changing.writing", "Change one field."),
    ("add-item", "_changing.writing", "Add claims, technologies or tags."),
    ("link", "_changing.writing", "Attach evidence to a claim or a record."),
    ("claim", "_changing.claims", "Reword, pin, hide, drop or move a claim."),
    ("theme", "_changing.claims", "Rename, merge or drop a theme."),
    ("share", "_changing.sharing", "Show private work without disclosing it."),
    ("edit", "_changing.editor", "Open a record in your editor."),
    ("merge", "_changing.lifecycle", "Fold the second experience into the first."),
    ("delete", "_changing.lifecycle", "Delete an experience."),
    ("history", "_keeping.history", "Show what changed and when."),
    ("undo", "_keeping.history", "Take back the last operation."),
    ("verify", "_importing.verifying", "Check that the evidence exists and is your own work."),
    ("validate", "_keeping.upkeep", "Check the stored files."),
    ("migrate", "_keeping.upkeep", "Convert older records to the current schema."),
    ("init", "_keeping.home", "Create the home folder."),
    ("path", "_keeping.home", "Print the home folder, or a record's file."),
    ("config", "_keeping.home", "Read and change settings."),
    ("plugins", "_keeping.plugins", "List plugins, or start a new one."),
)


@hookimpl
def eos_storage_backends() -> Iterator[StorageBackend]:
    yield StorageBackend(
        name="json",
        summary="One JSON file for each record.",
        target="eos_core._storage.json_files:JsonStore",
    )
    yield StorageBackend(
        name="memory",
        summary="Records that last as long as the process.",
        target="eos_core._storage.memory:MemoryStore",
    )


@hookimpl
def eos_commands() -> Iterator[Command]:
    for name, module, summary in _COMMANDS:
        target = f"eos_core.cli.{module}:{name.replace('-', '_')}_app"
        yield Command(name=name, summary=summary, target=target)
