"""Put the workbench together: its guards, its routes and its page."""

import contextlib
import mimetypes
import tempfile
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from starlette.responses import RedirectResponse
from starlette.staticfiles import StaticFiles

from eos_core import (
    CLAIM_FIELDS,
    STATUSES,
    TYPES,
    Context,
    EosError,
    ImportPlan,
    UpdateReport,
    in_language,
)
from eos_web._guards import MAX_BODY_BYTES, Guard, Keys
from eos_web._replies import Json, explain_bad_requests, refusal, status_of
from eos_web._workbench.briefs import archive_brief_routes, brief_slot
from eos_web._workbench.checking import insight_routes, skipped_json, verify_routes
from eos_web._workbench.demo import Demo, demo_routes
from eos_web._workbench.exporting import export_routes
from eos_web._workbench.history import history_routes
from eos_web._workbench.importing import import_routes, plan_json
from eos_web._workbench.jobs import Slot, unexpected
from eos_web._workbench.keeping_up import checkin_routes, update_json, update_routes
from eos_web._workbench.language import InPageLanguage, language_of, language_routes
from eos_web._workbench.matching import match_routes
from eos_web._workbench.notices import error_json
from eos_web._workbench.records.privacy import reader_routes, sharing_routes
from eos_web._workbench.records.reading import reading_routes
from eos_web._workbench.records.writing import writing_routes
from eos_web._workbench.settings import model_test_routes, settings_routes

_PAGE = Path(__file__).parent.parent / "_static"
# With no trusted type allowed, the browser itself refuses to read any string as markup.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_workbench(ctx: Context, keys: Keys) -> FastAPI:
    scratch = tempfile.TemporaryDirectory(prefix="eos-web-", ignore_cleanup_errors=True)
    imports: Slot[ImportPlan] = Slot(partial(plan_json, ctx))
    checks = Slot(skipped_json)
    updates: Slot[UpdateReport] = Slot(partial(update_json, ctx))
    briefs, demo_briefs = brief_slot(), brief_slot()
    model_tests: Slot[dict[str, Any]] = Slot(lambda output: output["check"])

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with scratch:
            yield
            for slot in (imports, checks, updates, briefs, demo_briefs, model_tests):
                slot.close()

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.add_middleware(Guard, policy=_POLICY, keys=keys)
    app.add_middleware(InPageLanguage)
    _explain_failures(app, ctx)

    @app.get("/enter")
    async def enter(ticket: str) -> RedirectResponse:
        token = keys.redeem(ticket)
        return RedirectResponse(f"/?token={token}" if token else "/", 303)

    @app.get("/api/vocabulary")
    def vocabulary() -> Json:
        words = {"types": TYPES, "statuses": STATUSES, "claimFields": CLAIM_FIELDS}
        return Json({**words, "maxUploadBytes": MAX_BODY_BYTES})

    for router in (
        reading_routes(ctx),
        writing_routes(ctx),
        reader_routes(ctx),
        sharing_routes(ctx),
        update_routes(ctx, updates),
        checkin_routes(ctx),
        match_routes(ctx),
        history_routes(ctx),
        import_routes(ctx, imports, Path(scratch.name, "uploads")),
        verify_routes(ctx, checks),
        insight_routes(ctx),
        archive_brief_routes(ctx, briefs),
        settings_routes(ctx),
        model_test_routes(ctx, model_tests),
    ):
        app.include_router(router, prefix="/api/archive")
    app.include_router(export_routes(ctx))
    app.include_router(language_routes(ctx))
    demo = Demo(Path(scratch.name, "demo"))
    app.include_router(demo_routes(demo, demo_briefs), prefix="/api/demo")

    for suffix, media_type in _MEDIA_TYPES.items():  # The Windows registry may say otherwise.
        mimetypes.add_type(media_type, suffix)
    app.mount("/", StaticFiles(directory=_PAGE, html=True))
    return app


def _explain_failures(app: FastAPI, ctx: Context) -> None:
    explain_bad_requests(app)

    @app.exception_handler(EosError)
    def refused(request: Request, error: EosError) -> Json:
        return Json(error_json(ctx, error), status_of(error))

    @app.exception_handler(Exception)
    def crashed(request: Request, error: Exception) -> Json:
        with in_language(language_of(request.headers)):  # It runs outside all middleware.
            explained = unexpected(error)
        return refusal(500, explained.message, explained.hint)
