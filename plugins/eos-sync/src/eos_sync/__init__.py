"""Sync an archive through git, back it up and restore it."""
