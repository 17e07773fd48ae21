"""Draws out one experience by conversation."""
