"""Read each file format.

The bytes or the text of a file go in. A page-like format (PDF, Word, Markdown, text) comes out as
`Line`s, with the help of `layout`. One that has fields (JSON Resume, LinkedIn) comes out as a
`Resume`, and needs no parsing.
"""
