"""The passages that the user marked as the answer, or as wrong."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from pincite import Correction, Library
from pincite_desktop.jobs import Jobs
from pincite_desktop.theme import LARGE
from pincite_desktop.widgets import button, column, label, named, row

ABOUT = "Each takes effect when its question is asked again, for as long as that version of the document is here."
NOTHING = "Nothing is here yet. Open the passage that answers a question, and click “This is the answer”."


class CorrectionsDialog(QDialog):
    open_wanted = Signal(object)  # a Correction
    export_wanted = Signal()

    def __init__(self, library: Library, jobs: Jobs, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Corrections")
        self._library, self._jobs = library, jobs
        self._shown: list[Correction] = []
        self._about = label(ABOUT, "muted")
        self.list = named(QListWidget(), "Corrections")
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemDoubleClicked.connect(self._open_current)
        undo, show = button("Undo", self._undo_current), button("Show", self._open_current, "primary")
        self._needing_one = undo, button("Export…", self.export_wanted.emit), show
        buttons = row(*self._needing_one[:2], None, button("Close", self.hide), show)
        self.setLayout(column(self._about, self.list, buttons, margin=LARGE))
        show.setDefault(True)
        self.resize(620, 440)

    def open(self) -> None:
        self._show([])
        super().open()
        self._refresh()

    def _refresh(self) -> None:
        self._jobs.run(self._library.corrections.all, self._show)

    def _show(self, made: list[Correction]) -> None:
        place, self._shown = self.list.currentRow(), made
        self.list.clear()
        self.list.addItems([f"{one.question}\n{one.summary}" for one in made])
        self.list.setCurrentRow(max(0, min(place, len(made) - 1)))
        self._about.setText(ABOUT if made else NOTHING)
        for control in self._needing_one:
            control.setEnabled(bool(made))

    def _open_current(self) -> None:
        self.hide()
        self.open_wanted.emit(self._shown[self.list.currentRow()])

    def _undo_current(self) -> None:
        current = self._shown[self.list.currentRow()]
        self._jobs.run(lambda: self._library.corrections.undo(current.id), lambda _: self._refresh())
