"""The eight hooks. Each takes no arguments and returns or yields descriptors."""

from collections.abc import Iterable

import pluggy

from eos_core._plugins import descriptors

PROJECT = "experienceos"
# Raised when names are added for plugins. A plugin states the one it needs as `EOS_API`.
API_VERSION = 1

hookimpl = pluggy.HookimplMarker(PROJECT)
"""Marks a plugin's function as the implementation of a hook."""
_hookspec = pluggy.HookspecMarker(PROJECT)


@_hookspec
def eos_connectors() -> Iterable[descriptors.Connector] | None:
    """Sources for `eos import`."""


@_hookspec
def eos_exporters() -> Iterable[descriptors.Exporter] | None:
    """Formats for `eos export`."""


@_hookspec
def eos_storage_backends() -> Iterable[descriptors.StorageBackend] | None:
    """Values for the setting `storage.backend`."""


@_hookspec
def eos_llm_providers() -> Iterable[descriptors.LLMProvider] | None:
    """Values for the setting `ai.provider`."""


@_hookspec
def eos_verifiers() -> Iterable[descriptors.Verifier] | None:
    """Checks for `eos verify`."""


@_hookspec
def eos_search_engines() -> Iterable[descriptors.SearchEngine] | None:
    """Engines for `eos search`."""


@_hookspec
def eos_commands() -> Iterable[descriptors.Command] | None:
    """Subcommands of `eos`."""


@_hookspec
def eos_actions() -> Iterable[descriptors.Action] | None:
    """Functions that other plugins can call by name."""
