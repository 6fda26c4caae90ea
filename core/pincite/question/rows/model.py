"""What is asked of a table."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from pincite.question.rows.columns import Column
from pincite.question.rows.tables import Table
from pincite.store.document import Document
from pincite.text.dates import Date

Operation = Literal["list", "count", "highest", "lowest", "total", "average"]
Relation = Literal["=", "<", "≤", ">", "≥"]


class UnclearError(Exception):
    """The table is meant, but the question can be read in more than one way."""


@dataclass(frozen=True)
class OneOf:
    column: Column
    texts: frozenset[str]
    negated: bool = False


@dataclass(frozen=True)
class Compared:
    column: Column
    bounds: tuple[tuple[Relation, Decimal | Date], ...]
    negated: bool = False
    is_assumed: bool = False  # "shipped in May" is put to the only dates there are, which may be of something else


@dataclass(frozen=True)
class Blank:
    column: Column
    negated: bool = False
    or_zero: bool = False


Condition = OneOf | Compared | Blank


@dataclass(frozen=True)
class RowsQuestion:
    document: Document
    table: Table
    operation: Operation = "list"
    conditions: tuple[Condition, ...] = ()
    column: Column | None = None  # whose values are ranked or added
    noun: Column | None = None  # the "site" of "which site" and "how many sites"
    per: Column | None = None  # one figure for each of its values
    of_groups: Operation | None = None  # how each group's figure comes about, where groups are ranked
    places: int = 1  # of a ranking: the 3 of "top 3"
    unclear: str = ""  # why no figure can be claimed


@dataclass(frozen=True)
class Operand:
    row: int
    label: str  # what tells it from the other
    text: str


@dataclass(frozen=True)
class Calculation:
    document: Document
    table: Table
    operation: Literal["change", "difference", "ratio"]
    name: str  # of the row or column that both cells are in
    first: Operand  # of a change, the earlier
    second: Operand
    doubt: str = ""
