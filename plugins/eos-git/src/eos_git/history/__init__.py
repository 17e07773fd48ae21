"""Work out what the user did in a repository.

In: the commits and files that `repository` reads, and the user's identities. Out: the user's
commits with the changes that they wrote, the branch that delivered each, what was reverted, and
the technologies that the changes touched.
"""
