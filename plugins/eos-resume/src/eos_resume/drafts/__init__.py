"""Turn a resume's entries into drafts.

An `Entry` goes in. An experience comes out, with the keys by which a later import finds its record.
"""
