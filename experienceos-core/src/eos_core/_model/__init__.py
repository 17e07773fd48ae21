"""The record: its fields, its proof rule and its form on disk."""
