"""Import a project that has no history.

In: a plain folder. Out: one draft with a description and technologies, and no dates or claims.
"""
