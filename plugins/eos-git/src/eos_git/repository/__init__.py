"""Read a clone through git, without judging whose work it holds.

In: a folder. Out: its settings and remotes, its commits, what each commit changed, and the files
at its tip, such as the README and the manifests.
"""
