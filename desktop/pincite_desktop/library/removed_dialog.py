"""What Pincite took out by itself: bring it back, or erase it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from pincite import Library, Removed, counted
from pincite_desktop import dialogs
from pincite_desktop.jobs import Jobs
from pincite_desktop.library.organising import ERASES, answers_box
from pincite_desktop.theme import LARGE
from pincite_desktop.widgets import button, column, label, named, row

ABOUT = "Pincite took these out of the library by itself. They are not searched, and are kept until you erase them."
NOTHING = "Nothing is here. Replaced versions, and files that go from a watched folder, will be."


class RemovedDialog(QDialog):
    recover_wanted = Signal(int)
    erased = Signal(bool)  # whether with the answers

    def __init__(self, library: Library, jobs: Jobs, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Removed")
        self._library, self._jobs = library, jobs
        self._shown: list[Removed] = []
        self._about = label(ABOUT, "muted")
        self.list = named(QListWidget(), "Removed documents")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setUniformItemSizes(True)
        self.list.itemSelectionChanged.connect(self._enable)
        self._erase = button("Erase…", lambda: self._confirm_erasing(self._selected()))
        self._empty = button("Empty the list…", lambda: self._confirm_erasing(self._shown))
        self._recover = button("Bring back", self._recover_selected, "primary")
        buttons = row(self._erase, self._empty, None, button("Close", self.hide), self._recover)
        self.setLayout(column(self._about, self.list, buttons, margin=LARGE))
        self._recover.setDefault(True)
        self.resize(560, 420)

    def open(self) -> None:
        super().open()
        self.refresh()

    def refresh(self) -> None:
        if self.isVisible():
            self._jobs.run(self._library.removed, self._show)

    def _show(self, found: list[Removed]) -> None:
        if found != self._shown:
            self.list.clear()
            self._shown = found
            self.list.addItems([f"{one.name}, from {one.collection}\n{one.summary}" for one in found])
            self.list.setCurrentRow(0)
        self._about.setText(ABOUT if found else NOTHING)
        self._enable()

    def _selected(self) -> list[Removed]:
        return [self._shown[index.row()] for index in self.list.selectionModel().selectedRows()]

    def _enable(self) -> None:
        for control in (self._erase, self._recover):
            control.setEnabled(self.list.selectionModel().hasSelection())
        self._empty.setEnabled(bool(self._shown))

    def _recover_selected(self) -> None:
        for one in self._selected():
            self.recover_wanted.emit(one.id)
        self.list.clearSelection()

    def _confirm_erasing(self, chosen: list[Removed]) -> None:
        """Only what the user saw goes, whatever has joined the list since."""
        ids, answers = [one.id for one in chosen], answers_box()

        def erase() -> None:
            with_answers = answers.isChecked()
            self._jobs.run(
                lambda: self._library.empty_removed(ids, with_answers=with_answers),
                lambda _: self.erased.emit(with_answers),
            )

        what = chosen[0].name if len(chosen) == 1 else counted(len(chosen), "document")
        dialogs.confirm(self, f"Erase {what} for good?", ERASES, "Erase", erase, answers)
