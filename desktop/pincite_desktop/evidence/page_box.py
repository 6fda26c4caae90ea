"""Which page is open, and a box to go to another by its printed number."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from pincite_desktop import theme
from pincite_desktop.widgets import OneLine, named, row

ADVICE = "Type a printed page number, or #8 for page 8 of the file (Ctrl+J)"


def page_meant(typed: str, labels: Sequence[str], current: int) -> int | None:
    """A printed number goes first. Of several pages that bear it, the nearest."""
    typed = typed.strip().casefold()
    if printed := [page for page, label in enumerate(labels, 1) if label and label.casefold() == typed]:
        return min(printed, key=lambda page: abs(page - current))
    number = typed.removeprefix("#")
    return int(number) if number.isdecimal() and 1 <= int(number) <= len(labels) else None


class PageBox(QWidget):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._labels: Sequence[str] = ()
        self._page = 0
        self.field = named(QLineEdit(maxLength=20), "Go to page")
        self.field.setToolTip(ADVICE)
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.setFixedWidth(54)
        self.field.returnPressed.connect(self._go)
        self.field.installEventFilter(self)
        self.number = OneLine(role="muted")
        self.setLayout(row(self.field, self.number, spacing=theme.SMALL + 2))

    def use(self, labels: Sequence[str]) -> None:
        self._labels, self._page = labels, 0
        self.field.clear()
        self.number.clear()

    def start_typing(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def show_page(self, page: int) -> None:
        if page != self._page:
            self._page = page
            self._show_numbers()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self._page:
            self._show_numbers()  # in place of what was typed
        return False

    def _show_numbers(self) -> None:
        page, printed = self._page, self._labels[self._page - 1]
        self.field.setText(printed or f"{'#' * (str(page) in self._labels)}{page}")
        differs = printed not in ("", str(page))
        self.number.setText(f"Page {page} of {len(self._labels)}" + f" (printed {printed})" * differs)

    def _go(self) -> None:
        if page := page_meant(self.field.text(), self._labels, self._page):
            self.chosen.emit(page)
        else:
            self.number.setText(f"No such page among the {len(self._labels)}")
            self.field.selectAll()
