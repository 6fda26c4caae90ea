"""How a table is set: the width that it needs, its rows page by page, and those too tall for a page."""

import math
import re
from collections.abc import Iterator
from itertools import accumulate, chain

from pincite.documents.formats.pieces import Row, Shown, Table

# Estimates, in points, for the type that tables are set in.
LETTER, CAPITAL, SLACK, LINE, PADDING = 5.0, 6.8, 7, 11, 9
COLUMN = 480  # the text's width on an A4 page
ROOMY = 1000  # what a long table may take, to keep its rows on one line
WIDEST = 14_000
PAGE = 700  # a little under what a page holds
TALLEST = 400
LONG = 60  # rows
UNBROKEN = 100  # the width that a column has at least, if it can fill it
_BROAD = re.compile("[A-Zmw%@Ѐ-ӿ]")


class TableLayout:
    def __init__(self, table: Table) -> None:
        self._rows = table.rows
        lengths = [[(at, one.columns, _length(one.text)) for at, one in _by_column(row)] for row in table.rows]
        longest = [0.0] * sum(shown.columns for shown in table.rows[0].shown)
        for start, columns, length in chain.from_iterable(lengths):
            for at in range(start, start + columns):
                longest[at] = max(longest[at], length / columns + SLACK)
        least = [min(length, UNBROKEN) for length in longest]
        spare = (ROOMY if len(table.rows) > LONG else COLUMN) - sum(least) - PADDING * len(least)
        share = min(1.0, max(0.0, spare) / max(1.0, sum(longest) - sum(least)))
        self.columns = [own + share * (length - own) for own, length in zip(least, longest, strict=True)]
        self.width = sum(self.columns) + PADDING * len(least)
        self._heights = dict(zip(table.rows, map(self._height, lengths), strict=True))

    def fits(self, row: Row) -> bool:
        """MuPDF cuts off a row at the foot of the page, so one that does not fit is set as a paragraph."""
        return self.width <= WIDEST and self._heights[row] <= TALLEST

    def pages(self) -> Iterator[list[Row]]:
        """A long table has its header on each."""
        if len(self._rows) <= LONG:
            yield self._rows
            return
        header = [row for row in self._rows if row.is_header and self.fits(row)]
        page, height = list[Row](), 0.0
        for row in self._rows:
            own = self._heights[row]
            if height + own > PAGE and len(page) > len(header) and not row.is_header:
                yield page
                page, height = list(header), sum(self._heights[one] for one in header)
            page.append(row)
            height += own
        yield page

    def _height(self, cells: list[tuple[int, int, float]]) -> float:
        most = max(length / sum(self.columns[start : start + columns]) for start, columns, length in cells)
        return LINE * math.ceil(most * 1.2 if most > 1 else 1) + 5


def _by_column(row: Row) -> Iterator[tuple[int, Shown]]:
    return zip(accumulate((shown.columns for shown in row.shown), initial=0), row.shown, strict=False)


def _length(text: str) -> float:
    letters = len(text) if text.isascii() else len(text) + sum(sign > "\u2e7f" for sign in text)
    return LETTER * letters + (CAPITAL - LETTER) * len(_BROAD.findall(text))
