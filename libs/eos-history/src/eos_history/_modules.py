"""Name the module that a file belongs to: the part of the product, and not the layer."""

import re
from collections import Counter
from collections.abc import Collection

from eos_history._subjects import WORD

# The layers and containers of common frameworks, which every part of a product has.
_LAYERS = """
    controller service impl dao mapper repository repo entity model dto vo po bo pojo domain param
    request response result view page component handler manager util helper form servlet bean
    activity fragment adapter screen widget store route router api test spec list detail edit
    index main mod lib init app application src source java kotlin python com org cn net pkg
    internal cmd crate package module resource static public asset template webapp web js css
    script include core common base type url serializer frontend backend
"""
_LAYER_WORDS = frozenset(
    form for word in _LAYERS.split() for form in (word, f"{word}s", f"{word[:-1]}ies")
)


class Modules(dict[str, str]):
    """The module of each path: `Borrow` for `service/BorrowService.java`, and `parser` for
    `src/parser/lexer.py`. `files` are the project's source files."""

    def __init__(self, files: Collection[str]) -> None:
        sizes = Counter(path[:at] for path in files for at, c in enumerate(path) if c == "/")
        # A folder that holds most of the project, such as its package, is no part of it.
        self._whole = {folder for folder, size in sizes.items() if size > max(2, len(files) / 2)}

    def __missing__(self, path: str) -> str:
        self[path] = self._module(path)
        return self[path]

    def _module(self, path: str) -> str:
        folder, _, file = path.rpartition("/")
        name = re.split(r"(?<=.)\.", file)[0]
        subject = _without_layers(name)
        if subject and subject != name:
            return subject
        parts = folder.split("/")
        nearest = parts[-1]
        # In a folder of models or views, each file stands for one part of the product.
        if subject and not _without_layers(nearest) and nearest != "src":
            return subject
        for depth in range(len(parts), 0, -1):
            if "/".join(parts[:depth]) in self._whole:
                break
            if _without_layers(parts[depth - 1]):
                return parts[depth - 1]
        return subject or file


def _without_layers(name: str) -> str:
    """`Borrow` from `BorrowServiceImpl`, and `cart` from `test_cart`."""
    if not name.isascii():
        return name
    kept = [word for word in WORD.finditer(name) if word[0].lower() not in _LAYER_WORDS]
    return name[kept[0].start() : kept[-1].end()] if kept else ""
