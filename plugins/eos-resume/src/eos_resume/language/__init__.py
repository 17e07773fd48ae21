"""Recognise what a piece of text is, in English and Chinese: a date, a heading, a role, a place.

Strings go in and plain answers come out. Every later stage uses these, and they know no format.
"""
