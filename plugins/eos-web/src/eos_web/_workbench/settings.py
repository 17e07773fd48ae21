"""The profile, and every other setting that the core or a plugin declares."""

from typing import Annotated, Any

from fastapi import APIRouter, Body

from eos_core import Context, EosError, Setting, change_setting
from eos_web._replies import Json
from eos_web._workbench.history import undoable
from eos_web._workbench.jobs import Slot

# The running server has already acted on these, so a change would only seem to take effect.
_READ_AT_START = ("storage.backend", "plugins.disabled")


def _setting_json(ctx: Context, setting: Setting) -> dict[str, Any]:
    """A bad value is never sent, since it may be a secret in the place of its variable's name."""
    shown = {name: getattr(setting, name) for name in ("key", "kind", "default")}
    shown["summary"] = ctx.plugins.summary_of(setting)
    try:
        is_set = ctx.settings.raw(setting.key) is not None
        return {**shown, "value": ctx.settings.get(setting.key) if is_set else None}
    except EosError as error:
        return {**shown, "value": None, "problem": error.message}


def model_test_routes(ctx: Context, slot: Slot[dict[str, Any]]) -> APIRouter:
    router = slot.router("/model-test")

    @router.post("")
    def start() -> Json:
        return slot.start(ctx, lambda job: job.run("brief", {"operation": "check"}))

    return router


def settings_routes(ctx: Context) -> APIRouter:
    router = APIRouter(prefix="/settings")

    @router.get("")
    def settings() -> Json:
        ctx.settings.document()  # A file that cannot be parsed is one error, not one for each key.
        declared = ctx.settings.declared().values()
        return Json(
            {
                "home": str(ctx.folders.home),
                "settings": [
                    _setting_json(ctx, s) for s in declared if s.key not in _READ_AT_START
                ],
                "plugin_failures": [str(failure) for failure in ctx.plugins.failures],
            }
        )

    @router.put("/{key}")
    def change(key: str, value: Annotated[str, Body(embed=True)]) -> Json:
        with undoable(ctx) as reply:
            change_setting(ctx, key, value)
        return Json(reply)

    return router
