"""A grid: a row a document, a column a question or key section, and a cell where they meet."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from textwrap import shorten

from pincite.answers.caveats import describe_pages
from pincite.bands import Band
from pincite.store.answer import NOT_FOUND, Answer
from pincite.store.document import Document
from pincite.store.review import Review

CELL_CHARACTERS = 200


@dataclass(frozen=True)
class Question:
    text: str
    is_section: bool = False  # `text` is the title of a key section


@dataclass(frozen=True)
class Column:
    id: int
    question: Question


@dataclass(frozen=True)
class Row:
    id: int
    name: str
    document: Document | None  # None once it has left the library


@dataclass(frozen=True)
class Filling:
    """One answer that a cell has had."""

    answer: Answer
    content: str  # the version that was asked; "" if an earlier release did not note it
    was_indexed: bool  # all of the document could be searched
    review: Review | None


@dataclass(frozen=True)
class Cell:
    row: Row
    column: Column
    fillings: tuple[Filling, ...] = ()  # the latest first

    @cached_property
    def shown(self) -> Filling | None:
        """What the user has checked stands, whatever was answered later."""
        checked = [filling for filling in self.fillings if filling.review]
        return next(iter(checked or self.fillings), None)

    @property
    def answer(self) -> Answer | None:
        return self.shown.answer if self.shown else None

    @property
    def review(self) -> Review | None:
        return self.shown.review if self.shown else None

    @property
    def latest(self) -> Answer | None:
        """It differs from `answer` where a new version was asked after the user's review."""
        return self.fillings[0].answer if self.fillings else None

    @property
    def is_outdated(self) -> bool:
        return self.shown is not None and self._is_of_earlier_version(self.shown)

    @property
    def is_due(self) -> bool:
        """It is empty, or its document has been replaced or fully indexed since."""
        document = self.row.document
        if document is None or not document.passages:
            return False
        if not self.fillings or self._is_of_earlier_version(self.fillings[0]):
            return True
        return document.is_finished and not self.fillings[0].was_indexed and not self.review

    @property
    def can_be_refilled(self) -> bool:
        is_readable = self.row.document is not None and self.row.document.passages > 0
        return is_readable and (self.review is None or self.is_outdated)

    @cached_property
    def text(self) -> str:
        if self.review and self.review.correction:
            return self.review.correction
        return in_brief(self.answer) if self.answer else ""

    @cached_property
    def band(self) -> Band | None:
        """Pincite's confidence says nothing of the user's own words."""
        return self.answer.band if self.answer and not (self.review and self.review.correction) else None

    @cached_property
    def pages(self) -> tuple[int, ...]:
        return pages_of(self.answer) if self.answer else ()

    @property
    def status(self) -> str:
        if self.is_outdated:
            return f"{self.review.word} on an earlier version" if self.review else "From an earlier version"
        return self.review.word if self.review else ""

    @property
    def standing(self) -> str:
        """How far it can be trusted."""
        return ", ".join(filter(None, [self.status, self.band.name if self.band else ""]))

    @property
    def caption(self) -> str:
        return " · ".join(filter(None, [self.standing, describe_pages(self.pages) if self.pages else ""]))

    def _is_of_earlier_version(self, filling: Filling) -> bool:
        return self.row.document is not None and filling.content not in ("", self.row.document.content)


@dataclass(frozen=True)
class Grid:
    id: int  # that of its conversation
    title: str
    rows: list[Row]
    columns: list[Column]
    fillings: dict[tuple[int, int], tuple[Filling, ...]]  # by the ids of row and column

    def cell(self, row: Row, column: Column) -> Cell:
        return self._cells[row.id, column.id]

    def cells(self) -> Iterator[Cell]:
        """A question at a time."""
        return iter(self._cells.values())

    @cached_property
    def _cells(self) -> dict[tuple[int, int], Cell]:
        """Made once, so that each works out what it shows once."""
        places = {(row.id, column.id): (row, column) for column in self.columns for row in self.rows}
        return {ids: Cell(*place, self.fillings.get(ids, ())) for ids, place in places.items()}


def pages_of(answer: Answer) -> tuple[int, ...]:
    return tuple(sorted({page for entry in answer.cited for page in range(entry.page, entry.last_page + 1)}))


def in_brief(answer: Answer) -> str:
    """The few words that settle it, or else how it begins. What must be read first is never left out."""
    if answer.refused:
        return NOT_FOUND
    said = " ".join(f"{s.marker} {s.shown if s.held_back else s.text}" for s in answer.sentences)
    brief = answer.short or shorten(said[: 3 * CELL_CHARACTERS], CELL_CHARACTERS, placeholder=" …")
    if brief == "…":  # a script without spaces
        brief = f"{said.strip()[:CELL_CHARACTERS]}…"
    warnings = "Sources disagree." * answer.is_unsettled, "Superseded:" * answer.is_superseded
    return " ".join(filter(None, [*warnings, answer.preface, brief]))
