"""What the user erases. Nothing else takes a document out of the library for good."""

from collections.abc import Sequence

from pincite.store.document import Document
from pincite.store.removed import Removed
from pincite.store.store import Store


def kept_versions(store: Store, documents: Sequence[Document]) -> list[Removed]:
    """The part of the removed list that goes with these documents."""
    ids = {document.id for document in documents}
    staying = [document for document in store.catalog.documents() if document.id not in ids]
    places = {(document.path, document.collection) for document in documents}
    paths = {document.path for document in documents} - {document.path for document in staying}
    contents = {document.content for document in documents} - {document.content for document in staying}
    return [
        one
        for one in store.removed.all()
        if (one.path, one.collection) in places or one.path in paths or one.content in contents
    ]


def erase(store: Store, documents: Sequence[Document], removed: Sequence[Removed]) -> None:
    with store.sqlite.transaction():
        store.removed.drop(one.id for one in removed)
        for document in documents:
            store.catalog.delete_entry(document.id)
        for path in {document.path for document in documents}:
            if not store.catalog.at(path):
                store.seen.erase_name(path)
    store.erase_orphans()
    store.sweep_drafts()
    store.sqlite.erase_traces()  # a file that was never read has no content, but it has a name
