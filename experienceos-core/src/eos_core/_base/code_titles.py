"""Know the title that the git importer gives to work whose messages say nothing."""

import re

# `Login.vue`, or a module with its files, `Book (BookList, BookService)`, perhaps co-authored.
_TITLE = re.compile(
    r"(?:[\w-]+(?:\.[\w-]+)*\.[a-z]{1,6}"
    r"|([\w.-]+) \((?=.*(?:(?i:\1)|\.[a-z]))[\w.-]+(?:, [\w.-]+)*\))"
    r"(?: \((?:partly )?co-authored\)|（(?:部分)?与他人合作）)?",
    re.ASCII,
)


def only_names_code(text: str, created_by: str) -> bool:
    """Whether a claim is still titled by its files, which tells a reader little."""
    return created_by == "import:git" and bool(_TITLE.fullmatch(text))
