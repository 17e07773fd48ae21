"""Check links to GitHub.

Citations go in. A verdict on each comes out: whether it exists, and whether it is the user's work.
"""
