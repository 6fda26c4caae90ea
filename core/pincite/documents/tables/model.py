"""A table as bands of boxes with text in them. Empty cells are not known; merged ones are simply larger."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from pincite.documents.model import Box, Line
from pincite.documents.page.boxes import on_one_row
from pincite.text.sentences import LIST_MARKER

_MARK = re.compile(r"\(?[Xx×✓✔☒•●■]\)?[a-z]?(?: ?\([a-z, ]+\)|[ ,][a-z]\b|[ ,⁰¹²³⁴⁵⁶⁷⁸⁹*\d]){0,12}")
_FIGURE = re.compile(
    r"[-–—]|N/?A|[($€£<>≤≥~+±\-−– ]*\.?\d[\d\s.,%()±/:+\-−–*†¼½¾⁰¹²³⁴⁵⁶⁷⁸⁹]*(?:[a-zA-Zµ°/]{1,5}|[$€£])?"
)
_YEAR = re.compile(r"(?:\d\d?[./-]\d\d?[./-])?(?:19|20)\d\d(?:[-–/]\d\d)?\W*")


@dataclass
class Entry:
    """A cell with text in it."""

    box: Box
    lines: list[Line]

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def bold(self) -> bool:
        return max(self.lines, key=lambda line: len(line.text)).bold

    @property
    def is_mark(self) -> bool:
        return bool(_MARK.fullmatch(self.text))

    @property
    def is_value(self) -> bool:
        return is_value(self.text)


Band = list[Entry]  # from the left


@dataclass
class Table:
    frame: Box
    header: list[Band]
    body: list[Band]
    is_drawn: bool = False
    goes_on: bool = False  # from the page before
    carried: list[Band] = field(default_factory=list)  # that page's header, where this one does not repeat it

    @property
    def lines(self) -> list[Line]:
        return [line for band in (*self.header, *self.body) for entry in band for line in entry.lines]


def is_value(text: str) -> bool:
    """A figure or a schedule's mark. A year or a date more often heads a column."""
    return len(text) < 40 and bool(_FIGURE.fullmatch(text) or _MARK.fullmatch(text)) and not _YEAR.fullmatch(text)


def stand_apart(a: Line, b: Line) -> bool:
    """As two cells do, unlike a marker and its item or a sign and its amount."""
    if b.box[0] - a.box[2] < 0.9 * a.size or not on_one_row(a.box, b.box):
        return False
    is_sign = len(a.text) == 1 or b.text == "%" or LIST_MARKER.fullmatch(a.text)
    return not is_sign or (a.text[0].isdigit() and is_value(b.text))


def is_all_names(band: Band) -> bool:
    return len(band) > 2 and all(entry.bold and not entry.is_value for entry in band)


def is_row_of_dates(band: Band) -> bool:
    dates = [bool(_YEAR.fullmatch(entry.text)) for entry in band]
    return sum(dates) > 1 and all(dates[1:])
