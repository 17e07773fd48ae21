"""pytest fixtures for plugin authors: put `pytest_plugins = ["eos_core.testing"]` in conftest."""

from eos_core.testing._fixtures import Cli, Result, ctx, eos, events, home

__all__ = ["Cli", "Result", "ctx", "eos", "events", "home"]
