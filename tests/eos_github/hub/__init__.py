"""A GitHub on loopback, held to GitHub's own OpenAPI description and GraphQL schema."""

from tests.eos_github.hub.server import TOKEN, Fault, Hub
from tests.eos_github.hub.world import day

__all__ = ["TOKEN", "Fault", "Hub", "day"]
