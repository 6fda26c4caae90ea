"""Files that the library holds as they are. Adding them again costs a hash, and writes nothing."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from pincite.indexing.events import IndexEvent
from pincite.store.document import Document
from pincite.store.files import content_hash
from pincite.store.store import Store

ALREADY_HELD = "Already in the library."


def unchanged(files: list[Path], collection: str | None, store: Store) -> dict[Path, list[Document]]:
    by_path, same = defaultdict(list), {}
    for document in store.catalog.documents():
        by_path[document.path].append(document)
    for file in files:
        held = by_path[file]
        is_settled = all(document.is_finished and document.content and not document.reason for document in held)
        if is_settled and any(collection in (None, document.collection) for document in held):
            with suppress(OSError):  # reading it properly will give the reason
                content = content_hash(file) if file.is_file() else ""
                if all(document.content == content for document in held) and store.has_copies(content):
                    same[file] = held
    return same


def already_held(document: Document) -> IndexEvent:
    return IndexEvent(
        "duplicate", document.id, document.name, document.pages, 0, ALREADY_HELD, document.unreadable_pages
    )
