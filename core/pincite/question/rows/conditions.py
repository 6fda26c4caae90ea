"""Which rows a question means."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from pincite.question.rows.columns import Column
from pincite.question.rows.mentions import Mention, unit_keys
from pincite.question.rows.model import Blank, Compared, Condition, OneOf, Relation, UnclearError
from pincite.question.rows.ranges import completed
from pincite.question.rows.tables import Table
from pincite.text.dates import Date

_RELATIONS: dict[str, Relation] = {"=": "=", "<": "<", "≤": "≤", ">": ">", "≥": "≥"}
_OR_BEYOND: dict[str, Relation] = {"or ≥": "≥", "or ≤": "≤"}
_YES, _NO = {"yes", "y", "true", "✓", "x"}, {"no", "n", "false"}
_YEARS = range(1900, 2100)
_BOUNDS = ("number", "date")
_OF_A_COLUMN = ("highest", "lowest", "maximum", "minimum", "total", "average", "list", "count")


def the_one(columns: Sequence[Column], said: str) -> Column:
    if len(columns) == 1:
        return columns[0]
    choice = f": {' or '.join(column.name for column in columns)}" if columns else ""
    raise UnclearError(f"It is not clear which column “{said}” refers to{choice}.")


class Conditions:
    """Takes the conditions out of the mentions, and leaves the others in `rest`."""

    def __init__(self, question: str, mentions: Sequence[Mention], table: Table) -> None:
        self._question, self._table, self._ahead = question, table, list(mentions)
        self.found, self.rest = list[Condition](), list[Mention]()
        self._after_or = self._after_value = False

    def read(self) -> None:
        while self._ahead:
            mention = self._ahead.pop(0)
            if mention.meaning == "or":
                self._after_or = True
            elif condition := self._condition(mention):
                self._add(condition, mention)
                self._after_value = isinstance(condition, OneOf)
            else:
                self._after_value &= mention.kind == "operator"
                self.rest.append(mention)
        if self._after_or:
            raise UnclearError("It is not clear what “or” joins.")

    def _condition(self, mention: Mention) -> Condition | None:
        if mention.kind == "value":
            return self._one_of(mention)
        if mention.kind in _BOUNDS:
            return self._compared(mention)
        if mention.meaning == "blank" and self._last_is_column():
            return Blank(the_one(self.rest.pop().columns, mention.text))
        goes_on = self._ahead and (
            self._ahead[0].kind in _BOUNDS
            or self._ahead[0].meaning in ("blank", *_RELATIONS)
            or not self._ahead[0].values.keys().isdisjoint(mention.columns)
        )
        if len(mention.columns) != 1 or goes_on:
            return None
        (column,) = mention.columns
        texts = set(column.texts.values())
        if {text.lower() for text in texts} <= _YES | _NO:
            return OneOf(column, frozenset(text for text in texts if text.lower() in _YES) or frozenset({"Yes"}))
        said = self._take("no", "blank")
        return Blank(column, or_zero=said == "no" and column.is_measure) if said else None

    def _one_of(self, mention: Mention) -> OneOf:
        self._take("=")
        named = [column for column in mention.values if any(column in one.columns for one in self.rest[-2:])]
        if not named and mention.after in ("from", "to"):
            named = [column for column in self._table.columns if column.keys == (mention.after,)]
        if not named and len(mention.values) > 1 and self._ahead:
            named = [column for column in self._ahead[0].columns if column in mention.values]
        column = the_one([one for one in named or mention.values if one in mention.values], mention.text)
        texts = mention.values[column]
        if len({re.sub(r"\s|(?<=\w)-(?=\w)", "", text.casefold()) for text in texts}) > 1:  # A+ and A-
            alone = r"(?<![\w+-]){}(?![\w+-])"
            texts = {text for text in texts if re.search(alone.format(re.escape(text)), self._question, re.IGNORECASE)}
        if not texts:
            raise UnclearError(f"“{mention.text}” may mean several values of {column.name}.")
        if self.rest and self.rest[-1].columns == (column,) and len(self.rest) > 2:
            self.rest.pop()
        return OneOf(column, frozenset(texts))

    def _compared(self, mention: Mention) -> Compared:
        said = self._take("between", *_RELATIONS)
        ends: list[tuple[Relation, Mention]]
        if last := self._end_of_range(mention, said):
            mention, last = completed(mention, last)
            ends = [("≥", mention), ("≤", last)]
        elif said == "between":
            raise UnclearError("“Between” needs two numbers or two dates.")
        elif self._ahead and self._ahead[0].meaning in _OR_BEYOND:
            ends = [(_OR_BEYOND[self._ahead.pop(0).meaning], mention)]
        else:
            ends = [(_RELATIONS.get(said, "≤" if mention.after == "by" else "="), mention)]
        named = {column for one in (*self.rest, *self._ahead) for column in one.columns}
        column = self._column_for(mention, is_compared=bool(said) or ends[0][0] != "=")
        is_assumed = column.holds_dates and column not in named and self._after_value
        bounds = tuple((relation, _bound(end, column)) for relation, end in ends)
        return Compared(column, bounds, is_assumed=is_assumed)

    def _end_of_range(self, first: Mention, said: str) -> Mention | None:
        opens = said == "between" or first.after == "from"
        has_until = opens and len(self._ahead) > 1 and self._ahead[0].meaning == "≤"
        last = self._ahead[int(has_until)] if self._ahead else None
        if not last or last.kind not in _BOUNDS:
            return None
        if not (has_until or said == "between" or (last.after == "to" and not said)):
            return None
        del self._ahead[: 1 + has_until]
        return last

    def _column_for(self, mention: Mention, is_compared: bool) -> Column:
        columns = self._table.columns
        dated = [column for column in columns if column.holds_dates or (column.holds_years and not mention.dates)]
        is_year = mention.text.isdigit() and mention.number in _YEARS
        fitting = dated if mention.dates else [column for column in columns if column.holds_figures] + dated * is_year
        fitting = [column for column in dict.fromkeys(fitting) if _takes(column, mention.unit)]
        if is_year and dated and mention.after == "over":
            raise UnclearError(f"“Over {mention.text}” may be an amount or a year.")
        if is_year and mention.after in ("in", "during", "for", "before", "after", "since"):
            fitting = dated
        back = 1 + (len(self.rest) > 1 and self.rest[-1].meaning == "not")
        named_before = [column for column in self.rest[-back].columns if column in fitting] if self.rest else []
        named_after = [column for column in self._ahead[0].columns if column in fitting] if self._ahead else []
        if named_before:
            if back < len(self.rest) and self.rest[-back - 1].meaning not in _OF_A_COLUMN:
                self.rest.pop(-back)
            return the_one(named_before, mention.text)
        if named_after:
            return the_one(named_after, self._ahead.pop(0).text)
        if self.found and isinstance(self.found[-1], Compared) and self.found[-1].column in fitting and not is_year:
            return self.found[-1].column
        if mention.dates or (is_year and dated):
            return the_one(dated, mention.text)
        return the_one([column for column in fitting if column.is_measure and is_compared], mention.text)

    def _add(self, condition: Condition, mention: Mention) -> None:
        condition = replace(condition, negated=bool(self._take("not", "no")))
        if self.rest and self.rest[-1].columns == (condition.column,) and len(self.rest) > 2 and condition.negated:
            self.rest.pop()
        last, after_or, self._after_or = self.found[-1] if self.found else None, self._after_or, False
        goes_on = last and last.column is condition.column and (last.negated or not condition.negated)
        if goes_on and isinstance(last, OneOf) and isinstance(condition, OneOf):
            self.found[-1] = replace(last, texts=last.texts | condition.texts)
            return
        # Beside an exact value, a further bound on its column would be idle, so something else was meant.
        bounded = [one for one in (*self.found, condition) if isinstance(one, Compared) and not one.negated]
        relations = [one.bounds[0][0] for one in bounded if one.column is condition.column]
        if after_or or (len(relations) > 1 and "=" in relations):
            raise UnclearError(f"It is not clear how “{mention.text}” goes with the condition before it.")
        self.found.append(condition)

    def _take(self, *meanings: str) -> str:
        return self.rest.pop().meaning if self.rest and self.rest[-1].meaning in meanings else ""

    def _last_is_column(self) -> bool:
        return bool(self.rest and self.rest[-1].columns)


def _takes(column: Column, unit: frozenset[str]) -> bool:
    return unit <= unit_keys(column)


def _bound(mention: Mention, column: Column) -> Decimal | Date:
    if len(mention.dates) > 1:
        raise UnclearError(f"“{mention.text}” may be {' or '.join(map(str, mention.dates))}. Write the month out.")
    is_of_its_kind = column.holds_dates if mention.dates else not column.holds_dates or mention.number in _YEARS
    if not is_of_its_kind or not _takes(column, mention.unit):
        raise UnclearError(f"“{mention.text}” cannot be compared with {column.name}.")
    if mention.dates:
        return mention.dates[0]
    return Date(int(mention.number)) if column.holds_dates else mention.number
