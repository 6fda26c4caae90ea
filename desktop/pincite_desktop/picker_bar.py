"""The top of a pane that shows one of several stored things: a picker, its export, and a menu."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QMenu, QSizePolicy, QWidget

from pincite_desktop.theme import LARGE, MEDIUM
from pincite_desktop.widgets import IconButton, button, named, popup, row


class PickerBar(QWidget):
    chosen = Signal(int)
    new_wanted = Signal()
    export_wanted = Signal()

    def __init__(self, noun: str, fill_menu: Callable[[QMenu], None]) -> None:
        super().__init__()
        self.picker = named(QComboBox(placeholderText=f"New {noun}"), noun.capitalize())
        self.picker.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.picker.activated.connect(lambda place: self.chosen.emit(self.picker.itemData(place)))
        self._export = IconButton("export", f"Export this {noun}", self.export_wanted.emit)
        self._more = IconButton("more", f"More for this {noun}", lambda: fill_menu(menu_under(self._more)))
        layout = row(self.picker, self._export, self._more, named(button("New", self.new_wanted.emit), f"New {noun}"))
        layout.setStretch(0, 1)
        layout.setContentsMargins(LARGE, MEDIUM, LARGE, MEDIUM)
        self.setLayout(layout)
        self._titles: Mapping[int, str] = {}

    def offer(self, titles: Mapping[int, str], current: int | None) -> None:
        if list(titles.items()) != list(self._titles.items()):  # refilling would close its open list
            self._titles = titles
            self.picker.clear()
            for number, title in titles.items():
                self.picker.addItem(title[:120], number)
        self.picker.setCurrentIndex(self.picker.findData(current))
        for tool in (self._export, self._more):
            tool.setVisible(current is not None)


def menu_under(widget: QWidget) -> QMenu:
    return popup(widget, widget.rect().bottomLeft())
