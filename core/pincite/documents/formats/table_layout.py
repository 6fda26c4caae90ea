"""How a table is set: the width that it needs, its rows page by page, and those too tall for a page."""

import math
from collections.abc import Iterator
from itertools import accumulate

from pincite.documents.formats.pieces import Row, Shown, Table

# Estimates, in points, for the type that tables are set in.
LETTER, LINE, PADDING = 5.2, 11, 9
COLUMN = 480  # the text's width on an A4 page
WIDEST = 14_000
PAGE = 660  # a little under what a page holds
TALLEST = 400
LONG = 60  # rows
UNBROKEN = 16  # letters that a column has room for, if it holds as many


class TableLayout:
    def __init__(self, table: Table) -> None:
        self._rows = table.rows
        longest = [0.0] * sum(shown.columns for shown in table.rows[0].shown)
        for row in table.rows:
            for start, shown in _by_column(row):
                longest[start] = max(longest[start], _length(shown.text) / shown.columns)
        least = [min(length, LETTER * UNBROKEN) for length in longest]
        self.width = sum(least) + PADDING * len(least)
        share = max(0.0, COLUMN - self.width) / max(1.0, sum(longest) - sum(least))
        self._columns = [own + share * (length - own) + 1 for own, length in zip(least, longest, strict=True)]

    def fits(self, row: Row) -> bool:
        """MuPDF cuts off a row at the foot of the page, so one that does not fit is set as a paragraph."""
        return self.width <= WIDEST and self._height(row) <= TALLEST

    def pages(self) -> Iterator[list[Row]]:
        """A long table has its header on each."""
        if len(self._rows) <= LONG:
            yield self._rows
            return
        header = [row for row in self._rows if row.is_header and self.fits(row)]
        page, height = list[Row](), 0.0
        for row in self._rows:
            own = self._height(row)
            if height + own > PAGE and len(page) > len(header) and not row.is_header:
                yield page
                page, height = list(header), sum(map(self._height, header))
            page.append(row)
            height += own
        yield page

    def _height(self, row: Row) -> float:
        lines = (_length(one.text) / sum(self._columns[at : at + one.columns]) for at, one in _by_column(row))
        most = max(lines)
        return LINE * math.ceil(most * 1.2 if most > 1 else 1) + 5


def _by_column(row: Row) -> Iterator[tuple[int, Shown]]:
    return zip(accumulate((shown.columns for shown in row.shown), initial=0), row.shown, strict=False)


def _length(text: str) -> float:
    return LETTER * (len(text) if text.isascii() else len(text) + sum(sign > "\u2e7f" for sign in text))
