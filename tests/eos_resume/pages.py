"""Draw synthetic PDFs, one piece of text at a time."""

import io

from reportlab.pdfgen.canvas import Canvas


class Pdf:
    def __init__(self, **options):
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, pagesize=(600, 800), **options)

    def text(self, x, y, text, size=10, font="Helvetica"):
        self.canvas.setFont(font, size)
        self.canvas.drawString(x, 800 - y, text)

    def bold(self, x, y, text, size=10):
        self.text(x, y, text, size, "Helvetica-Bold")

    def traced(self, x, y, text):
        """Bold as Chromium fakes it: regular text over one path that outlines each letter."""
        self.text(x, y, text)
        path = self.canvas.beginPath()
        for letter in text:
            wide = self.canvas.stringWidth(letter, "Helvetica", 10)
            path.moveTo(x, 800 - y)
            for step in range(1, 13):
                path.lineTo(x + wide * step / 12, 800 - y + 7 * (step % 2))
            x += wide
        self.canvas.drawPath(path)

    def right(self, y, text):
        self.text(560 - self.canvas.stringWidth(text, "Helvetica", 10), y, text)

    def column(self, x, y, rows):
        """Rows that start with `#` are headings, `*` titles, `-` bullets and a space, wrapped."""
        for row in rows:
            row, _, date = row.partition("\t")
            y += 8 * (row[:1] in "#*")
            if row.startswith("# "):
                self.bold(x, y, row[2:], 13)
            elif row.startswith("* "):
                self.bold(x, y, row[2:])
            elif row.startswith(("- ", "  ")):
                self.text(x, y, "•" if row[0] == "-" else "")
                self.text(x + 10, y, row[2:])
            else:
                self.text(x, y, row)
            if date:
                self.right(y, date)
            y += 13
        return self

    def next_page(self):
        self.canvas.showPage()

    def bytes(self):
        self.canvas.save()
        return self._file.getvalue()
