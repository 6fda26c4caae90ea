"""The figure in a table's cell: its value and its unit."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

CURRENCIES = {"$": "dollar usd", "€": "euro eur", "£": "pound gbp", "¥": "yen jpy", "₹": "rupee inr"}
SIGNS = "".join(CURRENCIES)

_CURRENCY = rf"[A-Z]{{0,2}}[{SIGNS}]|[A-Z]{{3}}(?= )"
_FIGURE = re.compile(
    rf"(?P<before>[-−–+(]?) ?(?P<currency>{_CURRENCY})? ?(?P<after>[-−–(]?) ?"
    r"(?P<digits>\d{1,18}(?:[.,]\d{1,18}|[\s'’]\d{3}(?!\d)){0,6}|\.\d{1,18})(?P<closed>\)|-$)?"
    rf" ?(?P<unit>[%{SIGNS}]|(?:°|[^\W\d_])[^\s\d()*]{{0,11}})?(?P<closed_late>\))?(?: ?\([a-z](?:,[a-z])*\)|[*†‡]+)?"
)
_WITH_MARK = {
    ".": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d+)?"),
    ",": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?"),
}
_SPACING = re.compile(r"[\s'’]")


class Figure(NamedTuple):
    value: Decimal
    unit: str = ""

    def __str__(self) -> str:
        sign, digits = "−" * (self.value < 0), f"{abs(self.value):,f}"
        if self.unit.endswith(tuple(SIGNS)):
            return f"{sign}{self.unit}{digits}"
        return f"{sign}{digits}{' ' * (self.unit not in ('', '%'))}{self.unit}"


class Printed(NamedTuple):
    """A figure as it stands. Whether 1.250 is more than 2 depends on the others in its table."""

    digits: str
    is_negative: bool
    unit: str
    marks: str  # the decimal marks with which it is a number

    def read(self, mark: str) -> Figure | None:
        if mark not in self.marks:
            return None
        value = Decimal(self.digits.replace("," if mark == "." else ".", "").replace(",", "."))
        return Figure(-value if self.is_negative else value, self.unit)

    @property
    def is_ambiguous(self) -> bool:
        return len(self.marks) > 1 and not self.digits.isdigit()


def printed(text: str) -> Printed | None:
    """None for anything but one exact figure: a range, a bound or a code is none."""
    found = _FIGURE.fullmatch(text)
    if not found:
        return None
    signs = found["before"] + found["after"] + (found["closed"] or "") + (found["closed_late"] or "")
    digits = _SPACING.sub("", found["digits"])
    marks = ".," if digits.isdigit() else "".join(mark for mark, form in _WITH_MARK.items() if form.fullmatch(digits))
    if not marks or signs not in ("", "+", "-", "−", "–", "()"):
        return None
    return Printed(digits, signs not in ("", "+"), " ".join(filter(None, found.group("currency", "unit"))), marks)


def decimal_mark(figures: Iterable[Printed]) -> str | None:
    """The one that most of them show, if any does."""
    shown = [figure.marks for figure in figures if len(figure.marks) == 1]
    return max(".,", key=shown.count) if shown else None
