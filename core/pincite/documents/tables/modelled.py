"""Give lines their cells from the borders that the layout model saw, where the page does not draw them."""

import re
from bisect import bisect
from collections import defaultdict
from itertools import pairwise
from statistics import fmean

from pincite.documents.model import Cell, Line, Region
from pincite.documents.page.boxes import centre, holds, on_one_row, shared_width
from pincite.documents.page.order import by_position
from pincite.documents.tables.model import is_value, stand_apart
from pincite.text.sentences import BULLETS

_CAPTION = re.compile(r"Table \S*\d")


def in_cells(lines: list[Line], table: Region) -> list[Line]:
    inside = [line for line in lines if holds(table.box, line.box)]
    if sum(bool(line.cell) for line in inside) > len(inside) / 2:  # drawn rules are exact
        return lines
    captions = [line for line in inside if _CAPTION.match(line.text) and line.box[1] < table.box[1] + line.size]
    cells = _from_borders([line for line in inside if not any(on_one_row(line.box, c.box) for c in captions)], table)
    return [line._replace(cell=cells[line]) if line in cells else line for line in lines]


def _from_borders(lines: list[Line], table: Region) -> dict[Line, Cell]:
    left, top, right, bottom = table.box
    table = table._replace(down=tuple(sorted([*table.down, *_missed_borders(lines, table)])))
    inner = _between_rows(lines, table)
    down, across = [left, *table.down, right], [top, *inner, bottom]
    rows: dict[int, list[Line]] = defaultdict(list)
    for line in lines:
        rows[bisect(inner, centre(line.box)[1])].append(line)
    cells = {}
    names = _rows_of_names(lines, inner, table.down[0])
    for row, own in rows.items():
        spans = [_span(_item_of(line, own), down) for line in own]
        for line, span in zip(own, spans, strict=True):
            # The short last line of a wide cell belongs to that cell.
            start, end = max((s for s in spans if s[0] <= span[0] and span[1] <= s[1]), key=lambda s: s[1] - s[0])
            first, last = names.get(row, (row, row)) if start == left else (row, row)
            cells[line] = Cell(table.box, (start, across[first], end, across[last + 1]), is_drawn=False)
    return cells


def _item_of(line: Line, row: list[Line]) -> Line:
    """A bullet is no column: it stands in the cell of its item."""
    if len(line.text) > 1 or line.text not in BULLETS:
        return line
    beside = [other for other in row if 0 < other.box[0] - line.box[2] < 3 * other.size and len(other.text) > 10]
    return beside[0] if beside else line


def _rows_of_names(lines: list[Line], across: list[float], first_border: float) -> dict[int, tuple[int, int]]:
    """A name in the first column that is centred beside several rows is drawn before the first of them."""
    places = [(centre(line.box)[0] < first_border, bisect(across, centre(line.box)[1])) for line in lines]
    named = {row for is_name, row in places if is_name}
    spans = {}
    for (is_name, row), (next_is_name, first) in pairwise(places):
        last = min(2 * row - first, len(across))
        if is_name and not next_is_name and first < row and named & {*range(first, last + 1)} == {row}:
            spans[row] = first, last
    return spans


def _between_rows(lines: list[Line], table: Region) -> list[float]:
    """The model also sees borders between the lines of a wrapped cell. Those lines were drawn one after the other."""
    starts: dict[int, dict[int, bool]] = defaultdict(dict)  # whether each cell of a row carries on the one above
    for before, line in zip([None, *lines], lines, strict=False):
        x, y = centre(line.box)
        row = bisect(table.across, y)
        starts[row].setdefault(bisect(table.down, x), before is not None and _wraps(before, line))
    kept = [y for row, y in enumerate(table.across, 1) if not starts[row] or fmean(starts[row].values()) <= 0.5]
    # Nothing is left of a table that was drawn column by column.
    return kept if len(kept) > len(table.across) / 5 else list(table.across)


def _wraps(before: Line, line: Line) -> bool:
    is_under = -0.5 < (line.box[1] - before.box[3]) / line.size < 0.45 and shared_width(before.box, line.box) > 0
    was_full = before.box[2] - before.box[0] > 0.4 * (line.box[2] - line.box[0])
    return is_under and was_full and before.bold == line.bold and before.text[-1] != ":" and not is_value(line.text)


def _missed_borders(lines: list[Line], table: Region) -> list[float]:
    """Gaps that divide several rows within one of the model's columns."""
    gaps = [
        (a.box[2], b.box[0])
        for row in by_position(lines)
        for a, b in pairwise(row)
        if stand_apart(a, b) and bisect(table.down, centre(a.box)[0]) == bisect(table.down, centre(b.box)[0])
    ]
    borders = []
    while gaps:
        x = max((end - 1 for _, end in gaps), key=lambda x: sum(start < x < end for start, end in gaps))
        divided = [(start, end) for start, end in gaps if start < x < end]
        if len(divided) < 3:
            break
        borders.append((max(start for start, _ in divided) + x) / 2)
        gaps = [gap for gap in gaps if gap not in divided]
    return borders


def _span(line: Line, borders: list[float]) -> tuple[float, float]:
    """The borders around the columns that the line stands in. The model's may be off by a letter or two."""
    slack = min(1.5 * line.size, (line.box[2] - line.box[0]) / 2)
    inner = borders[1:-1]
    return borders[bisect(inner, line.box[0] + slack)], borders[bisect(inner, line.box[2] - slack) + 1]
