"""Counts, and skills over time."""
