"""Under X11 a text field takes Ctrl+E, Ctrl+K and Ctrl+D for Emacs's editing keys. The menus' meaning comes first."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QPlainTextEdit, QWidget

EDITING = tuple(getattr(QKeySequence.StandardKey, name) for name in ("Copy", "Cut", "Paste", "SelectAll", "Undo"))


class MenusFirst(QObject):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        is_command = event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.key() <= Qt.Key.Key_Z
        if not is_command or any(map(event.matches, EDITING)):
            return False
        pressed = QKeySequence(event.keyCombination())
        return any(action.shortcut() == pressed for action in self._window.menuBar().findChildren(QAction))

    def _watch(self, _: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit | QPlainTextEdit) and focused.window() is self._window:
            focused.installEventFilter(self)
