"""The table of cells, worked by mouse or by keys."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QTableView

from pincite import Cell, Grid
from pincite_desktop.grid.model import GridModel
from pincite_desktop.grid.painting import CellPainter, Header
from pincite_desktop.widgets import named

NARROWEST = 11.5  # in heights of a line, so that it grows with the font
FEWEST_LINES, MOST_LINES = 3, 7  # of a cell's text


class GridTable(QTableView):
    moved = Signal()
    verify_wanted = Signal()
    correction_wanted = Signal()
    menu_wanted = Signal(QPoint)  # in the table's own coordinates

    def __init__(self) -> None:
        super().__init__()
        named(self, "Grid of answers")
        self.cells = GridModel(self)
        self.setHorizontalHeader(Header(Qt.Orientation.Horizontal, self))
        self.setVerticalHeader(Header(Qt.Orientation.Vertical, self))
        self.setModel(self.cells)
        self.setItemDelegate(CellPainter(self.cells, self))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.doubleClicked.connect(self.correction_wanted)

    @property
    def current(self) -> Cell | None:
        return self.cells.cell(self.currentIndex()) if self.currentIndex().isValid() else None

    def show_grid(self, grid: Grid) -> None:
        """The same cell stays current, and a new column or row comes into view."""
        current, before = self.current, self.cells.grid
        self.cells.set_grid(grid)
        if not self.currentIndex().isValid():
            self._fit()
            if current:
                self.setCurrentIndex(self.cells.index_of(current.row.id, current.column.id))
        if grid.id == before.id and len(grid.columns) > len(before.columns):
            self.scrollTo(self.cells.index(0, len(grid.columns) - 1))
        elif grid.id == before.id and len(grid.rows) > len(before.rows):
            self.scrollTo(self.cells.index(len(grid.rows) - 1, 0))

    def currentChanged(
        self, current: QModelIndex | QPersistentModelIndex, previous: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().currentChanged(current, previous)
        self.moved.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.verify_wanted.emit()
        elif event.key() in (Qt.Key.Key_F2, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.correction_wanted.emit()
        elif event.matches(QKeySequence.StandardKey.Copy) and (cell := self.current):
            source = f" ({cell.answer.cited[0].source})" if cell.answer and cell.answer.cited else ""
            QApplication.clipboard().setText(" ".join(filter(None, [cell.text + source, cell.status])))
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """A header has the menu of its first cell."""
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            where = self.visualRect(self.currentIndex()).center()
        else:
            where = self.viewport().mapFromGlobal(event.globalPos())
            self.setCurrentIndex(self.indexAt(QPoint(max(0, where.x()), max(0, where.y()))))
        if self.current:
            self.menu_wanted.emit(self.viewport().mapTo(self, where))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _fit(self) -> None:
        """Scroll bars are counted as there, or their coming and going would change the sizes again."""
        bar, line = self.verticalScrollBar().sizeHint().width() + 2, self.fontMetrics().lineSpacing()
        width = self.width() - self.verticalHeader().sizeHint().width() - bar
        height = self.height() - self.horizontalHeader().sizeHint().height() - bar
        around = self.fontMetrics().height() + 12  # the band, and margins
        lines = min(MOST_LINES, max(FEWEST_LINES, (height // max(1, self.cells.rowCount()) - around) // line))
        self.horizontalHeader().setDefaultSectionSize(
            max(round(NARROWEST * line), width // max(1, self.cells.columnCount()))
        )
        self.verticalHeader().setDefaultSectionSize(lines * line + around)
