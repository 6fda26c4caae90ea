"""Whether a page seems to hold a table that its rules and alignment do not settle."""

from itertools import pairwise

from pincite.documents.model import Line
from pincite.documents.page.boxes import on_one_row
from pincite.documents.rows import Row
from pincite.documents.tables.model import is_value
from pincite.text.sentences import LIST_MARKER

TABLE_ROWS = 3
TALL_CELL = 200  # points; further up starts another column


def has_unsettled_table(rows: list[Row]) -> bool:
    """`rows` are a page's, with the tables that were found."""
    if any(_has_tiered_header(row) for row in rows):
        return True
    loose = [
        line for row in rows if not row.cells for line in row.lines if not (line.cell or line.askew or line.is_code)
    ]
    steps = [(before, line) for before, line in pairwise(loose) if _is_next_cell(line, before)]
    # Two cells on one line read well enough as that line, unless the second is a figure that needs its header.
    wrapped = sum(line.box[1] < before.box[1] - 0.7 * line.size and len(line.text) > 15 for before, line in steps)
    wide = sum(first[1] is second[0] for first, second in pairwise(steps))
    figures = sum(is_value(line.text) for _, line in steps)
    return wrapped >= TABLE_ROWS or wide > TABLE_ROWS or figures > TABLE_ROWS


def _has_tiered_header(row: Row) -> bool:
    """Alignment alone does not say which columns the upper tier heads."""
    is_header = len(row.cells) > 1 and not any(cell.header for cell in row.cells)
    return is_header and not row.lines[0].cell and not on_one_row(row.lines[0].box, row.lines[-1].box)


def _is_next_cell(line: Line, before: Line) -> bool:
    """Apart from a bullet or a number with its item."""
    if line.box[0] - before.box[2] < 1.2 * line.size or line.box[1] > before.box[1] + 2:
        return False
    return len(before.text) > 3 and not LIST_MARKER.fullmatch(before.text) and before.box[1] - line.box[1] < TALL_CELL
