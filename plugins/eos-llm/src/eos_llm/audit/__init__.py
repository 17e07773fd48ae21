"""Checks a text that the user wrote against the archive, sentence by sentence."""
