"""The core's own stores and commands, registered through the same hooks as anyone's."""

from collections.abc import Iterator

from eos_core._plugins.descriptors import Command, StorageBackend
from eos_core._plugins.hooks import hookimpl

# name, module under eos_core.cli, summary
_COMMANDS = (
    ("import", "_importing", "Turn repositories, folders, GitHub or a resume into drafts."),
    ("confirm", "_lifecycle", "Accept drafts and pending additions."),
    ("export", "_exporting", "Write the public view as a profile, a portfolio or a review."),
    ("log", "_writing", "Write down one thing that you did."),
    ("add", "_writing", "Add an experience."),
    ("list", "_listing", "List experiences, the most recent first."),
    ("show", "_showing", "Show one experience, with the proof of each claim."),
    ("search", "_listing", "Find experiences by their words."),
    ("set", "_writing", "Change one field."),
    ("add-item", "_writing", "Add claims, technologies or tags."),
    ("link", "_writing", "Attach evidence to a claim or a record."),
    ("claim", "_claims", "Reword, drop or move a claim."),
    ("edit", "_editor", "Open a record in your editor."),
    ("merge", "_lifecycle", "Fold the second experience into the first."),
    ("delete", "_lifecycle", "Delete an experience."),
    ("history", "_history", "Show what changed and when."),
    ("undo", "_history", "Take back the last operation."),
    ("verify", "_verifying", "Check that the evidence exists and is your own work."),
    ("validate", "_upkeep", "Check the stored files."),
    ("migrate", "_upkeep", "Convert schema 1 records to schema 2."),
    ("init", "_home", "Create the home folder."),
    ("path", "_home", "Print the home folder, or a record's file."),
    ("config", "_home", "Read and change settings."),
    ("plugins", "_plugins", "List plugins, or start a new one."),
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
