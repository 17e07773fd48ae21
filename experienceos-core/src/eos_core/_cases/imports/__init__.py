"""Sources go in, and records come out that keep every decision of the user's.

`planning` runs the connectors, which yield a `draft` each. `importer` finds each draft's record.
`folding` puts the draft into it, and `saving` makes the whole plan one operation.
`sources` remembers what was imported, and `updating` goes through it again.
"""
