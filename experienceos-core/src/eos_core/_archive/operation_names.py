"""An operation is stored under the command that made it, and told in the user's language."""

from eos_core._archive.differences import label_of
from eos_core._base.messages import current_language, tr

INTERRUPTED = " (interrupted)"


def name_of(summary: str) -> str:
    """`set role` in the current language. A plugin's own operation keeps its words."""
    if current_language() == "en":
        return summary
    if summary.endswith(INTERRUPTED):
        return tr("{operation} (interrupted)", operation=name_of(summary.removesuffix(INTERRUPTED)))
    verb, _, rest = summary.partition(" ")
    if verb == "undo" and rest:
        return tr("undo {operation}", operation=name_of(rest))
    if verb == "set":
        return tr("set {field}", field=label_of(rest))
    if verb == "add-item":
        return tr("add-item {field}", field=label_of(rest))
    if verb == "config":
        return tr("config set {key}", key=rest.removeprefix("set "))
    names = _names()
    return names.get(summary) or names.get(verb, summary)


def _names() -> dict[str, str]:
    return {
        "add": tr.within("operation", "add"),
        "checkin": tr.within("operation", "checkin"),
        "claim about": tr.within("operation", "claim about"),
        "claim drop": tr.within("operation", "claim drop"),
        "claim edit": tr.within("operation", "claim edit"),
        "claim hide": tr.within("operation", "claim hide"),
        "claim move": tr.within("operation", "claim move"),
        "claim pin": tr.within("operation", "claim pin"),
        "claim theme": tr.within("operation", "claim theme"),
        "claim unhide": tr.within("operation", "claim unhide"),
        "claim unpin": tr.within("operation", "claim unpin"),
        "confirm": tr.within("operation", "confirm"),
        "delete": tr.within("operation", "delete"),
        "discard pending": tr.within("operation", "discard pending"),
        "edit": tr.within("operation", "edit"),
        "enrich": tr.within("operation", "enrich"),
        "forget source": tr.within("operation", "forget source"),
        "import": tr.within("operation", "import"),
        "interview": tr.within("operation", "interview"),
        "link": tr.within("operation", "link"),
        "log": tr.within("operation", "log"),
        "merge": tr.within("operation", "merge"),
        "migrate": tr.within("operation", "migrate"),
        "refuse pending": tr.within("operation", "refuse pending"),
        "regroup": tr.within("operation", "regroup"),
        "remember source": tr.within("operation", "remember source"),
        "restore": tr.within("operation", "restore"),
        "restore a version": tr.within("operation", "restore a version"),
        "settle a conflict": tr.within("operation", "settle a conflict"),
        "share": tr.within("operation", "share"),
        "share --withdraw": tr.within("operation", "share --withdraw"),
        "suggest-links": tr.within("operation", "suggest-links"),
        "sync": tr.within("operation", "sync"),
        "theme drop": tr.within("operation", "theme drop"),
        "theme rename": tr.within("operation", "theme rename"),
        "update": tr.within("operation", "update"),
        "validate --fix": tr.within("operation", "validate --fix"),
    }
