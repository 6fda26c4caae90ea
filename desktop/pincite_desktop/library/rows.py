"""The documents as rows of a list, under their collections once there is more than one."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractListModel, QMimeData, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from pincite import DEFAULT_COLLECTION, Document, Family, IndexEvent, Watched, counted, describe_pages
from pincite_desktop.versions.listing import in_families, standings
from pincite_desktop.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
DRAGGED = "application/x-pincite-documents"


@dataclass(frozen=True)
class Row:
    document: Document
    ticked: bool
    live: IndexEvent | None  # the latest event, while the document is being added
    standing: str = ""  # among its versions

    @property
    def name(self) -> str:
        return self.document.name

    @property
    def collection(self) -> str:
        return self.document.collection

    @property
    def ids(self) -> list[int]:
        return [self.document.id]

    @property
    def progress(self) -> float | None:
        if self.live is None or self.live.is_final:
            return None
        return {"waiting": 0.0, "reading": 0.05}.get(self.live.event, 0.15 + 0.85 * self.live.progress)

    @property
    def can_be_cancelled(self) -> bool:
        """Once it has been indexed it may have been asked about, and only removing takes it out."""
        return self.progress is not None and (self.document.state == "waiting" or not self.document.has_been_indexed)

    @property
    def problem(self) -> str | None:
        document = self.document
        if document.is_locked:
            return f"{document.reason} Click to unlock it."
        if document.reason:
            problem = f"{document.reason} The earlier version is kept." if document.content else document.reason
        elif self.live and self.live.event == "failed":
            problem = self.live.reason or ""
        elif self.is_stalled:
            problem = "Its indexing was interrupted."
        else:
            return None
        return f"{problem} Click to try again." if self.is_stalled else problem

    @property
    def is_stalled(self) -> bool:
        """It failed, perhaps through no fault of the file."""
        return self.document.failures > 0 and not self.document.is_finished and self.progress is None

    @property
    def status(self) -> str:
        document, live = self.document, self.live
        count = document.pages or (live.pages if live else 0)
        waiting = "Reading" if live and live.event == "reading" else "Waiting"
        state = {"waiting": waiting, "searchable": "Ready to ask, indexing", "indexed": "Ready"}.get(document.state, "")
        if live and live.event == "paused" and not document.has_vectors:
            state = "Searchable by keyword only"
        if document.pages_to_recognise and document.state != "waiting" and document.has_vectors:
            scans = f"reading {counted(len(document.pages_to_recognise), 'scan')}"
            state = f"Ready to ask, {scans}" if document.passages else scans.capitalize()
        elif document.pages_to_reread and document.state == "indexed":
            state = f"Ready to ask, reading {counted(len(document.pages_to_reread), 'page')} more closely"
        gaps = document.unreadable_pages
        missing = ""
        if gaps:
            missing = f"No text on {describe_pages(gaps)}" if len(gaps) < 4 else f"No text on {len(gaps)} pages"
        extent = f"{counted(count, 'page')} · " if count else ""
        return "\n".join(filter(None, [f"{extent}{state}", self.standing, missing, document.advice]))


@dataclass(frozen=True)
class Heading:
    """A collection's row."""

    collection: str
    ids: list[int]
    ticked: bool
    folders: list[Watched]
    progress = None

    @property
    def name(self) -> str:
        return self.collection

    @property
    def problem(self) -> str | None:
        lost = [folder.path.name for folder in self.folders if not folder.reachable]
        return f"Cannot reach {', '.join(lost)}. Its documents are kept." if lost else None

    @property
    def status(self) -> str:
        if self.folders:
            return f"Watching {', '.join(folder.path.name for folder in self.folders)}"
        return "" if self.ids else "Drag documents here"


class DocumentRows(QAbstractListModel):
    ticks_changed = Signal(list, bool)
    moved = Signal(list, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._entries: list[Document | str] = []  # a string is a collection's name
        self._watched: Sequence[Watched] = ()
        self._places: dict[int | str, int] = {}
        self._ticks: dict[int, bool] = {}  # made in this window; a refresh in flight must not undo them
        self._live: dict[int, IndexEvent] = {}
        self._standings: dict[str | None, str] = {}  # by content
        self.collections: list[str] = []

    def rows(self) -> list[Row]:
        return [self._row(entry) for entry in self._entries if isinstance(entry, Document)]

    def row_at(self, place: int) -> Row | Heading:
        entry = self._entries[place]
        if isinstance(entry, Document):
            return self._row(entry)
        own = [row for row in self.rows() if row.collection == entry]
        folders = [folder for folder in self._watched if folder.collection == entry]
        return Heading(entry, [row.document.id for row in own], bool(own) and all(row.ticked for row in own), folders)

    def set_documents(
        self, documents: list[Document], collections: list[str], watched: list[Watched], families: Sequence[Family] = ()
    ) -> None:
        documents, self._standings = in_families(documents, families), standings(families)
        self.collections, self._watched = collections, watched
        entries: list[Document | str] = list(documents)
        if watched or set(collections) - {DEFAULT_COLLECTION}:
            entries = []
            for name in collections:
                entries += [name, *(document for document in documents if document.collection == name)]
        places = {entry if isinstance(entry, str) else entry.id: place for place, entry in enumerate(entries)}
        if places == self._places:
            self.layoutAboutToBeChanged.emit()
            self._entries = entries
            self.layoutChanged.emit()
        else:
            self.beginResetModel()
            self._entries, self._places = entries, places
            self.endResetModel()

    def note(self, event: IndexEvent) -> None:
        self._live[event.document_id] = event
        if (place := self._places.get(event.document_id)) is not None and event.event != "waiting":
            self.dataChanged.emit(self.index(place), self.index(place))

    def tick(self, ids: list[int], ticked: bool) -> None:
        self._ticks.update(dict.fromkeys(ids, ticked))
        self.dataChanged.emit(self.index(0), self.index(len(self._entries) - 1))
        self.ticks_changed.emit(ids, ticked)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._entries)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row = self.row_at(index.row())
        if role == Role.DisplayRole:
            return row.name
        if role == Role.CheckStateRole:
            return Qt.CheckState.Checked if row.ticked else Qt.CheckState.Unchecked
        if role == Role.AccessibleDescriptionRole:
            return row.problem or row.status
        if role == Role.ToolTipRole and isinstance(row, Row):
            pages = row.document.unreadable_pages
            gaps = f"No readable text on {describe_pages(pages)}." if pages else ""
            return tooltip("\n".join(filter(None, [row.name, row.document.title, gaps])))
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        flags = super().flags(index) | Qt.ItemFlag.ItemIsDropEnabled
        return flags if isinstance(self._entries[index.row()], str) else flags | Qt.ItemFlag.ItemIsDragEnabled

    def mimeTypes(self) -> list[str]:
        return [DRAGGED]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(DRAGGED, json.dumps([i for index in indexes for i in self.row_at(index.row()).ids]).encode())
        return data

    def dropMimeData(self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index) -> bool:
        if parent.isValid():
            self.moved.emit(json.loads(bytes(data.data(DRAGGED).data())), self.row_at(parent.row()).collection)
        return parent.isValid()

    def _row(self, document: Document) -> Row:
        return Row(
            document,
            self._ticks.get(document.id, document.ticked),
            self._live.get(document.id),
            self._standings.get(document.content, ""),
        )
