"""A grid for Excel: the table at a glance, each answer in full, and the sources."""

import io
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from pincite.exports import tables
from pincite.exports.entries import NOT_ASKED, of_cells
from pincite.exports.sources import HEADER, Source
from pincite.grids.model import Cell, Grid

NAME, TEXT, NARROW = 32, 46, 12  # widths of columns, in characters


def of_grid(grid: Grid, sources: Sequence[Source]) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    header = ["Document", *chain(*((column.question.text, "Pages", "Confidence") for column in grid.columns))]
    rows = ([row.name, *chain(*(_cell(grid.cell(row, column)) for column in grid.columns))] for row in grid.rows)
    _add_sheet(book, "Grid", [header, *rows], [NAME, *[TEXT, NARROW, NARROW] * len(grid.columns)])
    answers = [tables.HEADER, *map(tables.fields, of_cells(grid.cells()))]
    _add_sheet(book, "Answers", answers, [NAME, NAME, 2 * TEXT, NARROW, NARROW, TEXT, TEXT, NARROW, TEXT])
    _add_sheet(book, "Sources", [HEADER, *sources], [TEXT, NAME, NARROW, 70])
    book.save(file := io.BytesIO())
    return file.getvalue()


def _cell(cell: Cell) -> tuple[str, str, str]:
    return cell.text or NOT_ASKED, tables.page_list(cell.pages), cell.standing


def _add_sheet(book: Any, title: str, rows: Iterable[Sequence[object]], widths: Sequence[int]) -> None:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    sheet, wrapped = book.create_sheet(title), Alignment(wrap_text=True, vertical="top")
    for line, values in enumerate(rows, 1):
        for place, value in enumerate(values, 1):
            cell = sheet.cell(line, place, ILLEGAL_CHARACTERS_RE.sub(" ", value) if isinstance(value, str) else value)
            cell.alignment, cell.font = wrapped, Font(bold=line == 1)
            if isinstance(value, str):  # or "=…" would be a formula, now or when the cell is edited
                cell.data_type, cell.quotePrefix = "s", True
    for place, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(place)].width = width
    sheet.freeze_panes = "B2"
