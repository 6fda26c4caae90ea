"""Pages that seem to hold a table which their rules and alignment do not settle."""

from itertools import pairwise

from pincite.documents.model import Line
from pincite.documents.page.boxes import on_one_row
from pincite.documents.rows import Row
from pincite.documents.tables.model import is_value
from pincite.text.sentences import LIST_MARKER

TABLE_ROWS = 3
EDGE_ROWS = 6
TALL_CELL = 200  # points; further up starts another column


def unsettled_tables(pages: list[list[Row]]) -> set[int]:
    """The pages that hold one, by number. `pages` have the tables that were found."""
    found = {n for n, rows in enumerate(pages, 1) if _is_table(_steps(rows)) or any(map(_has_tiered_header, rows))}
    # Such a table may have its header, or its last row, on the page beside.
    before = {n - 1 for n in found if n > 1 and _steps(pages[n - 2][-EDGE_ROWS:]) and _steps(pages[n - 1][:EDGE_ROWS])}
    after = {n + 1 for n in found if n < len(pages) and _steps(pages[n][:EDGE_ROWS])}
    return found | before | after


def _steps(rows: list[Row]) -> list[tuple[Line, Line]]:
    """Where the text outside known tables moves on to the right, as from one cell to the next."""
    lines = [line for row in rows if not row.cells for line in row.lines]
    loose = [line for line in lines if not (line.cell or line.askew or line.is_code)]
    return [(before, line) for before, line in pairwise(loose) if _is_next_cell(line, before)]


def _is_table(steps: list[tuple[Line, Line]]) -> bool:
    """Two cells on one line read well enough as that line, unless the second is a figure that needs its header."""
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
