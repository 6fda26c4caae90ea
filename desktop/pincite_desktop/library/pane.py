"""The library pane: add, tick, cancel and remove documents."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QFileDialog, QListView, QMessageBox, QWidget

from pincite import Document, IndexEvent, Library
from pincite_desktop.jobs import Job, Jobs
from pincite_desktop.library.row_painter import RowPainter
from pincite_desktop.library.rows import DocumentRows, Row
from pincite_desktop.theme import MEDIUM
from pincite_desktop.widgets import IconButton, button, column, empty_state, label, named, row

REFRESH_MS = 80


class LibraryPane(QWidget):
    changed = Signal()  # the documents, or which of them are ticked
    noticed = Signal(str)

    def __init__(self, library: Library, jobs: Jobs) -> None:
        super().__init__()
        self._library, self._jobs = library, jobs
        self._duplicates: list[IndexEvent] = []
        self.rows = DocumentRows(self)
        self.rows.ticks_changed.connect(self._save_ticks)
        self.view = named(QListView(), "Documents")
        self.view.setProperty("role", "documents")
        self.view.setMouseTracking(True)
        self.view.setModel(self.rows)
        self.view.setResizeMode(QListView.ResizeMode.Adjust)
        self.view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        painter = RowPainter(self.rows, self.view)
        painter.crossed.connect(self._dismiss)
        self.view.setItemDelegate(painter)
        self._all = QCheckBox()
        self._all.clicked.connect(lambda ticked: self.rows.tick([r.document.id for r in self.rows.rows()], ticked))
        self._empty = empty_state("", "Drop PDFs or folders anywhere on this window.")
        self._refresh_timer = QTimer(self, singleShot=True, interval=REFRESH_MS)
        self._refresh_timer.timeout.connect(self.refresh)

        header = row(
            label("Library", "heading", 1.1),
            None,
            IconButton("folder", "Add a folder", self.choose_folder),
            button("Add…", self.choose_files),
        )
        top = column(header, self._all, spacing=MEDIUM + 4)
        top.setContentsMargins(MEDIUM, 0, 0, 0)
        self.setLayout(column(top, self.view, self._empty, margin=MEDIUM))
        self._show([])

    def ticked(self) -> list[Document]:
        return [row.document for row in self.rows.rows() if row.ticked and row.document.state != "failed"]

    def refresh(self) -> None:
        self._jobs.run(self._library.documents, self._show)

    def add(self, paths: Sequence[Path | str]) -> None:
        if paths:
            self._index(partial(self._library.add, *paths))

    def resume(self) -> None:
        self._index(self._library.resume)

    def choose_files(self) -> None:
        self.add(QFileDialog.getOpenFileNames(self, "Add PDFs", filter="PDF files (*.pdf *.PDF);;All files (*)")[0])

    def choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Add the PDFs in a folder"):
            self.add([folder])

    def remove_current(self) -> None:
        if self.view.currentIndex().isValid():
            self._dismiss(self.rows.row_at(self.view.currentIndex().row()))

    def _index(self, work: Callable[..., object]) -> None:
        job = Job()
        report = self._jobs.relay(job, self._note)
        self._jobs.run(lambda: work(on_event=report, stop=job.stop), lane="long", job=job)

    def _note(self, event: IndexEvent) -> None:
        self.rows.note(event)
        if event.event == "duplicate":
            self._duplicates.append(event)
        if event.event != "embedding" and not self._refresh_timer.isActive():
            self._refresh_timer.start()

    def _show(self, documents: list[Document]) -> None:
        self.rows.set_documents(documents)
        self.view.setVisible(bool(documents))
        self._empty.setVisible(not documents)
        self._all.setVisible(bool(documents))
        if self._duplicates:
            first, *others = self._duplicates
            self.noticed.emit(f"{first.document}: {first.reason}" + f" So are {len(others)} more." * bool(others))
            self._duplicates.clear()
        self._count_ticks()

    def _save_ticks(self, ids: list[int], ticked: bool) -> None:
        self._jobs.run(lambda: self._library.tick(ids, ticked))
        self._count_ticks()

    def _count_ticks(self) -> None:
        ticked, usable = len(self.ticked()), sum(row.document.state != "failed" for row in self.rows.rows())
        self._all.setChecked(0 < ticked == usable)
        self._all.setText(f"Ask about {ticked} of {usable}")
        self.changed.emit()

    def _dismiss(self, row: Row) -> None:
        """The cross cancels what is under way, clears a failure, and asks before it removes."""
        document = row.document
        if row.progress is not None or document.state == "failed":
            self._jobs.run(lambda: self._library.cancel(document.id), lambda _: self.refresh())
            return
        box = QMessageBox(
            QMessageBox.Icon.NoIcon,
            "Remove document",
            f"Remove {document.name} from the library?",
            parent=self,
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setInformativeText("Your own file is not touched.")
        box.addButton(QMessageBox.StandardButton.Cancel)
        remove = box.addButton("Remove", QMessageBox.ButtonRole.DestructiveRole)
        remove.clicked.connect(
            lambda: self._jobs.run(lambda: self._library.remove(document.id), lambda _: self.refresh())
        )
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()
