"""Find the sections and entries among a resume's lines.

`Line`s in reading order go in, and a `Resume` comes out, with a sentence for all that was not
understood. An entry has a *header*, which says who, where and when, and a *body* of bullets and
prose. `entries.read_lines` runs the steps.
"""
