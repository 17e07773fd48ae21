"""Convert the everyday arguments without pydantic.

Newer Typers build a pydantic validator for each parameter, and importing pydantic takes longer
than all the rest of `eos list`. Text and small whole numbers need none. Any other value, and so
every error, still goes to Typer's own conversion.
"""

from typing import Any


class _PlainValue:
    def __init__(self, parameter: Any) -> None:
        self._typers_own = parameter.get_runtime_param
        self._type = parameter.type_descriptor

    def coerce(self, value: Any, param: Any, ctx: Any) -> Any:
        kind, info = self._type.validation_annotation, self._type.parameter_info
        if value is None:
            return () if param.multiple or param.nargs == -1 else None
        if info.parser is None and not self._type.is_path:
            if kind is str and _is_text(value):
                return value
            if kind == list[str] and isinstance(value, list | tuple) and all(map(_is_text, value)):
                return list(value)
            digits = str(value)
            whole = kind is int and digits.isascii() and digits.isdigit() and len(digits) < 10
            if whole and info.max is None and int(digits) >= (info.min or 0):
                return int(digits)
        return self._typers_own().coerce(value, param=param, ctx=ctx)


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and value.isprintable()


def convert_plainly(command: Any) -> None:
    """Does nothing under a Typer that converts in another way."""
    listed = command.get_params  # Unlike `command.params`, this includes `--help`.

    def get_params(ctx: Any) -> Any:
        parameters = listed(ctx)
        for parameter in parameters:
            described = getattr(parameter, "type_descriptor", None)
            known = hasattr(parameter, "get_runtime_param") and hasattr(
                described, "validation_annotation"
            )
            if known and "get_runtime_param" not in vars(parameter):
                plain = _PlainValue(parameter)
                parameter.get_runtime_param = lambda plain=plain: plain
        return parameters

    command.get_params = get_params
    for subcommand in getattr(command, "commands", {}).values():
        convert_plainly(subcommand)
