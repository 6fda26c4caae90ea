"""Low-confidence, disliked and refused questions, each one click from its answer."""

from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from pincite import ToReview
from pincite_desktop.theme import MEDIUM
from pincite_desktop.widgets import column, label, named, row, tooltip

MAX_HEIGHT = 220
ENTRY = Qt.ItemDataRole.UserRole


class ReviewList(QFrame):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._entries: Sequence[ToReview] = ()
        self.grouping = named(QComboBox(), "Group the questions")
        self.grouping.addItems(["By document", "By kind of question"])
        self.grouping.currentIndexChanged.connect(self._fill)
        self.tree = named(QTreeWidget(columnCount=2), "Questions to review")
        self.tree.setHeaderHidden(True)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.tree.itemClicked.connect(self._choose)
        self.tree.itemActivated.connect(self._choose)
        self.setLayout(column(row(label("Questions to review", "heading"), self.grouping), self.tree, margin=12))
        self.hide()

    def show_entries(self, entries: Sequence[ToReview]) -> None:
        if entries != self._entries:
            self._entries = entries
            self._fill()
        self.setVisible(bool(entries))

    def _fill(self) -> None:
        groups: dict[str, list[int]] = defaultdict(list)
        for place, entry in enumerate(self._entries):
            groups[entry.kind if self.grouping.currentIndex() else entry.document or "No one document"].append(place)
        self.tree.clear()
        for title, places in sorted(groups.items(), key=lambda group: -len(group[1])):
            group = QTreeWidgetItem(self.tree, [title, str(len(places))])
            font = group.font(0)
            font.setBold(True)
            group.setFont(0, font)
            for place in places:
                item = QTreeWidgetItem(group, [self._entries[place].question, self._entries[place].why])
                item.setData(0, ENTRY, place)
                item.setToolTip(0, tooltip(self._entries[place].question))
        self.tree.expandAll()
        rows = len(groups) + len(self._entries)
        self.tree.setFixedHeight(min(MAX_HEIGHT, rows * self.tree.sizeHintForRow(0) + MEDIUM) if rows else 0)

    def _choose(self, item: QTreeWidgetItem) -> None:
        if item.parent():
            self.chosen.emit(self._entries[item.data(0, ENTRY)])
