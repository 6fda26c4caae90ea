"""Esc closes the nearest thing. Only where nothing is to be closed does it stop the answer."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget


class Escape(QObject):
    def __init__(
        self, widget: QWidget, close: Callable[[], object], is_open: Callable[[], bool] = lambda: True
    ) -> None:
        """While the focus is in `widget`."""
        super().__init__(widget)
        self._close, self._is_open = close, is_open
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.key() != Qt.Key.Key_Escape or not self._is_open():
            return False
        event.accept()  # an accepted ShortcutOverride keeps the key from the menu
        if event.type() == QEvent.Type.KeyPress:
            self._close()
        return True
