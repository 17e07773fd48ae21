"""Fill a capability's options model from flags, a form or another plugin's call."""

from collections.abc import Mapping
from typing import Any

from eos_core._base.errors import UsageError
from eos_core._base.messages import tr
from eos_core._base.validation import validation_reason
from eos_core._plugins.descriptors import Capability, kind_name
from eos_core._plugins.loader import Plugins


def option_names(plugins: Plugins, capability: Capability) -> set[str]:
    model = plugins.options_model(capability)
    return set(model.model_fields) if model else set()


def build_options(plugins: Plugins, capability: Capability, values: Mapping[str, Any]) -> Any:
    """An instance of the options model, or None for a capability that has none."""
    from pydantic import ValidationError

    if unknown := sorted(set(values) - option_names(plugins, capability)):
        raise UsageError(
            tr(
                "The {kind} {name!r} has no option {option!r}.",
                kind=kind_name(capability.kind),
                name=capability.name,
                option=unknown[0],
            )
        )
    model = plugins.options_model(capability)
    try:
        return model.model_validate(values) if model else None
    except ValidationError as error:
        fault = error.errors()[0]
        name = ".".join(map(str, fault["loc"])) or tr("its options")
        raise UsageError(
            tr(
                "The {kind} {name!r} cannot use {option}: {why}.",
                kind=kind_name(capability.kind),
                name=capability.name,
                option=name,
                why=validation_reason(fault),
            )
        ) from None
