"""Put text that has a place on a page into reading order.

`Span`s go in: words with coordinates. `Line`s come out: paragraphs with their wrapped lines joined,
column after column. A *rail* is a narrow column that holds only the dates or the headings of the
text beside it.
"""
