"""Turn collected work into drafts.

`Work` goes in, and a draft for each repository comes out. Nothing here makes a request.
"""
