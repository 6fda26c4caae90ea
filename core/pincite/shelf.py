"""The half of the facade that takes documents in and out. `Library` adds the half that asks."""

import os
import threading
from collections.abc import Iterable
from pathlib import Path

from pincite.answers.history import History
from pincite.documents.formats.kinds import UNSUPPORTED
from pincite.encoders.encoders import Encoders
from pincite.folders import home_folder, models_folder
from pincite.indexing.discovery import find_files
from pincite.indexing.events import IndexEvent, OnIndexEvent
from pincite.indexing.folders import Folders
from pincite.indexing.indexer import Indexer
from pincite.indexing.priority import Priority
from pincite.indexing.unchanged import already_held, unchanged
from pincite.progress import ignore
from pincite.store import backup
from pincite.store.document import Document
from pincite.store.selection import Name, select
from pincite.store.store import Store

MAX_WORKERS = 8

Stop = threading.Event | None


class Shelf:
    def __init__(self, home: str | os.PathLike[str] | None, may_download: bool) -> None:
        self.home = Path(home or home_folder()).resolve()
        self._store = store = Store(self.home)
        self._in_use, self._priority = backup.mark_in_use(self.home), Priority()
        self.encoders = Encoders(models_folder(), min(MAX_WORKERS, os.cpu_count() or 1))
        self._indexer = Indexer(store, self.encoders, self._priority, may_download)
        self.collections, self.folders = store.collections, Folders(store, self.home / "inbox")
        self.history = History(store.sqlite)

    def back_up(self, file: str | os.PathLike[str]) -> None:
        """Write the whole library to one file, from which `restore` brings it back."""
        backup.back_up(self._store, Path(file))

    @staticmethod
    def restore(
        file: str | os.PathLike[str], home: str | os.PathLike[str] | None = None, *, replace: bool = False
    ) -> None:
        """Into a library that nobody has open. `resume` then builds its vectors."""
        backup.restore(Path(file), Path(home or home_folder()).resolve(), replace)

    def add(
        self,
        *paths: str | os.PathLike[str],
        collection: str | None = None,
        password: str | None = None,
        on_event: OnIndexEvent = ignore,
        stop: Stop = None,
    ) -> list[IndexEvent]:
        """Add files and folders. Returns, when all is done, the last event of each file."""
        files, skipped = find_files(paths)
        for file in skipped:
            on_event(IndexEvent("skipped", 0, file.name, reason=UNSUPPORTED))
        same = unchanged(files, collection, self._store)
        ended = [already_held(document) for documents in same.values() for document in documents]
        for event in ended:
            on_event(event)
        entries = self._store.catalog.enqueue([file for file in files if file not in same], collection)
        return sorted(ended + self._index(entries, on_event, stop, password), key=lambda event: event.document_id)

    def resume(self, on_event: OnIndexEvent = ignore, stop: Stop = None, but: Iterable[int] = ()) -> list[IndexEvent]:
        """Finish what an earlier run left undone, `but` for some documents."""
        self._store.erase_orphans()
        self._store.sweep_files()
        return self._index(
            {d.id for d in self.documents() if not d.is_finished} - {*but} - self._indexer.busy(), on_event, stop
        )

    def repair(self, on_event: OnIndexEvent = ignore, stop: Stop = None) -> list[IndexEvent]:
        """Build lost vectors again, and read again what an earlier release read."""
        return self._index({d.id for d in self.documents() if d.needs_repair} - self._indexer.busy(), on_event, stop)

    def sync(self, on_event: OnIndexEvent = ignore, stop: Stop = None) -> list[IndexEvent]:
        """Look once at the inbox and watched folders. A change counts when two calls have seen it the same."""
        added, gone = self.folders.scan()
        events = self._index(added, on_event, stop)
        # After adding, so that a renamed file finds its content still there.
        for document in [document for document in self.documents() if document.id in gone] if gone else ():
            self._erase(document.id)
            events.append(IndexEvent("removed", document.id, document.name))
            on_event(events[-1])
        return events + self.repair(on_event, stop)

    def documents(self) -> list[Document]:
        return self._store.catalog.documents()

    def tick(self, document_ids: Iterable[int], ticked: bool) -> None:
        """Remember which documents the window asks about."""
        self._store.catalog.tick(document_ids, ticked)

    def move(self, documents: Iterable[Name], collection: str) -> None:
        self.collections.move([document.id for document in select(self.documents(), documents, None)], collection)
        self._store.erase_orphans()

    def cancel(self, document_id: int) -> None:
        """Stop adding a document. Of an update, the older version stays, unless the new one is searchable."""
        with self._store.sqlite.transaction():
            if self._store.catalog.withdraw(document_id):
                self._indexer.stop(document_id)
        self._store.erase_orphans()

    def remove(self, document: Name, collection: str | None = None, *, with_answers: bool = False) -> int:
        """Erase a document's copy, passages and vectors. Returns how many stored answers quote it, or did."""
        (found,) = select(self.documents(), [document], collection)
        quoting = self.history.quoting([found])
        if with_answers:
            self.history.erase(quoting)
        self._erase(found.id)
        return len(quoting)

    def remove_collection(self, name: str, *, with_answers: bool = False) -> None:
        """Erase a collection with its documents, and stop watching its folders."""
        if with_answers:
            own = [document for document in self.documents() if document.collection.casefold() == name.casefold()]
            self.history.erase(self.history.quoting(own))
        self.collections.drop(name)
        self._store.erase_orphans()

    def _index(
        self, ids: Iterable[int], on_event: OnIndexEvent, stop: Stop, password: str | None = None
    ) -> list[IndexEvent]:
        wanted = set(ids)
        documents = [document for document in self.documents() if document.id in wanted] if wanted else []
        return self._indexer.run(documents, on_event, stop, password)

    def _erase(self, document_id: int) -> None:
        self._indexer.stop(document_id)
        self._store.catalog.delete_entry(document_id)
        self._store.erase_orphans()
