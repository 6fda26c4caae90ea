"""Dates, however they are written."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
LEAP_YEAR = 2000
FIRST_OF_1900S = 69  # among years of two digits, as in POSIX

Order = Literal["day first", "month first"]

_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_NAME = "(?P<month>(?a:" + "|".join([*MONTHS, "Sept", *_MONTH_NUMBERS]) + r"))(?![a-z])"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>(?:1[5-9]|2[01])\d\d)"
_FORMS = [
    re.compile(rf"(?<![^\W_])(?<!\d[.,/]){form}(?!\d|[.,/]\d)", re.IGNORECASE)
    for form in (
        rf"{_YEAR}(?P<mark>[-/._])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<first>\d\d?)(?P<mark>[-/._])(?P<second>\d\d?)(?P=mark)(?P<year>\d{4}|(?<!\.)\d\d)",
        rf"{_DAY}(?:\.? | day of | of |[-_/]|){_NAME}(?:\.?,? |[-_/]|){_YEAR}",
        rf"{_DAY}-{_NAME}-(?P<year>\d\d)",
        rf"{_NAME}\.?[ _-](?:the )?{_DAY}(?:, ?|[ _-]){_YEAR}",
        rf"{_NAME}(?:\.?,? | of |[-_]|){_YEAR}",
        r"(?P<year>20\d\d)(?P<month>\d\d)(?P<day>\d\d)",
        rf"{_YEAR}[-_](?P<month>\d\d)(?![-_]\d)",
        rf"(?P<month>\d\d)/{_YEAR}",
        rf"{_DAY}(?: of)? (?!(?-i:may)){_NAME}",
        rf"(?!(?-i:may)){_NAME}\.? {_DAY}(?![a-z])",
    )
]
_DIGIT = re.compile(r"\d")


class Date(NamedTuple):
    """A part that is not given is 0."""

    year: int
    month: int = 0
    day: int = 0

    def covers(self, other: Date) -> bool:
        """A month covers its days. A day is the same day where either leaves the year out."""
        same_year = self.year in (0, other.year) or (self.day > 0 and not other.year)
        return same_year and self.month in (0, other.month) and self.day in (0, other.day)

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.day, self.month and MONTHS[self.month - 1], self.year) if part)


class Written(NamedTuple):
    start: int
    end: int
    readings: tuple[Date, ...]  # two for 03/04/2025, with the day first and then with the month first
    order: Order | None = None  # what one in figures shows of its writer's habit

    def read(self, order: Order | None) -> tuple[Date, ...]:
        if order is None or len(self.readings) == 1:
            return self.readings
        return (self.readings[order == "month first"],)


def dates_in(text: str) -> list[Written]:
    found = list[Written]()
    for form in _FORMS if _DIGIT.search(text) else ():
        for written in filter(None, map(_written, form.finditer(text))):
            if not any(other.start < written.end and written.start < other.end for other in found):
                found.append(written)
    return sorted(found)


def date_at_start(text: str) -> Written | None:
    """The date that a cell holds, perhaps with a time after it."""
    for form in _FORMS:
        found = form.match(text)
        if found and re.fullmatch(r"(?:[ ,T]+\d\d?:\d\d.*)?", text[found.end() :]):
            return _written(found)
    return None


def order_of(dates: Iterable[Written]) -> Order | None:
    """None unless some show it, and all of those agree."""
    orders = {written.order for written in dates if written.order}
    return orders.pop() if len(orders) == 1 else None


def _written(found: re.Match[str]) -> Written | None:
    parts = found.groupdict()
    year = int(parts.get("year") or 0)
    if len(parts.get("year") or "") == 2:
        year += 1900 if year >= FIRST_OF_1900S else 2000
    if "first" not in parts:
        month = _MONTH_NUMBERS.get(parts["month"][:3].lower()) or int(parts["month"])
        readings = tuple(_real([Date(year, month, int(parts.get("day") or 0))]))
        return Written(*found.span(), readings) if readings else None
    first, second = int(parts["first"]), int(parts["second"])
    readings = tuple(dict.fromkeys(_real([Date(year, second, first), Date(year, first, second)])))
    order: Order | None = "day first" if first > len(MONTHS) else "month first" if second > len(MONTHS) else None
    return Written(*found.span(), readings, order) if readings and first and second else None


def _real(dates: Iterable[Date]) -> Iterator[Date]:
    for one in dates:
        with suppress(ValueError):
            date(one.year or LEAP_YEAR, one.month, one.day or 1)
            yield one
