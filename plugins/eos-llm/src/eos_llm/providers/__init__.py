"""The three first-party providers."""
