"""Talk to GitHub, and read the addresses and logins that it uses.

Settings and a path or a query go in. JSON comes out, or an error that says which remedy applies.
"""
