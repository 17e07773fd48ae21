"""Messages in the user's language, from one gettext catalogue for each package."""

import contextlib
import functools
import os
import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import NullTranslations

LANGUAGES = ("en", "zh")
"""English, and the languages that have catalogues."""
_language: ContextVar[str] = ContextVar("language", default="en")
_keeping_wordings: ContextVar[bool] = ContextVar("keeping_wordings", default=False)


def current_language() -> str:
    """The language that messages are given in: `en` or `zh`."""
    return _language.get()


@contextlib.contextmanager
def in_language(language: str) -> Iterator[None]:
    """Give messages in another language, as for one document or one request.

    A new thread starts in English, unless it runs in a copy of the `contextvars` context.
    """
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


class _Worded(str):
    """A message in the current language that also holds its wording in each of the others."""

    wordings: dict[str, str]


@contextlib.contextmanager
def keeping_wordings() -> Iterator[None]:
    """Messages made in this block can be put in any language by `wording`, and so be stored."""
    token = _keeping_wordings.set(True)
    try:
        yield
    finally:
        _keeping_wordings.reset(token)


def wording(text: str, language: str) -> str:
    """A message of `keeping_wordings` in one language. Any other text stays as it is."""
    return text.wordings[language] if isinstance(text, _Worded) else text


class Catalogue:
    """The messages of one package, read from its `locale/<language>.po` when first needed.

    A message is its English text, with `{name}` where a value goes. One that has no translation
    stays English.
    """

    def __init__(self, package: str) -> None:
        self._package = package.partition(".")[0]

    def __call__(self, message: str, /, **values: object) -> str:
        """Translate a message, and fill in its values."""
        return self._fill(message, values, lambda found: found.gettext(message))

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """Translate a message about `n` things. `{n}` is the number, with separators."""
        message = one if n == 1 else many
        values["n"] = f"{n:,}"
        return self._fill(message, values, lambda found: found.ngettext(one, many, n))

    def within(self, context: str, message: str, /, **values: object) -> str:
        """Translate a word that means different things in different places, such as `Work`."""
        return self._fill(message, values, lambda found: found.pgettext(context, message))

    def _fill(
        self, english: str, values: dict[str, object], look_up: "Callable[[NullTranslations], str]"
    ) -> str:
        def worded(language: str, values: dict[str, object]) -> str:
            text = english
            if english and language != "en":
                text = look_up(_translations(self._package, language))
            return text.format(**values) if values else text

        if not _keeping_wordings.get():
            return worded(_language.get(), values)
        wordings = {}
        for language in LANGUAGES:
            inner = {k: v.wordings[language] for k, v in values.items() if isinstance(v, _Worded)}
            wordings[language] = worded(language, values | inner)
        message = _Worded(wordings[_language.get()])
        message.wordings = wordings
        return message

    @staticmethod
    def mark(message: str, /) -> str:
        """Put a message of a table in the catalogue. Translate it where it is shown."""
        return message


@functools.cache
def _translations(package: str, language: str) -> "NullTranslations":
    import gettext
    import io

    import polib

    folder = os.path.dirname(getattr(sys.modules.get(package), "__file__", None) or "")
    path = os.path.join(folder, "locale", f"{language}.po")
    if not folder or not os.path.isfile(path):
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(path, encoding="utf-8").to_binary()))


tr = Catalogue("eos_core")
