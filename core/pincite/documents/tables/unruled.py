"""Tables of figures whose columns are held together by alignment alone."""

import re
from collections.abc import Iterator

from pincite.documents.model import Box, Line
from pincite.documents.page.boxes import shared_width, union
from pincite.documents.page.order import by_position
from pincite.documents.tables.model import Band, Entry, Table, is_value
from pincite.documents.tables.spanning import spread

MOST_BETWEEN = 2  # rows without figures, such as subheadings, inside one table
MOST_HEADER_ROWS = 4
PROSE = 75  # characters
_TWO_FIGURES = re.compile(r"[\d%] \d")


def unruled_tables(lines: list[Line]) -> Iterator[Table]:
    free = [line for line in lines if not line.cell]
    if sum(len(line.text) < 25 and is_value(line.text) for line in free) < 2:
        return
    for stretch in _stretches(free):
        rows = [_entries(row) for row in by_position(stretch)]
        taken = 0
        for first, last in _runs_of_figures(rows):
            columns = _columns([row for row in rows[first : last + 1] if _has_figures(row)])
            start = _header_start(rows, first, taken, columns)
            if sum(len(row) for row in rows[start:first]) >= len(columns) - 1 > 0 and len(columns) > 1:
                header = [[_over_columns(entry, columns) for entry in row] for row in rows[start:first]]
                header = spread(header, columns)
                body = [_in_columns(row, columns) for row in _with_wrapped_rows(rows[first : last + 1], columns)]
                is_form = any(len(row) > 1 and row[0].text.endswith(":") for row in header)
                if not is_form and any(len(row) > 1 for row in header):
                    yield Table(union(entry.box for row in header + body for entry in row), header, body)
            taken = last + 1


def _stretches(lines: list[Line]) -> Iterator[list[Line]]:
    """Lines that are drawn together, so that the page's other column stays out of a table."""
    stretch: list[Line] = []
    for line in lines:
        if stretch and (len(line.text) > PROSE or line.box[3] < stretch[-1].box[1] - 8 * line.size):
            yield stretch
            stretch = []
        if len(line.text) <= PROSE:
            stretch.append(line)
    yield stretch


def _entries(row: list[Line]) -> Band:
    """Accounts set the currency sign far from its amount."""
    groups: list[list[Line]] = []
    for line in row:
        before = groups[-1][-1] if groups else None
        if before and (before.text in "$€£" or line.text in "%)" or line.box[0] - before.box[2] < 0.35 * line.size):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [Entry(union(line.box for line in group), group) for group in groups]


def _has_figures(row: Band) -> bool:
    return len(row) > 1 and sum(entry.is_value for entry in row[1:]) >= 0.5 * (len(row) - 1)


def _has_a_value(row: Band) -> bool:
    """Then it is a row of the table, and no header, even if most of it is words."""
    return any(entry.is_value for entry in row)


def _runs_of_figures(rows: list[Band]) -> Iterator[tuple[int, int]]:
    places = [place for place, row in enumerate(rows) if _has_figures(row)]
    runs: list[list[int]] = []
    for place in places:
        between = rows[runs[-1][-1] + 1 : place] if runs else []
        if not runs or len(between) > MOST_BETWEEN or any(len(row) > 2 and not _has_a_value(row) for row in between):
            runs.append([])
        runs[-1].append(place)
    return ((run[0], run[-1]) for run in runs if len(run) > 1)


def _columns(rows: list[Band]) -> list[Box]:
    columns: list[Box] = []
    for box in sorted(entry.box for row in rows for entry in row):
        if columns and box[0] < columns[-1][2]:
            columns[-1] = union([columns[-1], box])
        else:
            columns.append(box)
    # Where two cells of a row share a column, or one holds two figures, the columns were not found.
    run_together = any(_TWO_FIGURES.search(entry.text) for row in rows for entry in row[1:] if entry.is_value)
    return columns if len(columns) >= max(map(len, rows)) and not run_together else []


def _header_start(rows: list[Band], first: int, taken: int, columns: list[Box]) -> int:
    start = first
    while columns and start > max(taken, first - MOST_HEADER_ROWS):
        row, below = rows[start - 1], rows[start][0]
        is_sentence = len(row) == 1 and row[0].box[0] < columns[0][2] and (start < first or len(row[0].text) > 40)
        if is_sentence or _has_a_value(row) or below.box[1] - row[0].box[3] > 1.8 * below.lines[0].size:
            break
        start -= 1
    return start


def _over_columns(entry: Entry, columns: list[Box]) -> Entry:
    """A header that is aligned otherwise than its figures may not overlap them."""
    nearest = max(columns, key=lambda column: shared_width(column, entry.box))
    left, top, right, bottom = entry.box
    return Entry((min(left, nearest[0]), top, max(right, nearest[2]), bottom), entry.lines)


def _in_columns(row: Band, columns: list[Box]) -> Band:
    """A short figure has the same header as a long one."""
    return [_over_columns(entry, columns) if entry.is_value else entry for entry in row]


def _with_wrapped_rows(rows: list[Band], columns: list[Box]) -> list[Band]:
    """A row's name may take two lines, with the figures beside either."""
    body: list[Band] = []
    for row in rows:
        before = body[-1] if body else []
        if before and row[0].text[0].islower() and 1 in (len(row), len(before)) and row[0].box[0] < columns[0][2]:
            name = Entry(before[0].box, before[0].lines + row[0].lines)
            body[-1] = [name, *before[1:], *row[1:]]
        else:
            body.append(row)
    return body
