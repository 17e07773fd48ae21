"""Find a person's pull requests, commits, reviews and issues.

A client and a login go in, and `Work` comes out. It is saved between imports, so each asks only for
what is new. `gathering.Gathering` runs the steps.
"""
