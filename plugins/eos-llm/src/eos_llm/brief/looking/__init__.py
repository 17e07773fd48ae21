"""A view of the archive goes in, and what a model may read of it comes out.

`library` opens records as `pieces`, `excerpts` chooses among them, and `tools` hands them over.
"""
