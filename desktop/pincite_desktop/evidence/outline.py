"""The open document's headings, with the one that is being read marked."""

from bisect import bisect_right
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from pincite import Heading
from pincite_desktop.widgets import named, tooltip

NONE_FOUND = "No headings were found"
OPEN_UP_TO = 30  # headings; a longer outline starts folded


class Outline(QTreeWidget):
    chosen = Signal(object)  # a Heading

    def __init__(self) -> None:
        super().__init__()
        named(self, "Outline")
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(12)
        self.setMinimumWidth(120)
        self.setExpandsOnDoubleClick(False)
        self._headings: Sequence[Heading] = ()
        self._items: list[QTreeWidgetItem] = []
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)

    def show_headings(self, headings: Sequence[Heading] | None) -> None:
        """None while they are not known."""
        self.clear()
        self._headings, self._items = headings or (), []
        top, path = list[QTreeWidgetItem](), list[QTreeWidgetItem]()
        for place, heading in enumerate(self._headings):
            item = QTreeWidgetItem([heading.title])
            item.setData(0, Qt.ItemDataRole.UserRole, place)
            item.setToolTip(0, tooltip(f"{heading.title}\nPage {heading.page}"))
            del path[heading.depth :]
            (path[-1].addChild if path else top.append)(item)
            path.append(item)
            self._items.append(item)
        self.addTopLevelItems(top or [QTreeWidgetItem([NONE_FOUND])] * (headings is not None))
        if len(self._items) <= OPEN_UP_TO:
            self.expandAll()
        elif len(top) <= 3:  # a title over everything
            self.expandToDepth(0)

    def follow(self, page: int, y: float) -> None:
        """Mark the heading over that place, or the folded one that holds it."""
        place = bisect_right(self._headings, (page, y), key=lambda heading: (heading.page, heading.box[1]))
        if place and not self.hasFocus():
            shown = item = self._items[place - 1]
            while (item := item.parent()) is not None:  # type: ignore[assignment]
                shown = shown if item.isExpanded() else item
            self.setCurrentItem(shown)

    def _choose(self, item: QTreeWidgetItem) -> None:
        if self._headings:
            item.setExpanded(True)
            self.chosen.emit(self._headings[item.data(0, Qt.ItemDataRole.UserRole)])
