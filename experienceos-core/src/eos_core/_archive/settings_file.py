"""Read and change the text of `config.toml`, keeping its comments and the lines that are bad."""

import json
import re
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from eos_core._archive.setting_values import as_written
from eos_core._base.text import decode_text

_ASIDE = "#\ue000"  # Makes a comment of a bad line, and marks it to be put back.


class SettingsFile:
    """One version of `config.toml`. Keys are read in any letter case.

    `bad_lines` holds each line that is not valid TOML, by its number. The rest is read without
    them, and a change leaves them as they are.
    """

    def __init__(self, data: bytes | None) -> None:
        self._lines = decode_text(data or b"").split("\n")
        self.bad_lines: dict[int, str] = {}
        if _parse(self._lines) is None:
            self._set_bad_lines_aside()

    def _set_bad_lines_aside(self) -> None:
        lines, start, under_a_bad_heading = self._lines, 0, False
        while start < len(lines):
            heading = lines[start].lstrip().startswith("[")
            # Only a list, a table or a long string goes on over several lines.
            opens = re.search(r"=\s*(\[|\{|\"\"\"|''')", lines[start])
            ends = range(start + 1, len(lines) + 1 if opens else start + 2)
            end = next((end for end in ends if _parse(lines[:end]) is not None), None)
            if heading:
                under_a_bad_heading = end is None
            if end is None or under_a_bad_heading:  # Or its keys would join the section above.
                if lines[start].strip():
                    self.bad_lines[start + 1] = lines[start]
                lines[start], end = _ASIDE + lines[start], start + 1
            start = end

    def document(self) -> dict[str, Any]:
        """The sections and their values, as written."""
        return tomlkit.parse("\n".join(self._lines)).unwrap()

    def values(self) -> dict[str, Any]:
        """Each value as plain JSON, by a key such as `ai.model`."""
        document = json.loads(json.dumps(self.document(), default=str))
        values = {}
        for section in dict.fromkeys(map(str.lower, document)):
            if "." in section:
                continue  # A quoted "ai.model" is no setting.
            if isinstance(table := document[as_written(section, document)], dict):
                names = map(str.lower, table)
                values.update({f"{section}.{n}": table[as_written(n, table)] for n in names})
            else:
                values[section] = table
        return values

    def changed(self, values: Mapping[str, Any], comments: Mapping[str, str] = {}) -> bytes:
        """The file with some values set, or with None removed. Each replaces its bad line."""
        lines = [line for n, line in enumerate(self._lines, 1) if self._bad_key(n) not in values]
        document = tomlkit.parse("\n".join(lines))
        for key, value in values.items():
            table: Any = document
            name = key
            while "." in name and (table is document or name not in table):
                section, name = name.split(".", 1)
                section = as_written(section, table)
                if not isinstance(table.get(section), dict):
                    table[section] = tomlkit.table()
                table = table[section]
            written = as_written(name, table)
            for spelling in [each for each in table if each.lower() == name]:
                if value is None or spelling != written:
                    del table[spelling]
            if value is not None and key in comments:
                table[written] = tomlkit.item(value).comment(comments[key])
            elif value is not None:
                table[written] = value
        return tomlkit.dumps(document).replace(_ASIDE, "").encode()

    def _bad_key(self, number: int) -> str | None:
        """The setting that a bad line was meant for."""
        if not (name := re.match(r"\s*([\w.-]+)", self.bad_lines.get(number, ""))):
            return None
        above = "\n".join(self._lines[:number]).replace(_ASIDE, "")
        sections = re.findall(r"^\s*\[\s*([\w.-]+)", above, re.MULTILINE)
        return ".".join([*sections[-1:], name[1]]).lower()


def _parse(lines: list[str]) -> tomlkit.TOMLDocument | None:
    try:
        return tomlkit.parse("\n".join(lines))
    except (TOMLKitError, RecursionError):
        return None
