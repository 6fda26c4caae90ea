"""One document on its way through indexing."""

import queue
import threading
from dataclasses import dataclass, field, replace
from typing import Any

from pincite.errors import StoppedError
from pincite.indexing.events import IndexEvent, Kind
from pincite.store.catalog import Catalog
from pincite.store.document import Document

Outbox = queue.SimpleQueue[IndexEvent]


@dataclass(eq=False)
class Job:
    document: Document
    outbox: Outbox
    password: str | None = field(repr=False)
    may_download: bool  # the embedder for other languages
    leaves_pages: bool  # to a later run, where they wait for a slow pass
    stop: threading.Event = field(default_factory=threading.Event)
    bug: Exception | None = None

    def __post_init__(self) -> None:
        self.last = IndexEvent("waiting", self.document.id, self.document.name, self.document.pages)

    def report(self, kind: Kind, **changes: Any) -> None:
        self.last = replace(self.last, event=kind, **changes)
        self.outbox.put(self.last)

    def refresh(self, catalog: Catalog) -> Document:
        """The document as the library has it now."""
        current = catalog.document(self.document.id)
        if current is None or self.stop.is_set():
            raise StoppedError
        self.document = current = replace(current, name=self.document.name)
        self.last = replace(
            self.last,
            pages=current.pages,
            unreadable_pages=current.unreadable_pages,
            pages_to_recognise=current.pages_to_recognise,
            pages_to_reread=current.pages_to_reread,
        )
        return current
