"""The user erases documents, and perhaps every trace of them in answers, grids, lists and notes."""

from collections.abc import Sequence

from pincite.feedback.corrections import Corrections
from pincite.grids.grids import Grids
from pincite.indexing.folders import Folders
from pincite.indexing.indexer import Indexer
from pincite.kept.lists import KeptLists
from pincite.store import erasing
from pincite.store.document import Document
from pincite.store.removed import Removed
from pincite.store.store import Store
from pincite.store.traces import Traces


class Removal:
    def __init__(self, store: Store, indexer: Indexer, folders: Folders, grids: Grids, kept: KeptLists) -> None:
        self._store, self._indexer, self._folders = store, indexer, folders
        self._grids, self._kept = grids, kept

    def erase(self, documents: Sequence[Document], removed: Sequence[Removed], with_answers: bool) -> int:
        """Returns how many stored answers quote or name them, or did."""
        store = self._store
        removed = [*removed, *erasing.kept_versions(store, documents)]
        traces = Traces(documents, removed, store.catalog.documents(), store.contents.hashes())
        quoting = store.history.quoting(traces)
        if with_answers:
            self._erase_traces(traces)
        for document in documents:
            self._indexer.stop(document.id)
        erasing.erase(store, documents, removed)
        return len(quoting)

    def erase_collection(self, name: str, with_answers: bool) -> None:
        store = self._store
        name = store.collections.spelt(name)
        for folder in self._folders.watched():
            if folder.collection == name:
                self._folders.unwatch(folder.path)
        documents = [document for document in store.catalog.documents() if document.collection == name]
        removed = [one for one in store.removed.all() if one.collection == name]
        self.erase(documents, removed, with_answers)
        store.collections.drop(name)

    def _erase_traces(self, traces: Traces) -> None:
        store = self._store
        for table in ("answers", "kept_items"):
            traces.drop_notes(store.sqlite, table)
        self._grids.erase(traces)
        self._kept.erase(traces)
        store.history.erase(store.history.quoting(traces))
        Corrections(store).erase(traces)
        traces.strike_names(store.sqlite, "conversations", "title")
        traces.strike_names(store.sqlite, "feedback", "correction")
