"""A sheet's tables, with the titles and notes that people put around them. CSV files are one sheet."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from pincite.documents.formats.grids import EMPTY, Cell, Line, check_cell_count, filled, is_figure, table_of
from pincite.documents.formats.pieces import Piece, plain, tidy
from pincite.errors import UnreadableFileError

SEPARATORS = "\t;|,"  # where two fit as well, the comma is the likelier to stand in a value
SAMPLE = 200  # rows
MOST_ABOVE = 20  # rows above a header
_KEPT_AS_TEXT = re.compile(r'^="([^"]*)"$')  # so that a spreadsheet does not drop leading zeros


def csv_pieces(text: str) -> list[Piece]:
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    if stated := re.match(r'"?sep=(.)"?\n', text):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = max(SEPARATORS, key=lambda separator: _regular_rows(text, separator))
    grid, cells = [], 0
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    for row in reader:
        cells += len(row)
        check_cell_count(cells)
        grid.append([Cell(tidy(_KEPT_AS_TEXT.sub(r"\1", value))) if value else EMPTY for value in row])
    if text.count('"') % 2 and reader.line_num > len(grid) + 1 and row and "\n" in row[-1].strip():
        raise UnreadableFileError(
            f"A quotation mark in row {len(grid):,} is never closed. Close it and add the file again."
        )
    return sheet_pieces(grid)


def sheet_pieces(grid: list[Line]) -> list[Piece]:
    return [piece for part in _parts(grid) for piece in _titled_table(_without_empty_columns(part))]


def _regular_rows(text: str, separator: str) -> int:
    rows = csv.reader(io.StringIO(text[:1_000_000]), delimiter=separator, skipinitialspace=True)
    return max(Counter(len(row) for row in islice(rows, SAMPLE) if len(row) > 1).values(), default=0)


def _parts(grid: list[Line]) -> list[list[Line]]:
    """An empty row ends a table only where a new header follows it."""
    parts: list[list[Line]] = [[]]
    gap, last_row = None, None  # the place of the first empty row since the last row with several values
    for line in grid:
        values = len(filled(line))
        if not values:
            gap = len(parts[-1]) if gap is None else gap
            continue
        if values > 1:
            if gap is not None and last_row and _is_new_header(line, last_row):
                parts[-1:] = parts[-1][:gap], parts[-1][gap:]
            gap, last_row = None, line
        parts[-1].append(line)
    return [part for part in parts if part]


def _is_new_header(line: Line, before: Line) -> bool:
    if any(map(is_figure, line)):
        return False
    under_figures = [cell.text for cell, above in zip(line, before, strict=False) if is_figure(above)]
    are_names = bool(under_figures) and all(len(text) > 2 and text.lower() != "n/a" for text in under_figures)
    return are_names or (all(cell.is_bold for cell in filled(line)) and not filled(before)[-1].is_bold)


def _without_empty_columns(grid: list[Line]) -> list[Line]:
    used = sorted({column for line in grid for column, cell in enumerate(line) if cell.text})
    check_cell_count(len(used) * len(grid))
    return [[line[column] if column < len(line) else EMPTY for column in used] for line in grid]


def _titled_table(grid: list[Line]) -> list[Piece]:
    start, end = _header_place(grid), len(grid)
    while end > start + 2 and _is_note(grid[end - 1]):
        end -= 1
    title = " · ".join(" ".join(cell.text for cell in filled(line)) for line in grid[:start])
    table = table_of(_with_second_header(_without_empty_columns(grid[start:end])), expects_header=True)
    return [plain("caption", title), *table, *(plain("note", line[0].text) for line in grid[end:])]


def _header_place(grid: list[Line]) -> int:
    """The first row that fills most of the table's width, unless names fill all of it before any figures do."""
    widths = [sum(bool(cell.text) for cell in line) if len(filled(line)) > 1 else 1 for line in grid[:SAMPLE]]
    start = next((at for at, width in enumerate(widths[:MOST_ABOVE]) if 2 * width > max(widths)), 0)
    full = widths.index(max(widths))
    if start < full < min(MOST_ABOVE, len(grid) - 1) and not any(line[-1].text for line in grid[start:full]):
        has_figures = [any(map(is_figure, line)) for line in grid[full : full + 3]]
        return full if not has_figures[0] and any(has_figures) and grid[full][0].text else start
    return start


def _is_note(line: Line) -> bool:
    return len(line) > 2 and filled(line) == line[:1] and (": " in line[0].text or len(line[0].text.split()) > 5)


def _with_second_header(grid: list[Line]) -> list[Line]:
    """A row of units, or of names under names that had been merged, joins the header."""
    if len(grid) < 3 or grid[1][0].text or any(map(is_figure, grid[1])):
        return grid
    if not all(is_figure(below) for cell, below in zip(grid[1], grid[2], strict=True) if cell.text):
        return grid
    for at in range(1, len(grid[0])):
        if not grid[0][at].text and grid[1][at].text and grid[1][at - 1].text:
            grid[0][at] = grid[0][at - 1]
    for cell in filled(grid[0] + grid[1]):
        cell.is_header = True
    return grid
