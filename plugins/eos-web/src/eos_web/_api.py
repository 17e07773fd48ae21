"""The read-only REST API. It needs no token, because it only ever makes the public view."""

import dataclasses
import typing
from collections.abc import Sequence
from importlib.metadata import version
from typing import Annotated, Any

from fastapi import FastAPI, Path, Query, Request
from pydantic import BaseModel, ConfigDict, Field
from starlette.middleware.cors import CORSMiddleware

from eos_core import (
    Action,
    Context,
    EosError,
    ExperienceView,
    NotFoundError,
    SearchResult,
    UsageError,
    View,
)
from eos_web._guards import Guard
from eos_web._messages import tr
from eos_web._queries import Page, Search, Selection, search
from eos_web._replies import Json, explain_bad_requests, refusal, status_of


class Listed(BaseModel):
    """An experience without its claims."""

    model_config = ConfigDict(from_attributes=True)

    id: str
    title: str
    type: str
    status: str
    organization: str
    start: str | None
    end: str | None
    ongoing: bool
    technology: list[str]
    tags: list[str]
    parent: str | None = Field(description="The id of the job that it belongs to.")
    evidence: int = Field(description="How many items of evidence it has, hidden ones included.")
    verified: int = Field(description="How many of its claims are verified.")
    linked: int
    self_reported: int


class Listing(BaseModel):
    total: int = Field(description="How many experiences match, on all pages.")
    limit: int
    offset: int
    items: list[Listed]


class Refusal(BaseModel):
    detail: str = Field(description="What is wrong.")
    hint: str | None = Field(description="What to do about it.")


def create_api(ctx: Context, origins: Sequence[str] = ()) -> FastAPI:
    app = FastAPI(
        title="ExperienceOS",
        version=version("eos-web"),
        description="Confirmed, public experiences. No parameter widens this view.",
        docs_url=None,  # Both of these pages load their scripts from the network.
        redoc_url=None,
        responses={
            "4XX": {"model": Refusal, "description": "The request is wrong."},
            "5XX": {"model": Refusal, "description": "The home or a plugin needs its owner."},
        },
    )
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins)
    app.add_middleware(Guard, policy="default-src 'none'; frame-ancestors 'none'")
    explain_bad_requests(app)

    @app.exception_handler(EosError)
    def failed(request: Request, error: EosError) -> Json:
        if (status := status_of(error)) in (400, 404):
            return refusal(status, error.message, error.hint)
        ctx.notify(f"{error.message} {error.hint or ''}")  # It may name a path or a private record.
        return refusal(503, "The archive cannot be read.", "The server's terminal says why.")

    @app.get("/", include_in_schema=False)
    def index() -> Json:
        return Json({"openapi": app.openapi_url, "paths": list(app.openapi()["paths"])})

    @app.get("/experiences", operation_id="list_experiences")
    def list_experiences(query: Annotated[Page, Query()]) -> Listing:
        """The most recent work first."""
        found = _public_view(ctx, query).summaries()
        items = map(Listed.model_validate, found[query.offset : query.offset + query.limit])
        return Listing(total=len(found), limit=query.limit, offset=query.offset, items=list(items))

    @app.get("/experiences/{id}", operation_id="get_experience", response_model=ExperienceView)
    def get_experience(id: Annotated[str, Path(max_length=1000)]) -> Json:
        """One experience, each claim with its proof and its evidence."""
        return Json(ctx.public_view().get(id).to_json())

    @app.get("/search", operation_id="search", response_model=SearchResult)
    def search_experiences(query: Annotated[Search, Query()]) -> Json:
        """The best hits first. Only public text can match."""
        return Json(dataclasses.asdict(search(_public_view(ctx, query), query)))

    _add_report(app, ctx, "stats", "Records, technologies, and the share of claims with proof.")
    _add_report(app, ctx, "lint", "What a sceptical reader would ask about.")
    return app


def _public_view(ctx: Context, query: Selection) -> View:
    """On the command line `--status` widens the public view, so here it never gets that far."""
    filters = query.filters()
    if set(filters.status) - {"active"}:
        raise UsageError(
            tr("The API serves confirmed records only, so status can only be 'active'.")
        )
    return ctx.public_view(filters)


def _add_report(app: FastAPI, ctx: Context, action: str, description: str) -> None:
    def report(query: Annotated[Selection, Query()]) -> Json:
        try:
            ctx.plugins.get(Action, action)
        except NotFoundError as missing:
            return refusal(501, missing.message, missing.hint)
        return Json(ctx.run(action, view=_public_view(ctx, query)))

    model = _output_model(ctx, action)
    app.get(
        f"/{action}",
        name=action,
        operation_id=action,
        description=description,
        response_model=model,
    )(report)


def _output_model(ctx: Context, action: str) -> Any:
    """What another plugin's action says that it returns, for the OpenAPI description."""
    try:
        return typing.get_type_hints(ctx.plugins.load(ctx.plugins.get(Action, action)))["return"]
    except (EosError, KeyError, NameError):
        return dict[str, Any]
