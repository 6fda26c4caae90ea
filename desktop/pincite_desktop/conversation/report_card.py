"""The tables that a command gives."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem, QWidget

from pincite import Table
from pincite_desktop.theme import LARGE, SMALL
from pincite_desktop.widgets import column, frame, label, named

MOST_ROWS = 12  # shown without scrolling


class ReportCard(QFrame):
    def __init__(self, command: str, tables: Sequence[Table]) -> None:
        super().__init__()
        parts = [part for table in tables for part in (label(table.caption, "muted"), _grid(table))]
        body = frame(column(*parts, margin=LARGE - 2), "card")
        self.setLayout(column(label(command, "question", 1.05), body, spacing=SMALL + 2))


def _grid(table: Table) -> QWidget:
    tree = named(QTreeWidget(), table.caption)
    tree.setHeaderLabels(table.header)
    tree.setRootIsDecorated(False)
    tree.addTopLevelItems([QTreeWidgetItem(row) for row in table.rows])
    tree.ensurePolished()
    for place in range(len(table.header)):
        tree.resizeColumnToContents(place)
    rows = min(MOST_ROWS, len(table.rows)) * tree.sizeHintForRow(0)
    tree.setFixedHeight(tree.header().sizeHint().height() + rows + LARGE)
    return tree
