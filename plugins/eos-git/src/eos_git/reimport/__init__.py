"""Relate a clone to what earlier imports brought.

In: the user's commits, and the archive. Out: the record that the clone belongs to, the commits
that it already holds, and what became of those that a rebase or a squash replaced.
"""
