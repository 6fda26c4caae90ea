"""Give lines their cells from the borders that the layout model saw, where the page does not draw them."""

from bisect import bisect
from collections import defaultdict
from itertools import pairwise
from statistics import fmean

from pincite.documents.model import Box, Cell, Line, Region
from pincite.documents.page.boxes import centre, holds, on_one_row, shared_width
from pincite.documents.tables.model import is_value


def in_cells(lines: list[Line], table: Region) -> list[Line]:
    inside = [line for line in lines if holds(table.box, line.box)]
    if sum(bool(line.cell) for line in inside) > len(inside) / 2:
        cells = _divided(inside, table)
    else:
        cells = _from_borders(inside, table)
    return [line._replace(cell=cells[line]) if line in cells else line for line in lines]


def crowded_cells(lines: list[Line]) -> list[Cell]:
    """Ruled cells in which figures stand side by side: their columns have no rules between them."""
    figures: dict[Cell, list[Box]] = defaultdict(list)
    for line in lines:
        if line.cell and len(line.text) < 12 and is_value(line.text):
            figures[line.cell].append(line.box)
    return [
        cell
        for cell, boxes in figures.items()
        if any(on_one_row(a, b) and b[0] - a[2] > a[3] - a[1] for a, b in pairwise(boxes))
    ]


def _divided(lines: list[Line], table: Region) -> dict[Line, Cell]:
    """Drawn rules are exact, so the model's borders only divide the columns that hold several."""
    crowded = {cell.box[::2] for cell in crowded_cells(lines)}
    cells = {}
    for line in lines:
        if line.cell and line.cell.box[::2] in crowded:
            left, top, right, bottom = line.cell.box
            left, right = _span(line, [left, *(x for x in table.down if left + 8 < x < right - 8), right])
            cells[line] = line.cell._replace(box=(left, top, right, bottom))
    return cells


def _from_borders(lines: list[Line], table: Region) -> dict[Line, Cell]:
    left, top, right, bottom = table.box
    inner = _between_rows(lines, table)
    down, across = [left, *table.down, right], [top, *inner, bottom]
    rows: dict[int, list[Line]] = defaultdict(list)
    for line in lines:
        rows[bisect(inner, centre(line.box)[1])].append(line)
    cells = {}
    for row, own in rows.items():
        spans = [_span(line, down) for line in own]
        for line, span in zip(own, spans, strict=True):
            # The short last line of a wide cell belongs to that cell.
            start, end = max((s for s in spans if s[0] <= span[0] and span[1] <= s[1]), key=lambda s: s[1] - s[0])
            is_header = centre(own[0].box)[1] < table.header_end
            cells[line] = Cell(table.box, (start, across[row], end, across[row + 1]), False, is_header)
    return cells


def _between_rows(lines: list[Line], table: Region) -> list[float]:
    """The model also sees borders between the lines of a wrapped cell. Those lines were drawn one after the other."""
    starts: dict[int, dict[int, bool]] = defaultdict(dict)  # whether each cell of a row carries on the one above
    for before, line in zip([None, *lines], lines, strict=False):
        x, y = centre(line.box)
        row = bisect(table.across, y)
        is_tight = before is not None and -0.5 < (line.box[1] - before.box[3]) / line.size < 0.45
        wraps = before and is_tight and shared_width(before.box, line.box) > -line.size and before.bold == line.bold
        starts[row].setdefault(bisect(table.down, x), bool(wraps) and not is_value(line.text))
    kept = [y for row, y in enumerate(table.across, 1) if not starts[row] or fmean(starts[row].values()) <= 0.5]
    # Nothing is left of a table that was drawn column by column.
    return kept if len(kept) > len(table.across) / 5 else list(table.across)


def _span(line: Line, borders: list[float]) -> tuple[float, float]:
    """The borders around the columns that the line stands in. The model's may be off by a letter or two."""
    slack = min(1.5 * line.size, (line.box[2] - line.box[0]) / 2)
    inner = borders[1:-1]
    return borders[bisect(inner, line.box[0] + slack)], borders[bisect(inner, line.box[2] - slack) + 1]
