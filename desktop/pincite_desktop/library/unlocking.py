"""Ask for the passwords of locked files, one file at a time."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from pincite import Document
from pincite_desktop.dialogs import Prompt
from pincite_desktop.widgets import named

ADVICE = "The library will keep an unlocked copy. The password itself is not stored."


class Unlocking:
    def __init__(self, add: Callable[[Document, str], None], parent: QWidget) -> None:
        self._add, self._parent = add, parent
        self._waiting: list[Document] = []

    def ask(self, document: Document) -> None:
        if all(other.id != document.id for other in self._waiting):
            self._waiting.append(document)
            if len(self._waiting) == 1:
                self._ask_next()

    def _ask_next(self) -> None:
        document = self._waiting[0]
        password = named(QLineEdit(placeholderText="Password", echoMode=QLineEdit.EchoMode.Password), "Password")
        prompt = Prompt(self._parent, f"Unlock {document.name}", f"{document.reason} {ADVICE}", "Unlock", password)
        prompt.accepted.connect(lambda: self._add(document, password.text()))
        prompt.finished.connect(self._finished)
        prompt.setWindowModality(Qt.WindowModality.NonModal)  # it comes unasked, so it must not block reading
        prompt.show()

    def _finished(self) -> None:
        del self._waiting[0]
        if self._waiting:
            self._ask_next()
