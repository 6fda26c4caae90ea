"""Excel workbooks: the sheets, rows and columns that are shown."""

import re
import warnings
from typing import Any

import openpyxl

from pincite.documents.formats import office
from pincite.documents.formats.cell_looks import CellLook
from pincite.documents.formats.grids import EMPTY, Cell, Line, check_cell_count
from pincite.documents.formats.pieces import PageBreak, Piece, plain
from pincite.documents.formats.sheets import sheet_pieces

Place = tuple[int, int]

NOT_CALCULATED = "(not calculated)"
_NO_RESULT = re.compile(rb"(?:</f>|<f [^>]*/>)(?:<v ?/>|<v></v>)?</c>")


def excel_pieces(content: bytes) -> list[Piece]:
    with office.unpacked(content, "Excel", TypeError, OSError) as package, warnings.catch_warnings(action="ignore"):
        sheets = [package.read(name) for name in package.names if re.search(r"worksheets/[^/]+\.xml$", name)]
        check_cell_count(sum(sheet.count(b"</c>") + sheet.count(b"</x:c>") for sheet in sheets))
        book = openpyxl.load_workbook(package.in_usual_form(), data_only=True, keep_links=False, rich_text=True)
        # A program other than Excel may have written formulas without their results.
        formulas = openpyxl.load_workbook(package.in_usual_form()) if any(map(_NO_RESULT.search, sheets)) else book
        pieces: list[Piece] = []
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible" and (own := sheet_pieces(_grid(sheet, formulas[sheet.title]))):
                pieces += [PageBreak(), plain("heading", sheet.title, 1), *own]
        return pieces


def _grid(sheet: Any, formulas: Any) -> list[Line]:
    cells = _cells(sheet, formulas)
    for merged in sheet.merged_cells.ranges:
        if first := cells.get((merged.min_row, merged.min_col)):
            cells.update(dict.fromkeys(merged.cells, first))
    hidden_rows = {number for number, row in sheet.row_dimensions.items() if row.hidden}
    groups = [group for group in sheet.column_dimensions.values() if group.hidden]
    hidden_columns = {column for group in groups for column in range(group.min, group.max + 1)}
    used = {row for row, _ in cells}
    columns = sorted({column for _, column in cells} - hidden_columns)
    check_cell_count(len(used) * len(columns))
    grid: list[Line] = []
    for row in sorted(used - hidden_rows):
        grid += [] if row - 1 in used else [[]]
        grid.append([cells.get((row, column), EMPTY) for column in columns])
    return grid


def _cells(sheet: Any, formulas: Any) -> dict[Place, Cell]:
    """Not by `iter_rows`, which fills every empty place up to the furthest cell that has a format."""
    found, styles = {}, {}
    is_painted = bool(sheet.tables or sheet.conditional_formatting)
    for place, cell in sheet._cells.items():
        if cell.value is not None:
            key = tuple(cell._style or ())
            if key not in styles:
                styles[key] = CellLook(cell, is_painted)
            if text := styles[key].shown(cell.value):
                found[place] = Cell(text, styles[key].is_bold)
        elif cell.data_type == "n" and formulas.cell(*place).data_type == "f":
            found[place] = Cell(NOT_CALCULATED)
    return found
