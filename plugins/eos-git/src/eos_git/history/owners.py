"""Tell from the notice that opens a file whether it is a stranger's."""

import re
from collections.abc import Iterable

_HOLDER = re.compile(
    r"(?i)(?:copyright[ :]*(?:\(c\)|©|(?=\d))|(?:\(c\)|©)(?= ?\d))"
    r"[ \d,–-]*(?:present,? )?([^\n<]+)"
)
_PERMISSIVE = re.compile(r"\b(?:MIT|BSD|ISC|zlib|public domain|is hereby granted|Redistribution)\b")
# Words of a copyright line that name nobody.
_NOBODY = {"the", "and", "by", "inc", "ltd", "llc", "co", "com", "org", "all", "rights", "reserved"}
_NOBODY |= {"authors", "contributors", "developers", "project", "team", "present", "c"}
_BANNER = re.compile(r"\s*(/\*.*?(?:\*/|\Z)|(?:(?://|#|--).*?\n\s*)+)", re.DOTALL)
_LICENSED = re.compile(rf"{_PERMISSIVE.pattern}|\b(?:L?GPL|Apache)|(?i:\blicen[sc]ed?\b)")
# What a release has and a source file's header lacks: a version, or a mark for minifiers to keep.
_RELEASED = re.compile(r"\A/\*!|@license|@preserve|\bv\d+\.\d|(?<![\w.-])\d+\.\d+\.\d+(?![.\d])")
_COMPARED_WORDS = 60


class Owners:
    """The user, by their `names` and addresses, and whoever the project's `licences` name."""

    def __init__(self, project: str, names: Iterable[str], licences: Iterable[str]) -> None:
        names, licences = list(names), list(licences)
        holders = set().union(*map(_holders, licences))
        self._project = _as_a_name(project)
        self._licences = [text.split()[:_COMPARED_WORDS] for text in licences]
        self._user = _words(" ".join(names))
        self._owners = self._user | holders
        # A banner is full of addresses, so a host that it shares with the user's shows nothing.
        self._signatures = _words(" ".join(name.partition("@")[0] for name in names)) | holders

    def all_name_others(self, openings: Iterable[str]) -> bool:
        """Whether some files name a copyright's holder, and never the user."""
        named = set().union(*map(_holders, openings))
        return bool(named) and named.isdisjoint(self._user)

    def is_strangers_licence(self, text: str) -> bool:
        """A company's header on its own code grants nothing, and a library's does."""
        holders = _holders(text)
        return bool(holders and _PERMISSIVE.search(text)) and holders.isdisjoint(self._owners)

    def is_licensed_apart(self, licence: str, opening: str) -> bool:
        """Whether a stranger's file lies under a licence that is not the project's own.

        The GPL and Apache's licence name no holder, so only the files below them tell whose it is.
        """
        holders = _holders(opening)
        is_own = licence.split()[:_COMPARED_WORDS] in self._licences
        return bool(holders) and holders.isdisjoint(self._owners) and not is_own

    def library_at(self, path: str, opening: str) -> str | None:
        """The file, or the folder named after it, if it opens with a stranger's release banner.

        The banner must name the file, since people paste a library at the top of their own too.
        """
        found = _BANNER.match(opening)
        banner = found[1] if found else ""
        *folders, file = path.split("/")
        name = _as_a_name(re.sub(r"(?:[.-](?:all|dev|src|umd|esm))*\.\w+$", "", file))
        if not (_RELEASED.search(banner) and _LICENSED.search(banner) and name.search(banner)):
            return None
        signed = _words(re.sub(r"(?i)\b(?:https?|www|github)\b", "", banner))
        if self._project.search(banner) or not signed.isdisjoint(self._signatures):
            return None
        named = [at for at, folder in enumerate(folders, 1) if name.match(folder)]
        return "/".join(folders[: named[-1]]) + "/" if named else path


def _as_a_name(text: str) -> re.Pattern[str]:
    """Finds `font-awesome` as "Font Awesome" and as "fontawesome" too."""
    parts = re.findall(r"[^\W_]+", text) or [re.escape(text)]
    return re.compile(r"(?i)(?<![^\W_])" + r"[\W_]?".join(parts) + r"(?![^\W\d_])")


def _holders(text: str) -> set[str]:
    """The words of the names in a text's copyright lines. The GPL's own notice is no claim."""
    lines = (line for line in _HOLDER.findall(text) if "Free Software Foundation" not in line)
    return _words(" ".join(lines))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", text.casefold())) - _NOBODY
