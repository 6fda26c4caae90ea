"""What indexing has met that the user must be told, or asked about."""

from PySide6.QtCore import QObject, Signal

from pincite import Document, IndexEvent


class Attention(QObject):
    noticed = Signal(str)
    locked = Signal(object)  # a document
    language_wanted = Signal(object)  # a document that waits for the model for other languages

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._events: list[IndexEvent] = []

    def note(self, event: IndexEvent) -> None:
        if event.event in ("duplicate", "skipped", "failed", "paused", "removed"):
            self._events.append(event)

    def tell(self, documents: list[Document]) -> None:
        """An event waits while `documents` are older than it is, and still show its file as waiting."""
        by_id = {document.id: document for document in documents}
        waiting = {document.id for document in documents if document.state == "waiting"}
        due = [event for event in self._events if event.document_id not in waiting]
        self._events = [event for event in self._events if event.document_id in waiting]
        for kind in ("duplicate", "skipped", "removed"):
            if own := [event for event in due if event.event == kind]:
                others = f" and {len(own) - 1} more" * (len(own) > 1)
                self.noticed.emit(f"{own[0].document}{others}: {own[0].reason}")
        for event in (event for event in due if event.document_id in by_id):
            if event.event == "failed" and by_id[event.document_id].is_locked:
                self.locked.emit(by_id[event.document_id])
            elif event.event == "paused":
                self.language_wanted.emit(by_id[event.document_id])
