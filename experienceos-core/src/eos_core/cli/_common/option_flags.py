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
from eos_core._base.messages import tr
from eos_core._context import Context
from eos_core._plugins.descriptors import Capability, kind_name

_PREFIX = "option_"


def _flag_type(annotation: Any) -> Any:
    """The type that the flag is parsed as. The options model does the rest of the checking."""
    if typing.get_origin(annotation) in (typing.Union, types.UnionType):
        annotation = next(each for each in typing.get_args(annotation) if each is not type(None))
    if typing.get_origin(annotation) in (list, tuple, set):
        return list[str]
    return annotation if annotation in (bool, int, float, Path) else str


def app_with_flags(
    ctx: Context,
    kind: type[Capability],
    function: Callable[..., None],
    about: str,
    reserved: set[str],
) -> typer.Typer:
    """`function` gets the flags that were given as a dict, in its parameter `options`.

    `about` heads the help.
    """
    flags: dict[str, tuple[Any, Any, str, list[str]]] = {}
    for capability in sorted(ctx.plugins.all(kind), key=lambda each: each.name):
        try:
            model = ctx.plugins.options_model(capability)
        except EosError as error:
            ctx.notify(error.message)
            continue
        described = ctx.plugins.option_descriptions(capability)
        for name, field in model.model_fields.items() if model else ():
            flag_type = _flag_type(field.annotation)
            if (
                name in {*reserved, "help", "home", "debug"}
                or flags.setdefault(name, (flag_type, field, described[name], []))[0] != flag_type
            ):
                ctx.notify(
                    tr(
                        "The option {name!r} of the {kind} {owner!r} ({package}) "
                        "clashes with another flag.",
                        name=name,
                        kind=kind_name(kind.kind),
                        owner=capability.name,
                        package=ctx.plugins.origin(capability).package,
                    )
                )
            else:
                flags[name][-1].append(capability.name)

    def run(**values: Any) -> None:
        given = {name: values.pop(_PREFIX + name) for name in flags}
        function(options={k: v for k, v in given.items() if v is not None and v != []}, **values)

    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "options"]
    parameters += [_parameter(name, *flag) for name, flag in flags.items()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__doc__ = about
    return terminal.app(run)


def _parameter(
    name: str, flag_type: Any, field: Any, help: str, owners: list[str]
) -> inspect.Parameter:
    flag = "--" + name.rstrip("_").replace("_", "-")  # `for_` is `--for`.
    if flag_type is bool and field.default is True:
        flag = f"{flag}/--no-{flag[2:]}"
    if flag_type == list[str]:
        help = tr("{help} Repeat it for each.", help=help)
    option = typer.Option(
        flag,
        metavar=None if flag_type is bool else "FILE" if flag_type is Path else name.upper(),
        help=f"{help} ({', '.join(owners)})".strip(),
    )
    return inspect.Parameter(
        _PREFIX + name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[flag_type | None, option],
    )
