"""The library pane: add, tick, organise and remove documents."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFileDialog, QListView, QWidget

from pincite import SUFFIXES, Document, Family, IndexEvent, Library, PinciteError, Watched
from pincite_desktop import dialogs
from pincite_desktop.jobs import Job, Jobs
from pincite_desktop.library.attention import Attention
from pincite_desktop.library.organising import Organising
from pincite_desktop.library.removed_dialog import RemovedDialog
from pincite_desktop.library.row_painter import RowPainter
from pincite_desktop.library.rows import DocumentRows, Heading, Row
from pincite_desktop.library.unlocking import Unlocking
from pincite_desktop.theme import MEDIUM
from pincite_desktop.versions.commands import VersionCommands
from pincite_desktop.widgets import (
    IconButton,
    add_command,
    button,
    column,
    empty_state,
    label,
    link_button,
    named,
    popup,
    row,
)

REFRESH_MS = 80
POLL_MS = 2000  # between two looks at the inbox and the watched folders
IN_BACKGROUND = ("recognising", "rereading")


class Contents(NamedTuple):
    documents: list[Document]
    collections: list[str]
    watched: list[Watched]
    removed: int
    families: list[Family]


class LibraryPane(QWidget):
    changed = Signal()  # the documents, or which of them are ticked
    answers_erased = Signal()
    open_wanted = Signal(object)  # a document
    sections_wanted = Signal(object, object)  # a document, and a template or None

    def __init__(self, library: Library, jobs: Jobs) -> None:
        super().__init__()
        self._library, self._jobs = library, jobs
        self.attention = Attention(self)
        self._shown: Contents | None = None
        self.organising = Organising(library, self._change, self.answers_erased.emit, self)
        self.versions = VersionCommands(library, jobs, self.refresh, self)
        self.unlocking = Unlocking(lambda locked, password: self.add([locked.path], password), self)
        self.attention.locked.connect(self.unlocking.ask)
        self.rows = DocumentRows(self)
        self.rows.ticks_changed.connect(self._save_ticks)
        self.rows.moved.connect(self.organising.move)
        self.view = self._list()
        self._all = named(QCheckBox(), "Ask about all documents")
        self._all.clicked.connect(lambda ticked: self.rows.tick([r.document.id for r in self.rows.rows()], ticked))
        self._empty = empty_state("", "Drop documents or folders anywhere on this window.")
        self.removed = RemovedDialog(library, jobs, self)
        self.removed.recover_wanted.connect(self._recover)
        self.removed.erased.connect(self._removed_erased)
        self._removed_link = link_button("Removed")
        self._removed_link.clicked.connect(self.removed.open)
        self._refresh_timer = QTimer(self, singleShot=True)
        self._refresh_timer.timeout.connect(self.refresh)
        self._poll_timer = QTimer(self, singleShot=True)
        self._poll_timer.timeout.connect(self._sync)

        inbox = IconButton("inbox", "Open the inbox folder", self.organising.open_inbox)
        top = column(
            row(label("Library", "heading", 1.1), None, inbox, button("Add…", self.choose_files)),
            self._all,
            spacing=MEDIUM + 4,
        )
        top.setContentsMargins(MEDIUM, 0, 0, 0)
        self.setLayout(column(top, self.view, self._empty, row(self._removed_link, None), margin=MEDIUM))
        self._show(Contents([], [], [], 0, []))

    def ticked(self) -> list[Document]:
        return [row.document for row in self.rows.rows() if row.ticked and row.document.state != "failed"]

    def current(self) -> Row | Heading | None:
        index = self.view.currentIndex()
        return self.rows.row_at(index.row()) if index.isValid() else None

    def current_document(self) -> Document | None:
        current = self.current()
        return current.document if isinstance(current, Row) else None

    def refresh(self) -> None:
        library = self._library
        self._jobs.run(
            lambda: Contents(
                library.documents(),
                library.collections.names(),
                library.folders.watched(),
                library.count_removed(),
                library.versions.families(),
            ),
            self._show,
        )
        self.removed.refresh()

    def add(self, paths: Sequence[Path | str], password: str | None = None) -> None:
        if paths:
            self._index(partial(self._library.add, *paths, password=password))

    def resume(self) -> None:
        self._index(self._library.resume)

    def follow_folders(self) -> None:
        self._poll_timer.start(POLL_MS // 4)

    def choose_files(self) -> None:
        kinds = f"Documents ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
        self.add(QFileDialog.getOpenFileNames(self, "Add documents", filter=kinds)[0])

    def choose_folder(self) -> None:
        dialogs.ask_folder(self, "Add the documents in a folder", lambda folder: self.add([folder]))

    def open_current(self) -> None:
        if isinstance(current := self.current(), Row) and current.document.content:
            self.open_wanted.emit(current.document)

    def remove_current(self) -> None:
        if current := self.current():
            self._dismiss(current)

    def retry_current(self) -> None:
        if isinstance(current := self.current(), Row):
            self._retry(current)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter opens. The list's own `activated` would, on some desktops, also follow a single click."""
        is_pressed = event.type() == QEvent.Type.KeyPress
        if is_pressed and isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open_current()
            return True
        return False

    def _retry(self, row: Row) -> None:
        self._index(partial(self._library.retry, row.document.id))

    def _recover(self, removed_id: int) -> None:
        self._index(partial(self._library.recover, removed_id), lambda _: self.refresh())

    def _removed_erased(self, with_answers: bool) -> None:
        self.refresh()
        if with_answers:
            self.answers_erased.emit()

    def _list(self) -> QListView:
        view = named(QListView(), "Documents")
        view.setProperty("role", "documents")
        view.setMouseTracking(True)
        view.setModel(self.rows)
        view.setLayoutMode(QListView.LayoutMode.Batched)  # thousands of rows at once would stall the window
        view.setResizeMode(QListView.ResizeMode.Adjust)
        view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.setDragDropMode(QListView.DragDropMode.DragDrop)
        view.setDragDropOverwriteMode(True)  # a drop lands on a row, never between two
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._open_menu)
        painter = RowPainter(self.rows, view)
        painter.opened.connect(self.open_current)
        painter.crossed.connect(self._dismiss)
        painter.sections_clicked.connect(lambda row: self.sections_wanted.emit(row.document, None))
        painter.unlock_clicked.connect(lambda row: self.unlocking.ask(row.document))
        painter.retry_clicked.connect(self._retry)
        view.setItemDelegate(painter)
        view.installEventFilter(self)
        return view

    def _open_menu(self, where: QPoint) -> None:
        menu, current = popup(self.view.viewport(), where), self.current()
        if isinstance(current, Row) and current.document.content:
            add_command(menu, "Open", self.open_current)
            templates = menu.addMenu("Key sections as")
            for name, template in self._library.templates.readable().items():
                add_command(templates, template.title, partial(self.sections_wanted.emit, current.document, name))
            add_command(menu, "Compare versions…", partial(self.versions.compare, current.document))
            add_command(menu, "Versions…", partial(self.versions.arrange, current.document))
        if isinstance(current, Row) and current.document.is_locked:
            add_command(menu, "Unlock…", partial(self.unlocking.ask, current.document))
        elif isinstance(current, Row) and current.document.can_retry:
            add_command(menu, "Try again", partial(self._retry, current))
        if current:
            self.organising.fill_menu(menu, current, self.rows.collections)
        add_command(menu, "New collection…", self.organising.new_collection)

    def _change(self, work: Callable[[], object]) -> None:
        self._jobs.run(work, lambda _: self.refresh())

    def _sync(self) -> None:
        """Also shows what the command line has changed meanwhile."""

        def again(_: object) -> None:
            self.refresh()
            self._poll_timer.start(POLL_MS)

        def failed(error: PinciteError) -> None:
            self._jobs.failed.emit(str(error))
            self._poll_timer.start(10 * POLL_MS)

        self._index(self._library.sync, again, failed)

    def _index(
        self,
        work: Callable[..., object],
        then: Callable[[object], None] | None = None,
        failed: Callable[[PinciteError], None] | None = None,
    ) -> None:
        job = Job()
        report = self._jobs.relay(job, self._note)
        self._jobs.run(lambda: work(on_event=report, stop=job.stop), then, failed, "long", job)

    def _note(self, event: IndexEvent) -> None:
        self.rows.note(event)
        self.attention.note(event)
        if event.event in IN_BACKGROUND and not self._poll_timer.isActive():
            self._poll_timer.start(POLL_MS)  # a long scan from the inbox must not hold up the next file
        if event.event not in ("embedding", "downloading", *IN_BACKGROUND) and not self._refresh_timer.isActive():
            self._refresh_timer.start(REFRESH_MS + self.rows.rowCount() // 2)  # a long list takes longer to show

    def _show(self, contents: Contents) -> None:
        self.attention.tell(contents.documents)
        if contents != self._shown:
            self._shown = contents
            self.rows.set_documents(contents.documents, contents.collections, contents.watched, contents.families)
            self._removed_link.setText(f"Removed ({contents.removed})")
            self._removed_link.setVisible(contents.removed > 0)
            self.view.setVisible(self.rows.rowCount() > 0)
            self._empty.setVisible(not self.rows.rowCount())
            self._all.setVisible(bool(contents.documents))
            self._count_ticks()

    def _save_ticks(self, ids: list[int], ticked: bool) -> None:
        self._jobs.run(lambda: self._library.tick(ids, ticked))
        self._count_ticks()

    def _count_ticks(self) -> None:
        ticked, usable = len(self.ticked()), sum(row.document.state != "failed" for row in self.rows.rows())
        self._all.setChecked(0 < ticked == usable)
        self._all.setText(f"Ask about {ticked} of {usable}")
        self.changed.emit()

    def _dismiss(self, row: Row | Heading) -> None:
        """The cross cancels what is under way, clears a failure, and asks before it removes."""
        if isinstance(row, Row) and (row.can_be_cancelled or row.document.state == "failed"):
            self._change(partial(self._library.cancel, row.document.id))
        else:
            self.organising.remove(row)
