"""What can be told of the page from its files."""

import re
from pathlib import Path

import eos_web

STATIC = Path(eos_web.__file__).parent / "_static"


def test_no_file_names_another_host_or_writes_markup():
    for path in (path for path in STATIC.rglob("*") if path.is_file()):
        text = path.read_text(encoding="utf-8").replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"https?://\w|innerHTML|outerHTML|insertAdjacentHTML", text), path
