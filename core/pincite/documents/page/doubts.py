"""Whether a page seems to hold a table that its rules and alignment do not settle."""

from itertools import pairwise

from pincite.documents.model import Line
from pincite.documents.page.columns import is_prose
from pincite.documents.page.order import by_position
from pincite.documents.rows import Row
from pincite.documents.tables.model import is_value
from pincite.documents.tables.modelled import crowded_cells

TABLE_ROWS = 3


def has_unsettled_table(rows: list[Row]) -> bool:
    """`rows` are a page's, with the tables that were found."""
    if crowded_cells([line for row in rows if row.cells for line in row.lines]):
        return True
    loose = [line for row in rows if not row.cells for line in row.lines if not line.cell and not line.askew]
    if sum(len(line.text) < 30 for line in loose) < TABLE_ROWS:
        return False
    return sum(map(_is_table_row, by_position(loose))) >= TABLE_ROWS


def _is_table_row(row: list[Line]) -> bool:
    worded = [line for line in row if len(line.text) > 4 and not is_value(line.text)]
    if len(row) < 2 or not worded:
        return False
    cells = row[row.index(worded[0]) :]  # without a bullet or a number
    apart = [b for a, b in pairwise(cells) if b.box[0] - a.box[2] > 1.5 * b.size and len(b.text) > 1]
    return any(is_value(line.text) for line in apart) or (len(apart) > 1 and not all(map(is_prose, worded)))
