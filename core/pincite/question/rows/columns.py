"""A table's column: what kind of values it holds, and those values."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from pincite.question.rows.keys import Phrase, name_keys
from pincite.text.dates import Date, date_at_start, order_of
from pincite.text.figures import SIGNS, Figure, Printed, decimal_mark, printed

if TYPE_CHECKING:
    from pincite.question.rows.tables import Table

# Columns without a header.
NAME, GROUP = "the row's name", "the group"
LONGEST_VALUE = 80  # characters; a longer cell is prose
SAMPLE = 200  # values that tell what a column holds

_IDENTIFIER = re.compile(r"#|\b(?:id|no|nr|ref|code|year|phone|zip|page)\b\.?$|\w number$", re.IGNORECASE)
_TALLY = re.compile(r"\b(?:count|n|number|quantity|qty|headcount|stock|units)\b", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")


class Column:
    """Rows are named by their blocks."""

    def __init__(self, name: str, texts: dict[int, str], table: Table) -> None:
        self.name, self.texts, self._table = name, texts, table
        self.keys = () if name in (NAME, GROUP) else name_keys(name)
        self._sample = list(texts.values())[:: len(texts) // SAMPLE + 1]

    @cached_property
    def is_distinct(self) -> bool:
        return len(set(self.texts.values())) == len(self.texts)

    @cached_property
    def holds_dates(self) -> bool:
        return 2 * sum(bool(date_at_start(text)) and not text.isdigit() for text in self._sample) > len(self._sample)

    @cached_property
    def holds_figures(self) -> bool:
        return not self.holds_dates and 2 * sum(bool(printed(text)) for text in self._sample) > len(self._sample)

    @cached_property
    def holds_years(self) -> bool:
        return bool(re.search(r"\b(?:year|fy)\b", self.name, re.IGNORECASE)) and all(map(_YEAR.fullmatch, self._sample))

    @cached_property
    def is_measure(self) -> bool:
        """Whether its figures are amounts, unlike years and the numbers of invoices."""
        is_first = self is self._table.columns[0]
        is_among_figures = all(column.holds_figures for column in self._table.columns)
        names_rows = is_first and (all(map(str.isdigit, self._sample)) or is_among_figures)
        return self.holds_figures and not (names_rows or self.holds_years or _IDENTIFIER.search(self.name))

    @cached_property
    def as_printed(self) -> dict[int, Printed]:
        return self._read(printed)

    @cached_property
    def decimal_mark(self) -> str | None:
        own = decimal_mark(self.as_printed.values())
        if own or not any(figure.is_ambiguous for figure in self.as_printed.values()):
            return own
        return decimal_mark(figure for column in self._table.measures for figure in column.as_printed.values())

    @cached_property
    def figures(self) -> dict[int, Figure]:
        mark = self.decimal_mark or "."
        figures = ((row, as_printed.read(mark)) for row, as_printed in self.as_printed.items())
        return {row: figure for row, figure in figures if figure}

    @cached_property
    def units(self) -> set[str]:
        return {figure.unit for figure in self.as_printed.values() if figure.unit}

    @property
    def is_tally(self) -> bool:
        return bool(_TALLY.search(self.name))

    @property
    def is_money(self) -> bool:
        named = re.search(rf"price|cost|amount|fee|[{SIGNS}]", " ".join([self.name, *self.units]), re.IGNORECASE)
        return self.is_measure and bool(named)

    @cached_property
    def dates(self) -> dict[int, tuple[Date, ...]]:
        """A cell has two readings if nothing in the column shows whether the day or the month comes first."""
        written = self._read(date_at_start)
        order = order_of(written.values())
        return {row: date.read(order) for row, date in written.items()}

    @cached_property
    def values(self) -> dict[Phrase, set[str]]:
        """Its texts, by their words."""
        found: dict[Phrase, set[str]] = {}
        for text in () if self.holds_dates else set(self.texts.values()):
            if len(text) <= LONGEST_VALUE and (text[0].isalpha() or not self.holds_figures):
                found.setdefault(name_keys(text), set()).add(text)
        return found

    def _read[Value](self, read: Callable[[str], Value | None]) -> dict[int, Value]:
        """The cells that can be read so. Texts repeat, and each is read once."""
        known = {text: read(text) for text in set(self.texts.values())}
        values = ((row, known[text]) for row, text in self.texts.items())
        return {row: value for row, value in values if value is not None}
