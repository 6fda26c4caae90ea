"""What an export holds, whatever its format."""

from collections.abc import Iterable
from dataclasses import dataclass

from pincite.grids.model import Cell, Grid
from pincite.store.answer import Answer
from pincite.store.review import Review

NOT_ASKED = "Not asked yet"


@dataclass(frozen=True)
class Entry:
    heading: str
    answer: Answer
    review: Review | None = None
    note: str = ""
    objection: str = ""  # the correction that came with a dislike
    warning: str = ""

    @property
    def correction(self) -> str:
        return self.review.correction if self.review else ""

    @property
    def remarks(self) -> list[str]:
        """The user's own words, and what must be known before the answer is read."""
        objection = self.objection if self.objection != self.correction else ""
        own = [objection and f"Correction: {objection}", self.note and f"Note: {self.note}"]
        return list(filter(None, [self.warning, self.review.remark if self.review else "", *own]))

    @property
    def body(self) -> str:
        return "Before the correction, the answer read:\n" * bool(self.correction) + self.answer.with_citations()


def of_cells(cells: Iterable[Cell]) -> list[Entry]:
    return [
        Entry(cell.row.name, cell.answer, cell.review, warning=f"{cell.status} of this document." * cell.is_outdated)
        for cell in cells
        if cell.answer
    ]


def by_question(grid: Grid) -> list[tuple[str, list[Entry]]]:
    return [(column.question.text, of_cells(grid.cell(row, column) for row in grid.rows)) for column in grid.columns]
