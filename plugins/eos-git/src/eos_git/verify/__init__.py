"""Check evidence against this machine's clones and files, with no network.

In: citations of commits, files and repository pages. Out: a verdict on each.
"""
