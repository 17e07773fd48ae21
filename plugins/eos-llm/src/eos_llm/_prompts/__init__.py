"""Prompts are files named `NAME.vN.md`, so that a run can record which words it used."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Template


@dataclass(frozen=True)
class Prompt:
    text: str
    version: str
    """Such as `v1-3fa9c2d1`. The hash shows an edit that forgot to raise the number."""

    def render(self, **values: object) -> str:
        """Fill each `$name`. Values go in once and unread, so a user's text stays text."""
        return Template(self.text).substitute(values)


@cache
def load_prompt(name: str) -> Prompt:
    """The highest version of the prompt called `name`."""
    versions = {
        int(match[1]): file
        for file in files(__name__).iterdir()
        if (match := re.fullmatch(rf"{re.escape(name)}\.v(\d+)\.md", file.name))
    }
    number = max(versions)
    text = versions[number].read_text(encoding="utf-8").strip()
    return Prompt(text, f"v{number}-{hashlib.sha256(text.encode()).hexdigest()[:8]}")
