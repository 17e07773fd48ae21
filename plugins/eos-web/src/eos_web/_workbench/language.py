"""Answer in the page's language, and give the page its own messages."""

import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import polib
from fastapi import APIRouter
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from eos_core import LANGUAGES, Context, EosError, in_language
from eos_web._replies import Json

_LOCALE = Path(__file__).parent.parent / "locale"


def language_of(headers: Headers) -> str:
    code = headers.get("accept-language", "")[:2].lower()
    return code if code in LANGUAGES else "en"


@dataclass
class InPageLanguage:
    """Middleware. The page names its language in each request's `Accept-Language`."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with in_language(language_of(Headers(raw=scope.get("headers", [])))):
            await self.app(scope, receive, send)


@functools.cache
def _catalogue(language: str) -> dict[str, str]:
    entries = polib.pofile(str(_LOCALE / f"{language}.po"), encoding="utf-8").translated_entries()
    return {
        entry.msgid_plural or entry.msgid: entry.msgstr or entry.msgstr_plural[0]
        for entry in entries
    }


def language_routes(ctx: Context) -> APIRouter:
    """These need no token, since a locked page has something to say too."""
    router = APIRouter()

    @router.get("/language")
    def setting() -> Json:
        try:
            code = ctx.settings.raw("ui.language")
        except EosError:  # The screen that needs the settings will say what is wrong with them.
            code = None
        return Json(code if code in LANGUAGES else None)

    @router.get("/messages/{language}")
    def messages(language: Literal["zh"]) -> Json:
        return Json(_catalogue(language))

    return router
