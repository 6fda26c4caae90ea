"""Which documents go to the indexer, and when: new files, unfinished ones, and those that a folder brings."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence

from pincite.documents.formats.kinds import UNSUPPORTED
from pincite.indexing.discovery import find_files
from pincite.indexing.events import IndexEvent, OnIndexEvent
from pincite.indexing.folders import Folders
from pincite.indexing.indexer import Indexer
from pincite.indexing.retrying import has_waited, is_due
from pincite.indexing.unchanged import already_held, unchanged
from pincite.store.document import Document
from pincite.store.selection import Name, select
from pincite.store.store import Store

GONE = "Gone from its watched folder. It can be brought back from the removed list."

Stop = threading.Event | None


class Scheduler:
    def __init__(self, store: Store, indexer: Indexer, folders: Folders, may_download: bool) -> None:
        self._store, self._indexer, self._folders, self._may_download = store, indexer, folders, may_download

    def add(
        self,
        paths: Sequence[str | os.PathLike[str]],
        collection: str | None,
        password: str | None,
        on_event: OnIndexEvent,
        stop: Stop,
    ) -> list[IndexEvent]:
        files, skipped = find_files(paths)
        for file in skipped:
            on_event(IndexEvent("skipped", 0, file.name, reason=UNSUPPORTED))
        same = unchanged(files, collection, self._store)
        ended = [already_held(document) for documents in same.values() for document in documents]
        for event in ended:
            on_event(event)
        entries = self._store.catalog.enqueue([file for file in files if file not in same], collection)
        return sorted(ended + self._index(entries, on_event, stop, password), key=lambda event: event.document_id)

    def resume(self, on_event: OnIndexEvent, stop: Stop, but: Iterable[int]) -> list[IndexEvent]:
        self._store.erase_orphans()
        self._store.sweep_drafts()
        left_out = {*but}
        return self._take_up(lambda d: not d.is_finished and is_due(d) and d.id not in left_out, on_event, stop)

    def repair(self, on_event: OnIndexEvent, stop: Stop) -> list[IndexEvent]:
        return self._take_up(lambda d: d.needs_repair and is_due(d), on_event, stop, is_quick=True)

    def retry(self, document: Name, on_event: OnIndexEvent, stop: Stop) -> list[IndexEvent]:
        (found,) = select(self._store.catalog.documents(), [document], None)
        if found.reason:
            self._store.catalog.requeue(found.id)
        return self._take_up(lambda one: one.id == found.id and not one.is_finished, on_event, stop)

    def sync(self, on_event: OnIndexEvent, stop: Stop) -> list[IndexEvent]:

        def is_wanted(document: Document) -> bool:
            has_failed = document.failures > 0 and not document.is_finished
            return (document.needs_repair or has_failed) and has_waited(document)

        added, gone = self._folders.scan()
        events = [IndexEvent("removed", document.id, document.name, reason=GONE) for document in gone]
        for event in events:
            self._indexer.stop(event.document_id)
            on_event(event)
        return events + self._index(added, on_event, stop) + self._take_up(is_wanted, on_event, stop)

    def cancel(self, document_id: int) -> None:
        with self._store.sqlite.transaction():
            if self._store.catalog.withdraw(document_id):
                self._indexer.stop(document_id)
        self._store.erase_orphans()
        self._store.sweep_drafts()

    def recover(self, removed_id: int, on_event: OnIndexEvent, stop: Stop) -> Document:
        store = self._store
        with store.sqlite.transaction():
            removed = store.removed.get(removed_id)
            entry = store.catalog.recover(removed, store.contents.find(removed.content) or 0)
        self._take_up(lambda document: document.id == entry and not document.is_finished, on_event, stop)
        return select(self._store.catalog.documents(), [entry], None)[0]

    def _take_up(
        self, is_wanted: Callable[[Document], bool], on_event: OnIndexEvent, stop: Stop, is_quick: bool = False
    ) -> list[IndexEvent]:
        busy = self._indexer.busy()
        documents = [
            document for document in self._store.catalog.documents() if is_wanted(document) and document.id not in busy
        ]
        for document in documents:
            if document.awaits_retry:
                self._store.catalog.requeue(document.id)
        return self._index([document.id for document in documents], on_event, stop, is_quick=is_quick)

    def _index(
        self,
        ids: Iterable[int],
        on_event: OnIndexEvent,
        stop: Stop,
        password: str | None = None,
        is_quick: bool = False,
    ) -> list[IndexEvent]:
        wanted = set(ids)
        documents = (
            [document for document in self._store.catalog.documents() if document.id in wanted] if wanted else []
        )
        return self._indexer.run(documents, on_event, stop, password, self._may_download and not is_quick, is_quick)
