"""Word the pieces of work as claims, and put the record together.

In: the pieces from `grouping`, and what `reimport` knows of earlier imports. Out: the drafts that
the connector hands to the core.
"""
