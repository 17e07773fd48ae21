"""Give a command the union of the flags that its connectors' or exporters' options models name."""

import inspect
import types
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from eos_core import terminal
from eos_core._base.errors import EosError
from eos_core._context import Context
from eos_core._plugins.descriptors import Capability

_PREFIX = "option_"


def _flag_type(annotation: Any) -> Any:
    """The type that the flag is parsed as. The options model does the rest of the checking."""
    if typing.get_origin(annotation) in (typing.Union, types.UnionType):
        annotation = next(each for each in typing.get_args(annotation) if each is not type(None))
    if typing.get_origin(annotation) in (list, tuple, set):
        return list[str]
    return annotation if annotation in (bool, int, float, Path) else str


def app_with_flags(
    ctx: Context, kind: type[Capability], function: Callable[..., None], reserved: set[str]
) -> typer.Typer:
    """`function` gets the flags that were given as a dict, in its parameter `options`."""
    flags: dict[str, tuple[Any, Any, list[str]]] = {}
    for capability in sorted(ctx.plugins.all(kind), key=lambda each: each.name):
        try:
            model = ctx.plugins.options_model(capability)
        except EosError as error:
            ctx.notify(error.message)
            continue
        for name, field in model.model_fields.items() if model else ():
            flag_type = _flag_type(field.annotation)
            if (
                name in {*reserved, "help", "home", "debug"}
                or flags.setdefault(name, (flag_type, field, []))[0] != flag_type
            ):
                ctx.notify(
                    f"The option {name!r} of the {kind.kind} {capability.name!r} "
                    f"({ctx.plugins.origin(capability).package}) clashes with another flag."
                )
            else:
                flags[name][2].append(capability.name)

    def run(**values: Any) -> None:
        given = {name: values.pop(_PREFIX + name) for name in flags}
        function(options={k: v for k, v in given.items() if v is not None and v != []}, **values)

    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "options"]
    parameters += [_parameter(name, *flag) for name, flag in flags.items()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__doc__ = function.__doc__
    return terminal.app(run)


def _parameter(name: str, flag_type: Any, field: Any, owners: list[str]) -> inspect.Parameter:
    flag = "--" + name.replace("_", "-")
    if flag_type is bool and field.default is True:
        flag = f"{flag}/--no-{flag[2:]}"
    repeat = " Repeat it for each." if flag_type == list[str] else ""
    option = typer.Option(
        flag,
        metavar=None if flag_type is bool else name.upper(),
        help=f"{field.description or ''}{repeat} ({', '.join(owners)})".strip(),
    )
    return inspect.Parameter(
        _PREFIX + name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[flag_type | None, option],
    )
