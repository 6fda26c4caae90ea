"""Read a question as asking for the change, the difference or the ratio between two cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Literal, NamedTuple

from pincite.question.context import Context
from pincite.question.plan import Arithmetic, Search
from pincite.question.rows.columns import GROUP
from pincite.question.rows.finding import subject_of, tables_with
from pincite.question.rows.keys import BRACKETS, GLUE, THE_TABLE, head, keys, name_keys
from pincite.question.rows.mentions import tokens
from pincite.question.rows.model import Calculation, Operand
from pincite.question.rows.tables import Table
from pincite.store.document import Document
from pincite.text.dates import MONTHS, Date, dates_in
from pincite.text.figures import printed

MOST_CELLS = 40  # of one row or column that the question's words could mean
MOST_READINGS = 4
_OPERATIONS: dict[Literal["change", "difference", "ratio"], str] = {
    "ratio": r"ratio|how many times(?= .* (?:than|as)\b)",
    "change": r"grow|grown|growth|grew|increased?|decreased?|changed?|rise|risen|rose|fall|fallen|fell|drop(?:ped)?"
    r"|declined?|go (?:up|down)",
    "difference": r"difference|differ|gap|how (?:much|many) (?:more|less|fewer|higher|lower|larger|smaller|bigger)",
}
_WORDING = frozenset(
    keys(
        "how much many between than compared versus vs percent percentage % rate year over since more less higher "
        "lower larger smaller bigger greater large big high"
    )
).union(GLUE, THE_TABLE)
_PERIOD = re.compile(r"(?<![a-z\d])(?:(?:FY ?)?((?:19|20)\d\d)(?:[/-]\d\d)?|[QH]([1-4]))(?![a-z\d])", re.IGNORECASE)
_MONTHS = {name[:length].lower(): number for number, name in enumerate(MONTHS, 1) for length in (3, None)}


class _Series(NamedTuple):
    """A row across its columns, or a column down its rows."""

    name: str
    cells: list[Operand]


def read_arithmetic(search: Search, context: Context) -> Arithmetic | None:
    for operation, wording in _OPERATIONS.items():
        rest, found = re.subn(rf"\b(?:{wording})\b", " ", search.text, count=1, flags=re.IGNORECASE)
        if not found:
            continue
        words = [word for word in tokens(_fiscal_years_apart(rest)) if word.key not in _WORDING]
        asked = [word.key for word in words]
        telling = [word.text for word in words if word.text.isalpha()]
        tables = tables_with(telling, search.within, context) if telling else ()
        readings = [reading for document, table in tables for reading in _in_table(asked, operation, document, table)]
        readings = [one for one in readings if not one.doubt] or readings
        readings = [one for one in readings if one.document in context.discussed] or readings
        distinct = {(one.document, one.first.text, one.second.text): one for one in reversed(readings)}
        return Arithmetic(tuple(reversed(distinct.values()))) if 0 < len(distinct) <= MOST_READINGS else None
    return None


def _in_table(
    asked: Sequence[str], operation: Literal["change", "difference", "ratio"], document: Document, table: Table
) -> Iterator[Calculation]:
    subject = subject_of(document, table)
    for name, cells in _series(table, set(asked)):
        own = set(name_keys(name)) - _WORDING
        needed = set(asked) - set(keys(name)) - subject
        pairs = list(_named_pairs(cells, asked, needed))
        doubt = "" if own <= set(asked) else f"The question is taken to mean “{name}”."
        if not pairs and operation == "change":
            pairs, of_more = _latest_pairs(cells, set(asked), needed)
            doubt = "The table has more periods, and the last two were taken." if of_more else doubt
        for first, second in pairs:
            calculation = Calculation(document, table, operation, name, first, second, doubt)
            earlier, later = _period(first.label)[0], _period(second.label)[0]
            if operation == "change" and earlier and later and later < earlier:
                calculation = replace(calculation, first=second, second=first)
            yield calculation


def _series(table: Table, asked: set[str]) -> Iterator[_Series]:
    """Those that the question names. A total is a row like any other here."""
    for row, cells in table.cells.items():
        names = [text for name, text in cells.items() if name != GROUP][:1]
        if names and _is_named(names[0], asked):
            figures = [(name, text) for name, text in cells.items() if printed(text) and text is not names[0]]
            scale = f" ({table.scale})"
            yield _Series(names[0], [Operand(row, name.replace(scale, ""), text) for name, text in figures])
    for column in table.measures if table.is_regular else ():
        if _is_named(column.name, asked):
            first = table.columns[0]
            naming = [first] if first.is_distinct else [one for one in table.columns if not one.is_measure]
            labels = {row: " ".join(one.texts[row] for one in naming if row in one.texts) for row in column.figures}
            yield _Series(column.name, [Operand(row, label, column.texts[row]) for row, label in labels.items()])


def _is_named(name: str, asked: set[str]) -> bool:
    own = name_keys(name)
    return not asked.isdisjoint(own) and (head(name) in asked or set(own) - _WORDING <= asked)


def _named_pairs(cells: Sequence[Operand], asked: Sequence[str], needed: set[str]) -> Iterator[tuple[Operand, Operand]]:
    """Two cells whose labels the question tells apart, in the order in which it names them."""
    words = {cell: _label_keys(cell.label) for cell in cells}
    common = set.intersection(*words.values()) if words else set()
    named = [cell for cell in cells if not (words[cell] - common or common).isdisjoint(asked)]
    for one, other in combinations(named if len(named) <= MOST_CELLS else (), 2):
        only_one, only_other = words[one] - words[other], words[other] - words[one]
        places = [[at for at, word in enumerate(asked) if word in only] for only in (only_one, only_other)]
        if sum(map(bool, places)) == 1 and not (only_one and only_other):  # "in a trust" and "outside a trust"
            repeated = [at for at, word in enumerate(asked) if word in words[one] and asked.count(word) > 1]
            places = [own or repeated for own in places]
        unsaid = (only_one | only_other).difference(asked)
        periods = _period(one.label), _period(other.label)
        if periods[0][0] and periods[1][0]:  # never three months of one year against six months of another
            is_alike = not unsaid or (periods[0][1] == periods[1][1] and _same_season(periods[0][0], periods[1][0]))
        else:
            is_alike = not unsaid or all(head(cell.label) in asked for cell in (one, other))
        if all(places) and is_alike and needed <= words[one] | words[other]:
            yield (one, other) if places[0] < places[1] else (other, one)


def _same_season(one: Date, other: Date) -> bool:
    return one.year == other.year or one[1:] == other[1:]


def _latest_pairs(
    cells: Sequence[Operand], asked: set[str], needed: set[str]
) -> tuple[list[tuple[Operand, Operand]], bool]:
    """A period and the one before it: the one that is named, or else the last. Also whether that was a choice."""
    alike: dict[tuple[str, ...], list[tuple[Date, Operand]]] = {}
    for cell in cells:
        period, rest = _period(cell.label)
        if period:
            alike.setdefault(rest, []).append((period, cell))
    pairs, of_more = [], False
    for dated in alike.values():
        ordered = [cell for _, cell in sorted(dated, key=lambda one: one[0])]
        years = {word for word in asked if _PERIOD.fullmatch(word)}
        ends = [at for at, cell in enumerate(ordered) if at and needed <= _label_keys(cell.label)]
        ends = [at for at in ends if years <= _label_keys(ordered[at].label)] or ends * (not needed & years)
        if ends and len(dict(dated)) == len(dated):
            pairs.append((ordered[ends[-1] - 1], ordered[ends[-1]]))
            of_more |= len(ends) > 1
    return pairs, of_more


def _period(label: str) -> tuple[Date | None, tuple[str, ...]]:
    """When it is, and its other words."""
    label = BRACKETS.sub(" ", label)
    if written := dates_in(label):
        start, end, readings, _ = written[-1]
        return readings[0] if len(readings) == 1 else None, keys(f"{label[:start]} {label[end:]}")
    if month := _MONTHS.get(label.strip().lower()):
        return Date(0, month), ()
    parts = _PERIOD.findall(label)
    year, part = (max((int(found[place] or 0) for found in parts), default=0) for place in (0, 1))
    return Date(year, part) if parts else None, keys(_PERIOD.sub(" ", label))


def _label_keys(label: str) -> set[str]:
    return set(name_keys(_fiscal_years_apart(label))) - _WORDING


def _fiscal_years_apart(text: str) -> str:
    return re.sub(r"\bFY ?(?=\d{4})", "", text, flags=re.IGNORECASE)
