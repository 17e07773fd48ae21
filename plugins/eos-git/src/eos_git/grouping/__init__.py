"""Group commits into pieces of work, with no input or output.

In: the user's commits and their changes, from `history`. Out: pieces of work, each with a title
and a weight, and the commits that are only upkeep.
"""
