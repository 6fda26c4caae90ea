"""The half of the facade that takes documents in and out. `Library` adds the half that asks."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from pincite.answers.history import History
from pincite.answers.traces import Traces
from pincite.documents.formats.kinds import UNSUPPORTED
from pincite.encoders.encoders import Encoders
from pincite.feedback.corrections import Corrections
from pincite.folders import home_folder, models_folder
from pincite.grids.checklists import Checklists
from pincite.grids.grids import Grids
from pincite.indexing.discovery import find_files
from pincite.indexing.events import IndexEvent, OnIndexEvent
from pincite.indexing.folders import Folders
from pincite.indexing.indexer import Indexer
from pincite.indexing.priority import Priority
from pincite.indexing.retrying import has_waited, is_due
from pincite.indexing.unchanged import already_held, unchanged
from pincite.kept.lists import KeptLists
from pincite.progress import OnProgress, ignore
from pincite.store import backup, erasing, rebuilding
from pincite.store.document import Document
from pincite.store.removed import Removed
from pincite.store.selection import Name, select
from pincite.store.store import Store

MAX_WORKERS = 8
GONE = "Gone from its watched folder. It can be brought back from the removed list."

Stop = threading.Event | None


class Shelf:
    def __init__(self, home: str | os.PathLike[str] | None, may_download: bool, on_progress: OnProgress) -> None:
        self.home = _home(home)
        self._store = store = Store(self.home, on_progress)
        self._in_use, self._priority = backup.mark_in_use(self.home), Priority()
        self.encoders = Encoders(models_folder(), min(MAX_WORKERS, os.cpu_count() or 1), may_download)
        if not self.encoders.is_at_hand("other"):  # or a search would download it, unasked and past stopping
            store.contents.mark_lost("other")
        self._indexer = Indexer(store, self.encoders, self._priority)
        self._may_download = may_download
        self.collections, self.folders = store.collections, Folders(store, self.home / "inbox")
        self.history = History(store.sqlite)
        self.grids, self.checklists = Grids(store, self.history), Checklists(store.sqlite)
        self.kept = KeptLists(store.sqlite, self.history)

    def back_up(self, file: str | os.PathLike[str], on_progress: OnProgress = ignore) -> None:
        """Write the whole library to one file, from which `restore` brings it back."""
        backup.back_up(self._store, Path(file), on_progress)

    @staticmethod
    def restore(
        file: str | os.PathLike[str],
        home: str | os.PathLike[str] | None = None,
        *,
        replace: bool = False,
        on_progress: OnProgress = ignore,
    ) -> None:
        """Into a library that nobody has open. `resume` then builds its vectors."""
        backup.restore(Path(file), _home(home), replace, on_progress)

    @staticmethod
    def rebuild(home: str | os.PathLike[str] | None = None) -> int:
        """Make documents of the copies that the database has lost, and count them. `resume` then reads them."""
        with backup.alone_in(_home(home)):
            return rebuilding.rebuild(_home(home))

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
        self._store.sweep_drafts()
        left_out = {*but}
        return self._take_up(lambda d: not d.is_finished and is_due(d) and d.id not in left_out, on_event, stop)

    def repair(self, on_event: OnIndexEvent = ignore, stop: Stop = None) -> list[IndexEvent]:
        """Build lost vectors again, and read again what an earlier release read. The slow work is left to `resume`."""
        return self._take_up(lambda d: d.needs_repair and is_due(d), on_event, stop, is_quick=True)

    def retry(self, document: Name, on_event: OnIndexEvent = ignore, stop: Stop = None) -> list[IndexEvent]:
        """Try now whatever failed for this document."""
        (found,) = select(self.documents(), [document], None)
        if found.reason:
            self._store.catalog.requeue(found.id)
        return self._take_up(lambda one: one.id == found.id and not one.is_finished, on_event, stop)

    def sync(self, on_event: OnIndexEvent = ignore, stop: Stop = None) -> list[IndexEvent]:
        """Look once at the inbox and watched folders. A change counts when two calls have seen it the same."""

        def is_wanted(document: Document) -> bool:
            has_failed = document.failures > 0 and not document.is_finished
            return (document.needs_repair or has_failed) and has_waited(document)

        added, gone = self.folders.scan()
        events = [IndexEvent("removed", document.id, document.name, reason=GONE) for document in gone]
        for event in events:
            self._indexer.stop(event.document_id)
            on_event(event)
        return events + self._index(added, on_event, stop) + self._take_up(is_wanted, on_event, stop)

    def documents(self) -> list[Document]:
        return self._store.catalog.documents()

    def tick(self, document_ids: Iterable[int], ticked: bool) -> None:
        """Remember which documents the window asks about."""
        self._store.catalog.tick(document_ids, ticked)

    def move(self, documents: Iterable[Name], collection: str) -> None:
        self._store.catalog.move([document.id for document in select(self.documents(), documents, None)], collection)

    def cancel(self, document_id: int) -> None:
        """Stop adding a document. Of an update, the older version stays, unless the new one is searchable."""
        with self._store.sqlite.transaction():
            if self._store.catalog.withdraw(document_id):
                self._indexer.stop(document_id)
        self._store.erase_orphans()
        self._store.sweep_drafts()

    def remove(self, document: Name, collection: str | None = None, *, with_answers: bool = False) -> int:
        """Erase a document with its kept versions. Returns how many stored answers quote or name it, or did."""
        return self._erase(select(self.documents(), [document], collection), [], with_answers)

    def remove_collection(self, name: str, *, with_answers: bool = False) -> None:
        """Erase a collection with its documents, the removed ones too, and stop watching its folders."""
        name = self.collections.spelt(name)
        for folder in self.folders.watched():
            if folder.collection == name:
                self.folders.unwatch(folder.path)
        own = [document for document in self.documents() if document.collection == name]
        self._erase(own, [one for one in self.removed() if one.collection == name], with_answers)
        self.collections.drop(name)

    def removed(self) -> list[Removed]:
        """What Pincite took out by itself, the latest first."""
        return self._store.removed.all()

    def count_removed(self) -> int:
        return self._store.removed.count()

    def recover(self, removed_id: int, on_event: OnIndexEvent = ignore, stop: Stop = None) -> Document:
        """Bring one back. If its name is in use it gets one of its own, so nothing else leaves."""
        store = self._store
        with store.sqlite.transaction():
            removed = store.removed.get(removed_id)
            entry = store.catalog.recover(removed, store.contents.find(removed.content) or 0)
        self._take_up(lambda document: document.id == entry and not document.is_finished, on_event, stop)
        return select(self.documents(), [entry], None)[0]

    def empty_removed(self, ids: Iterable[int] | None = None, *, with_answers: bool = False) -> int:
        """Erase the removed list, or these of it. Returns what `remove` does."""
        removed = self.removed() if ids is None else list(map(self._store.removed.get, ids))
        return self._erase([], removed, with_answers)

    def _take_up(
        self, is_wanted: Callable[[Document], bool], on_event: OnIndexEvent, stop: Stop, is_quick: bool = False
    ) -> list[IndexEvent]:
        busy = self._indexer.busy()
        documents = [document for document in self.documents() if is_wanted(document) and document.id not in busy]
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
        documents = [document for document in self.documents() if document.id in wanted] if wanted else []
        return self._indexer.run(documents, on_event, stop, password, self._may_download and not is_quick, is_quick)

    def _erase(self, documents: Sequence[Document], removed: Sequence[Removed], with_answers: bool) -> int:
        removed = [*removed, *erasing.kept_versions(self._store, documents)]
        traces = Traces(documents, removed, self.documents(), self._store.contents.hashes())
        quoting = self.history.quoting(traces)
        if with_answers:
            for table in ("answers", "kept_items"):
                traces.drop_notes(self._store.sqlite, table)
            self.grids.erase(traces)
            self.kept.erase(traces)
            self.history.erase(self.history.quoting(traces))
            Corrections(self._store).erase(traces)
            traces.strike_names(self._store.sqlite, "conversations", "title")
            traces.strike_names(self._store.sqlite, "feedback", "correction")
        for document in documents:
            self._indexer.stop(document.id)
        erasing.erase(self._store, documents, removed)
        return len(quoting)


def _home(given: str | os.PathLike[str] | None) -> Path:
    return Path(given or home_folder()).resolve()
