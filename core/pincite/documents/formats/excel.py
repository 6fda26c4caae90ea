"""Excel workbooks: the sheets, rows and columns that are shown."""

import re
import warnings
from textwrap import shorten
from typing import Any

import openpyxl

from pincite.documents.formats import office
from pincite.documents.formats.cell_looks import CellLook
from pincite.documents.formats.grids import EMPTY, Cell, Line, check_cell_count, filled
from pincite.documents.formats.pieces import PageBreak, Piece, plain, tidy
from pincite.documents.formats.sheets import sheet_pieces
from pincite.documents.model import REDACTED, note_text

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
            if sheet.sheet_state == "visible" and (own := _sheet(sheet, formulas[sheet.title])):
                pieces += [PageBreak(), plain("heading", sheet.title, 1), *own]
        return pieces


def _sheet(sheet: Any, formulas: Any) -> list[Piece]:
    cells = _cells(sheet, formulas)
    for merged in sheet.merged_cells.ranges:
        if first := cells.get((merged.min_row, merged.min_col)):
            cells.update(dict.fromkeys(merged.cells, first))
    hidden_rows = {number for number, row in sheet.row_dimensions.items() if row.hidden}
    groups = [group for group in sheet.column_dimensions.values() if group.hidden]
    hidden_columns = {column for group in groups for column in range(group.min, group.max + 1)}
    comments = [
        _comment(cell, cells, hidden_columns)
        for (row, column), cell in sheet._cells.items()
        if cell.comment and row not in hidden_rows and column not in hidden_columns
    ]
    return sheet_pieces(_grid(cells, hidden_rows, hidden_columns)) + [plain("note", text) for text in comments if text]


def _comment(cell: Any, cells: dict[Place, Cell], hidden_columns: set[int]) -> str:
    """It stands under the table, so it names its cell by the row's first value and by its own."""
    own = cells.get((cell.row, cell.column), EMPTY)
    author, text = cell.comment.author or "", cell.comment.text
    if author.startswith("tc="):  # a thread, which opens with two paragraphs of advice for older versions of Excel
        author, text = "", text.split("\n\n", 2)[-1].partition("\n")[2]
    text = tidy(text.removeprefix(f"{author}:") if author else text)
    if not text or REDACTED in own.text:  # what is said of a redaction may give away what it hides
        return ""
    before = (cells.get((cell.row, column), EMPTY) for column in range(1, cell.column) if column not in hidden_columns)
    about = ", ".join(shorten(one.text, 60, placeholder="…") for one in filled([*filled(before)[:1], own]))
    return note_text(
        f"Comment on {cell.coordinate} ({about})" if about else f"Comment on {cell.coordinate}", author, text
    )


def _grid(cells: dict[Place, Cell], hidden_rows: set[int], hidden_columns: set[int]) -> list[Line]:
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
