"""A grid as Qt's table model. Its text is what a screen reader says of a cell."""

import re
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from pincite import Cell, Grid
from pincite_desktop.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
NO_GRID = Grid(0, "", [], [], {})
ROOT = QModelIndex()


class GridModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.grid = NO_GRID
        self.is_filling = False

    def set_grid(self, grid: Grid) -> None:
        if _shape(grid) != _shape(self.grid):
            self.beginResetModel()
            self.grid = grid
            self.endResetModel()
        elif grid.rows and grid.columns:
            self.grid = grid
            self.dataChanged.emit(self.index(0, 0), self.index(len(grid.rows) - 1, len(grid.columns) - 1))
        else:
            self.grid = grid

    def cell(self, index: Index) -> Cell:
        return self.grid.cell(self.grid.rows[index.row()], self.grid.columns[index.column()])

    def index_of(self, row_id: int, column_id: int) -> QModelIndex:
        rows, columns = [row.id for row in self.grid.rows], [column.id for column in self.grid.columns]
        if row_id not in rows or column_id not in columns:
            return ROOT
        return self.index(rows.index(row_id), columns.index(column_id))

    def words(self, cell: Cell) -> str:
        """An empty cell says why."""
        document = cell.row.document
        if cell.answer:
            return cell.text
        if document is None:
            return "No longer in the library"
        if not document.passages:
            return document.reason or "Still being read"
        return "Waiting…" if self.is_filling else "Not asked yet"

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.grid.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.grid.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.AccessibleTextRole, Role.ToolTipRole):
            return None
        cell = self.cell(index)
        text = f"{self.words(cell)}\n{cell.caption}".strip()
        return tooltip(text) if role == Role.ToolTipRole else text

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        if orientation == Qt.Orientation.Horizontal:
            text = self.grid.columns[section].question.text
        else:
            row = self.grid.rows[section]
            text = row.name + " (removed)" * (row.document is None)
        # File names have no spaces to break at.
        return tooltip(text) if role == Role.ToolTipRole else re.sub(r"[_./]", "\\g<0>\u200b", text)


def _shape(grid: Grid) -> object:
    return [(row.id, row.name, row.document is None) for row in grid.rows], grid.columns
