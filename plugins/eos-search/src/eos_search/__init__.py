"""Ranked search in English and Chinese."""
