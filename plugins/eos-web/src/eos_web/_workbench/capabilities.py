"""The connectors and exporters that are installed, with their forms, and those that are not."""

from collections.abc import Iterable
from typing import Any

from pydantic.errors import PydanticUserError

from eos_core import Connector, Context, EosError, Exporter
from eos_web._messages import tr


def describe(
    ctx: Context, kind: type[Connector] | type[Exporter], expected: Iterable[str]
) -> list[dict[str, Any]]:
    """The `expected` first-party ones come first, installed or not, and then everyone else's."""
    installed = sorted(each.name for each in ctx.plugins.all(kind))
    return [_describe(ctx, kind, name) for name in dict.fromkeys([*expected, *installed])]


def _describe(ctx: Context, kind: type[Connector] | type[Exporter], name: str) -> dict[str, Any]:
    try:
        capability = ctx.plugins.get(kind, name)
        model = ctx.plugins.options_model(capability)
        options = model.model_json_schema(by_alias=False) if model else {}
    except EosError as error:
        return {"name": name, "missing": {"detail": error.message, "hint": error.hint}}
    except PydanticUserError as error:
        detail = tr(
            "The options of {name!r} cannot be shown as a form: {reason}",
            name=name,
            reason=error.message,
        )
        return {"name": name, "missing": {"detail": detail, "hint": tr("Use the command line.")}}
    for option, description in ctx.plugins.option_descriptions(capability).items():
        if description and option in options["properties"]:
            options["properties"][option]["description"] = description
    return {
        "name": name,
        "summary": ctx.plugins.summary_of(capability),
        "schemes": getattr(capability, "schemes", ()),
        "suffix": getattr(capability, "suffix", ""),
        "options": options,
    }
