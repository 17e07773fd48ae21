"""Why pydantic refused a value, in the user's language."""

from collections.abc import Mapping
from typing import Any

from eos_core._base.messages import tr

_INTEGER = tr.mark("Input should be a valid integer")
_NUMBER = tr.mark("Input should be a valid number")
_BOOLEAN = tr.mark("Input should be a valid boolean")
_LIST = tr.mark("Input should be a valid list")
_OBJECT = tr.mark("Input should be an object")
_REASONS = {
    "missing": tr.mark("Field required"),
    "extra_forbidden": tr.mark("There is no such field"),
    "string_type": tr.mark("Input should be a valid string"),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), _INTEGER),
    **dict.fromkeys(("float_type", "float_parsing"), _NUMBER),
    **dict.fromkeys(("bool_type", "bool_parsing"), _BOOLEAN),
    **dict.fromkeys(("list_type", "tuple_type"), _LIST),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type"), _OBJECT),
    "literal_error": tr.mark("Input should be {expected}"),
    "greater_than": tr.mark("Input should be greater than {gt}"),
    "greater_than_equal": tr.mark("Input should be greater than or equal to {ge}"),
    "less_than": tr.mark("Input should be less than {lt}"),
    "less_than_equal": tr.mark("Input should be less than or equal to {le}"),
    "string_too_short": tr.mark("Its length should be at least {min_length}"),
    "too_short": tr.mark("Its length should be at least {min_length}"),
    "string_too_long": tr.mark("Its length should be at most {max_length}"),
    "too_long": tr.mark("Its length should be at most {max_length}"),
    "string_pattern_mismatch": tr.mark("String should match pattern '{pattern}'"),
}


def validation_reason(fault: Mapping[str, Any]) -> str:
    """The reason in one item of a pydantic `ValidationError.errors()`, without a full stop."""
    values = dict(fault.get("ctx", {}))
    if fault["type"] == "value_error":  # One of our own checks, which has translated it.
        return str(values["error"])
    if "expected" in values:
        values["expected"] = str(values["expected"]).replace("' or '", f"'{tr(' or ')}'")
    reason = _REASONS.get(fault["type"])
    return tr(reason, **values) if reason else str(fault["msg"])
