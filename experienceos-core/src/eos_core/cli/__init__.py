"""The `eos` command. `main` is the only public name."""

from eos_core.cli._starting.main import main

__all__ = ["main"]
