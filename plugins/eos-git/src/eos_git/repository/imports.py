"""Read which packages a source file imports, and whether it holds SQL."""

import re

_PYTHON = r'\n[ \t"]*(?:import|from) ([A-Za-z]\w*)'
_SCRIPT = r"""(?:from|import|require) ?\(?['"]((?:@[\w.-]+/)?\w[\w.-]*)['"/]"""
_JVM = r"\nimport (?:static )?([a-z][\w.]*)"
_INCLUDE = r'#\s*(?:include|import) ?[<"](\w+)'
_IMPORTS = {
    **dict.fromkeys(("Python", "Jupyter", "Cython"), _PYTHON),
    **dict.fromkeys(("JavaScript", "TypeScript", "Vue", "Svelte", "Astro"), _SCRIPT),
    **dict.fromkeys(("Java", "Kotlin", "Scala", "Groovy"), _JVM),
    **dict.fromkeys(("C", "C++", "CUDA", "Objective-C"), _INCLUDE),
    "Go": r'\n(?:import |\t)(?:[\w.]+ )?"([\w-]+\.[\w./-]+)"(?=\r?\n)',
    "Rust": r"(?:use |extern crate |#\[)([a-z]\w*)(?:::|;)",
    "Ruby": r"""require ['"]([\w-]+)""",
    "PHP": r"\nuse (\w+)\\",
    "C#": r"\nusing ([\w.]+);",
    "Dart": r"""import ['"]package:(\w+)""",
    "Swift": r"\nimport (\w+)",
}
# A string that opens with a statement. "Select a file from the list" is a sentence.
_STATEMENT = (
    r"select\s[^;\"'`]{1,300}?\sfrom\s|(?:insert|replace) into\s|delete from\s"
    r"|(?:create|alter|drop) (?:table|index|view)\s|update \S+\s+set\s"
)
_IN_CAPITALS = _STATEMENT.upper().replace(r"\S", r"\s").replace(r" \s+", r" \S+")
_SQL = re.compile(rf"[\"'`]\s*(?:{_STATEMENT}|{_IN_CAPITALS})")


def imported_packages(language: str, text: str) -> set[str]:
    """The names as the language writes them, such as `numpy` or `org.apache.kafka.clients`."""
    pattern = _IMPORTS.get(language)
    return set(re.findall(pattern, "\n" + text)) if pattern else set()


def holds_sql(language: str, text: str) -> bool:
    """Whether a program has two statements or more in its strings, since one may be chance."""
    if language not in _IMPORTS:
        return False
    first = _SQL.search(text)
    return bool(first and _SQL.search(text, first.end()))
