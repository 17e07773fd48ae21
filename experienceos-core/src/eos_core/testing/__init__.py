"""pytest fixtures and conformance suites for plugin authors.

Put `pytest_plugins = ["eos_core.testing"]` in conftest.py. Then subclass a suite as `TestMine`,
set `name`, and override the fixtures that its docstring asks for.
"""

from eos_core.testing._connectors import ConnectorSuite
from eos_core.testing._exporters import ExporterSuite
from eos_core.testing._fixtures import Cli, Result, ctx, eos, events, home
from eos_core.testing._providers import ProviderSuite
from eos_core.testing._stores import StorageSuite
from eos_core.testing._verifiers import VerifierSuite

__all__ = [
    "Cli",
    "ConnectorSuite",
    "ExporterSuite",
    "ProviderSuite",
    "Result",
    "StorageSuite",
    "VerifierSuite",
    "ctx",
    "eos",
    "events",
    "home",
]
