"""Search, open, rename and delete conversations."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QWidget

from pincite import Conversation, Library
from pincite_desktop import dialogs
from pincite_desktop.jobs import Job, Jobs
from pincite_desktop.theme import LARGE
from pincite_desktop.widgets import button, column, named, row


class HistoryDialog(QDialog):
    chosen = Signal(object)  # a Conversation
    changed = Signal()

    def __init__(self, library: Library, jobs: Jobs, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("History")
        self._history, self._jobs = library.history, jobs
        self._found: list[Conversation] = []
        self._job = Job()
        self.search = named(QLineEdit(placeholderText="Search questions and answers"), "Search the history")
        self.search.textChanged.connect(self.refresh)
        self.list = named(QListWidget(), "Conversations")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemDoubleClicked.connect(lambda: self._with_current(self._open))
        rename = button("Rename…", lambda: self._with_current(self._rename))
        delete = button("Delete…", lambda: self._with_current(self._delete))
        show = button("Open", lambda: self._with_current(self._open), "primary")
        self.setLayout(
            column(self.search, self.list, row(rename, delete, None, button("Close", self.hide), show), margin=LARGE)
        )
        show.setDefault(True)
        self.resize(520, 420)

    def refresh(self) -> None:
        self._job.drop()
        words = self.search.text()
        self._job = self._jobs.run(lambda: self._history.conversations(words), self._show)

    def _show(self, found: list[Conversation]) -> None:
        self._found = found
        self.list.clear()
        self.list.addItems([conversation.title for conversation in found])
        self.list.setCurrentRow(0)

    def _with_current(self, act: Callable[[Conversation], None]) -> None:
        if self.list.currentRow() >= 0:
            act(self._found[self.list.currentRow()])

    def _open(self, conversation: Conversation) -> None:
        self.chosen.emit(conversation)
        self.hide()

    def _rename(self, conversation: Conversation) -> None:
        def rename(title: str) -> None:
            self._change(lambda: self._history.rename(conversation.id, title))

        dialogs.ask_name(self, "Rename conversation", conversation.title, rename)

    def _delete(self, conversation: Conversation) -> None:
        def delete() -> None:
            self._change(lambda: self._history.delete(conversation.id))

        dialogs.confirm(
            self, f"Delete “{conversation.title}”?", "Its answers and ratings go with it.", "Delete", delete
        )

    def _change(self, work: Callable[[], None]) -> None:
        self._jobs.run(work, lambda _: self.changed.emit())
        self.refresh()
