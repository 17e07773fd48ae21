"""JSON replies, and the one shape that every refusal has."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from eos_core import ConflictError, EosError, NotFoundError, UsageError, validation_reason
from eos_web._messages import tr


class Json(JSONResponse):
    """Returned directly, it skips FastAPI's slow walk over the data.

    It is ASCII, so that even a file name which is not valid Unicode can be sent.
    """

    def render(self, content: Any) -> bytes:
        return json.dumps(content, separators=(",", ":")).encode()


def refusal(
    status: int, detail: str, hint: str | None = None, headers: Mapping[str, str] | None = None
) -> Json:
    return Json({"detail": detail, "hint": hint}, status, headers)


def status_of(error: EosError) -> int:
    """Any other kind means that the request was sound, but the home or a plugin is not."""
    statuses = {UsageError: 400, NotFoundError: 404, ConflictError: 409}
    return next((status for kind, status in statuses.items() if isinstance(error, kind)), 503)


def explain_bad_requests(app: FastAPI) -> None:
    """Give the framework's own refusals the same shape as ours."""

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> Json:
        fault = error.errors()[0]
        name = ".".join(map(str, fault["loc"][1:])) or tr("The request")
        reason = (
            tr("There is no such parameter")
            if fault["type"] == "extra_forbidden"
            else validation_reason(fault)
        )
        return refusal(422, f"{name}: {reason}.")

    @app.exception_handler(HTTPException)
    def refused(request: Request, error: HTTPException) -> Json:
        return refusal(error.status_code, error.detail, headers=error.headers)
