"""The rows that meet a question's conditions, and what must be said of those that could not be judged."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from pincite.answers.caveats import counted
from pincite.question.rows.columns import Column
from pincite.question.rows.keys import name_keys
from pincite.question.rows.model import Blank, Compared, Condition, OneOf, Relation, UnclearError
from pincite.question.rows.tables import Table
from pincite.text.dates import Date
from pincite.text.figures import Figure

_TESTS: dict[Relation, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}
_OF_NUMBERS = {"=": "", "<": "below ", "≤": "at most ", ">": "above ", "≥": "at least "}
_OF_DATES = {"=": "in ", "<": "before ", "≤": "no later than ", ">": "after ", "≥": "no earlier than "}


@dataclass
class Selection:
    table: Table
    rows: list[int]
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # these are notes too, and hold the band down

    def narrow(self, conditions: Sequence[Condition]) -> None:
        """A row that cannot be judged is reported only if it meets the other conditions."""
        verdicts = [(condition, self._judge(condition)) for condition in conditions]
        self.rows = [row for row in self.rows if all(verdict.get(row, True) for _, verdict in verdicts)]
        for condition, verdict in verdicts:
            if isinstance(condition, Compared) and condition.column.holds_figures:
                self.unit(condition.column)
            if isinstance(condition, Compared) and condition.is_assumed:
                self.doubts.append(f"The table's only dates are those in {condition.column.name}, so those were used.")
            self._keep([row for row in self.rows if row in verdict], condition.column)
            if isinstance(condition, Compared) and condition.column.holds_dates:
                self._mind_missing_year(condition)

    def figures(self, column: Column) -> dict[int, Decimal]:
        self._keep([row for row in self.rows if row in column.figures], column)
        return {row: column.figures[row].value for row in self.rows}

    def dates(self, column: Column) -> list[dict[int, Date]]:
        """With the day first, and with the month first."""
        self._keep([row for row in self.rows if row in column.dates], column)
        return [{row: column.dates[row][place] for row in self.rows} for place in (0, -1)]

    def grouped(self, column: Column) -> dict[str, list[int]]:
        self._keep([row for row in self.rows if row in column.texts], column)
        spellings, groups = dict[str, str](), dict[str, list[int]]()
        for row in self.rows:
            groups.setdefault(spellings.setdefault(column.texts[row].casefold(), column.texts[row]), []).append(row)
        return groups

    def unit(self, column: Column) -> str:
        """Figures in different units are neither added nor compared."""
        kinds = ["currency|ccy"] * (not column.is_tally) + ["units?|uom|unit of measure"] * (not column.is_money)
        beside = [one for one in self.table.columns if re.fullmatch("|".join(kinds), one.name, re.IGNORECASE)]
        own = {column.figures[row].unit for row in self.rows if row in column.figures} - {""}
        applying = [one for one in beside if not one.holds_figures]
        for units in (own, *({one.texts[row] for row in self.rows if row in one.texts} for one in applying)):
            if len({unit if len(unit) < 4 else unit.removesuffix("s") for unit in units}) > 1:
                raise UnclearError(f"The figures in {column.name} are in different units: {', '.join(sorted(units))}.")
            own = own or units
        self._say_how_read(column)
        return max(own, default="")

    def _mind_missing_year(self, condition: Compared) -> None:
        """ "In March" may well mean every March. "Since March" cannot."""
        yearless = [(sign, bound) for sign, bound in condition.bounds if isinstance(bound, Date) and not bound.year]
        if not yearless:
            return
        column, (relation, bound) = condition.column, yearless[0]
        rows = self.rows if relation == "=" else column.dates
        years = {column.dates[row][0].year for row in rows}
        if len(years) > 1 and relation == "=":
            self.doubts.append(f"No year was given, and these rows are from {min(years)} to {max(years)}.")
        elif len(years) > 1:
            raise UnclearError(f"{column.name} runs from {min(years)} to {max(years)}. Say which {bound} you mean.")

    def _say_how_read(self, column: Column) -> None:
        row = next((row for row in self.rows if row in column.figures and column.as_printed[row].is_ambiguous), None)
        if row is None or column.decimal_mark:
            return
        digits = column.as_printed[row].digits
        if "," not in digits:
            self.doubts.append(f"The point in {digits} is read as a decimal point, though it could mark thousands.")
        elif column.units.isdisjoint("$£"):
            self.notes.append(f"The comma in {digits} is read as marking thousands.")

    def _keep(self, rows: list[int], column: Column) -> None:
        left_out = sorted(set(self.rows) - set(rows))
        unread = [column.texts[row] for row in left_out if row in column.texts]
        if blank := len(left_out) - len(unread):
            self.notes.append(f"Left out: {counted(blank, 'row')} with nothing in {column.name}.")
        if unread:
            kind = "date" if column.holds_dates else "number"
            self.doubts.append(
                f"Left out: {counted(len(unread), 'row')} where {column.name} is no plain {kind} (“{unread[0]}”)."
            )
        self.rows = rows

    def _judge(self, condition: Condition) -> dict[int, bool]:
        column = condition.column
        if isinstance(condition, Blank):
            zeros = {row for row, figure in column.figures.items() if not figure.value} if condition.or_zero else set()
            meets = {row: row not in column.texts for row in self.rows}
            meets = {row: row in zeros for row in column.texts} if zeros else meets
        elif isinstance(condition, OneOf):
            meets = {row: text in condition.texts for row, text in column.texts.items()}
            self._mention_near_values(condition)
        elif column.holds_dates:
            examples = {readings: row for row, readings in reversed(column.dates.items())}  # dates repeat
            verdicts = {readings: _date_meets(row, condition) for readings, row in reversed(examples.items())}
            meets = {row: verdicts[readings] for row, readings in column.dates.items()}
        else:
            meets = {
                row: all(_TESTS[relation](figure.value, bound) for relation, bound in condition.bounds)
                for row, figure in column.figures.items()
            }
            if any(relation != "=" for relation, _ in condition.bounds) and len(column.units) > 1:
                self.unit(column)
        return {row: verdict != condition.negated for row, verdict in meets.items()}

    def _mention_near_values(self, condition: OneOf) -> None:
        """Whether "Overdue (disputed)" is overdue is for the user to say."""
        asked = [set(name_keys(text)) for text in condition.texts]
        near = [
            text
            for phrase, texts in condition.column.values.items()
            if "not" not in phrase and any(words.issubset(phrase) for words in asked)
            for text in sorted(texts - condition.texts)
        ]
        if near:
            others = ", ".join(f"“{text}”" for text in sorted(near)[:3])
            self.doubts.append(f"{condition.column.name} also has {others}, taken here as something else.")


def described(conditions: Sequence[Condition]) -> str:
    """Such as "rows where Status is Overdue"."""
    return " where ".join(filter(None, ["rows", " and ".join(map(_described, conditions))]))


def _described(condition: Condition) -> str:
    if isinstance(condition, OneOf):
        spellings = {text.casefold(): text for text in sorted(condition.texts, reverse=True)}
        what = " or ".join(sorted(spellings.values()))
    elif isinstance(condition, Blank):
        what = "none" if condition.or_zero else "empty"
    elif len(condition.bounds) > 1:
        what = "from " + " to ".join(_shown(bound, condition.column) for _, bound in condition.bounds)
    else:
        what = _bound(*condition.bounds[0], condition.column)
    return f"{condition.column.name} is {'not ' * condition.negated}{what}"


def _bound(relation: Relation, bound: Decimal | Date, column: Column) -> str:
    if isinstance(bound, Date):
        return f"{'' if bound.day and relation == '=' else _OF_DATES[relation]}{bound}"
    return f"{_OF_NUMBERS[relation]}{_shown(bound, column)}"


def _shown(bound: Decimal | Date, column: Column) -> str:
    return str(Figure(bound) if isinstance(bound, Decimal) and column.is_measure else bound)


def _date_meets(row: int, condition: Compared) -> bool:
    verdicts = {
        all(_TESTS[relation](_as_exact_as(bound, reading), bound) for relation, bound in condition.bounds)
        for reading in condition.column.dates[row]
    }
    if len(verdicts) > 1:
        raise unknown_order(condition.column, row)
    return verdicts.pop()


def _as_exact_as(bound: Decimal | Date, date: Date) -> Date:
    assert isinstance(bound, Date)
    return Date(*(part if given else 0 for part, given in zip(date, bound, strict=True)))


def unknown_order(column: Column, row: int) -> UnclearError:
    either = " or ".join(map(str, column.dates[row]))
    return UnclearError(f"“{column.texts[row]}” in {column.name} may be {either}, and no other row shows which.")
