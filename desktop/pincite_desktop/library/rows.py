"""The documents as rows of a list."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from pincite import Document, IndexEvent, describe_pages
from pincite_desktop.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()


@dataclass(frozen=True)
class Row:
    document: Document
    ticked: bool
    live: IndexEvent | None  # the latest event, while the document is being added

    @property
    def progress(self) -> float | None:
        if self.live is None or self.live.is_final:
            return None
        return {"waiting": 0.0, "reading": 0.05}.get(self.live.event, 0.15 + 0.85 * self.live.progress)

    @property
    def problem(self) -> str | None:
        document = self.document
        if document.reason:
            return f"{document.reason} The earlier version is kept." if document.content else document.reason
        return self.live.reason if self.live and self.live.event == "failed" else None

    @property
    def status(self) -> str:
        document, live = self.document, self.live
        count = document.pages or (live.pages if live else 0)
        if document.state == "waiting":
            state = "Reading" if live and live.event == "reading" else "Waiting"
        elif document.state == "searchable":
            state = "Ready to ask, indexing"
        else:
            state = "Ready" if document.state == "indexed" else ""
        gaps = document.unreadable_pages
        missing = f"No text on {describe_pages(gaps) if len(gaps) < 4 else f'{len(gaps)} pages'}" if gaps else ""
        extent = f"{count} page{'s' * (count != 1)} · " if count else ""
        return f"{extent}{state}\n{missing}".strip()


class DocumentRows(QAbstractListModel):
    ticks_changed = Signal(list, bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._documents: list[Document] = []
        self._places: dict[int, int] = {}
        self._ticks: dict[int, bool] = {}  # made in this window; a refresh in flight must not undo them
        self._live: dict[int, IndexEvent] = {}

    def rows(self) -> list[Row]:
        return [self.row_at(place) for place in range(len(self._documents))]

    def row_at(self, place: int) -> Row:
        document = self._documents[place]
        return Row(document, self._ticks.get(document.id, document.ticked), self._live.get(document.id))

    def set_documents(self, documents: list[Document]) -> None:
        places = {document.id: place for place, document in enumerate(documents)}
        if places == self._places:
            self.layoutAboutToBeChanged.emit()
            self._documents = documents
            self.layoutChanged.emit()
        else:
            self.beginResetModel()
            self._documents, self._places = documents, places
            self.endResetModel()

    def note(self, event: IndexEvent) -> None:
        self._live[event.document_id] = event
        if (place := self._places.get(event.document_id)) is not None:
            self.dataChanged.emit(self.index(place), self.index(place))

    def tick(self, ids: list[int], ticked: bool) -> None:
        self._ticks.update(dict.fromkeys(ids, ticked))
        self.dataChanged.emit(self.index(0), self.index(len(self._documents) - 1))
        self.ticks_changed.emit(ids, ticked)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._documents)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row = self.row_at(index.row())
        document = row.document
        if role == Role.DisplayRole:
            return document.name
        if role == Role.CheckStateRole:
            return Qt.CheckState.Checked if row.ticked else Qt.CheckState.Unchecked
        if role == Role.AccessibleDescriptionRole:
            return row.problem or row.status
        if role == Role.ToolTipRole:
            gaps = (
                f"No readable text on {describe_pages(document.unreadable_pages)}." if document.unreadable_pages else ""
            )
            return tooltip("\n".join(filter(None, [document.name, document.title, gaps])))
        return None
