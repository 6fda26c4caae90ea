"""The documents that a question is put to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from pincite.errors import UsageError
from pincite.store.catalog import Document
from pincite.store.selection import Name, select


class Scope:
    def __init__(self, documents: Iterable[Document]) -> None:
        self.documents: dict[int, Document] = {}  # by content; shared content is searched once
        self.collections: dict[str, set[int]] = defaultdict(set)
        self.waiting = 0  # documents whose text is not stored yet
        for document in documents:
            if document.content_id is not None:
                self.documents.setdefault(document.content_id, document)
                self.collections[document.collection].add(document.content_id)
            elif document.state == "waiting":
                self.waiting += 1
        self.embedded = {content for content, document in self.documents.items() if document.has_vectors}
        self.passages = sum(document.passages for document in self.documents.values())


def checked_scope(library: Sequence[Document], names: Iterable[Name] | None, collection: str | None) -> Scope:
    if not library:
        raise UsageError("The library is empty. Add a PDF first.")
    scope = Scope(select(library, names, collection))
    if scope.waiting and not scope.documents:
        raise UsageError("The documents are still being read. Ask again in a moment.")
    if not scope.documents:
        raise UsageError("No readable document is selected. Select one, or add a PDF.")
    return scope
