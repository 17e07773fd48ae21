"""A draft and its record go in, and the record comes out with the draft's news in it.

`reconciling` does it, with `claims`, `annotations`, `figures` and `regrouping`, and keeps its
books in a `ledger`.
"""
