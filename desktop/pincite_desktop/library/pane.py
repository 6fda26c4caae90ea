"""The library pane: add, tick, organise and remove documents."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QFileDialog, QListView, QWidget

from pincite import SUFFIXES, Document, IndexEvent, Library, PinciteError, Watched
from pincite_desktop import dialogs
from pincite_desktop.jobs import Job, Jobs
from pincite_desktop.library.attention import Attention
from pincite_desktop.library.organising import Organising
from pincite_desktop.library.row_painter import RowPainter
from pincite_desktop.library.rows import DocumentRows, Heading, Row
from pincite_desktop.library.unlocking import Unlocking
from pincite_desktop.theme import MEDIUM
from pincite_desktop.widgets import IconButton, add_command, button, column, empty_state, label, named, popup, row

REFRESH_MS = 80
POLL_MS = 2000  # between two looks at the inbox and the watched folders

Contents = tuple[list[Document], list[str], list[Watched]]


class LibraryPane(QWidget):
    changed = Signal()  # the documents, or which of them are ticked
    answers_erased = Signal()
    sections_wanted = Signal(object, object)  # a document, and a template or None

    def __init__(self, library: Library, jobs: Jobs) -> None:
        super().__init__()
        self._library, self._jobs = library, jobs
        self.attention = Attention(self)
        self._shown: Contents | None = None
        self.organising = Organising(library, self._change, self.answers_erased.emit, self)
        self.unlocking = Unlocking(lambda locked, password: self.add([locked.path], password), self)
        self.attention.locked.connect(self.unlocking.ask)
        self.rows = DocumentRows(self)
        self.rows.ticks_changed.connect(self._save_ticks)
        self.rows.moved.connect(self.organising.move)
        self.view = self._list()
        self._all = named(QCheckBox(), "Ask about all documents")
        self._all.clicked.connect(lambda ticked: self.rows.tick([r.document.id for r in self.rows.rows()], ticked))
        self._empty = empty_state("", "Drop documents or folders anywhere on this window.")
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
        self.setLayout(column(top, self.view, self._empty, margin=MEDIUM))
        self._show(([], [], []))

    def ticked(self) -> list[Document]:
        return [row.document for row in self.rows.rows() if row.ticked and row.document.state != "failed"]

    def current(self) -> Row | Heading | None:
        index = self.view.currentIndex()
        return self.rows.row_at(index.row()) if index.isValid() else None

    def refresh(self) -> None:
        library = self._library
        self._jobs.run(
            lambda: (library.documents(), library.collections.names(), library.folders.watched()), self._show
        )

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

    def remove_current(self) -> None:
        if current := self.current():
            self._dismiss(current)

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
        painter.crossed.connect(self._dismiss)
        painter.sections_clicked.connect(lambda row: self.sections_wanted.emit(row.document, None))
        painter.unlock_clicked.connect(lambda row: self.unlocking.ask(row.document))
        view.setItemDelegate(painter)
        return view

    def _open_menu(self, where: QPoint) -> None:
        menu, current = popup(self.view.viewport(), where), self.current()
        if isinstance(current, Row) and current.document.content:
            templates = menu.addMenu("Key sections as")
            for name, template in self._library.templates.readable().items():
                add_command(templates, template.title, partial(self.sections_wanted.emit, current.document, name))
        if isinstance(current, Row) and current.document.is_locked:
            add_command(menu, "Unlock…", partial(self.unlocking.ask, current.document))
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
        if event.event == "recognising" and not self._poll_timer.isActive():
            self._poll_timer.start(POLL_MS)  # a long scan from the inbox must not hold up the next file
        if event.event not in ("embedding", "downloading", "recognising") and not self._refresh_timer.isActive():
            self._refresh_timer.start(REFRESH_MS + self.rows.rowCount() // 2)  # a long list takes longer to show

    def _show(self, contents: Contents) -> None:
        self.attention.tell(contents[0])
        if contents != self._shown:
            self._shown = contents
            self.rows.set_documents(*contents)
            self.view.setVisible(self.rows.rowCount() > 0)
            self._empty.setVisible(not self.rows.rowCount())
            self._all.setVisible(bool(contents[0]))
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
