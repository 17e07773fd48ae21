"""Turns a text into drafts with a model, keeping only what the text says."""
