"""Make one file searchable: copy it, read it and store its text."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from pincite.documents import jobs
from pincite.documents.workers import Workers
from pincite.errors import StoppedError
from pincite.store.catalog import Document
from pincite.store.files import content_hash
from pincite.store.store import Store

SECONDS_TO_OPEN = 30.0
SECONDS_A_PAGE = 0.5


@dataclass(frozen=True)
class Intake:
    content_id: int
    twin: int | None  # the entry that held this content already


def take_in(
    document: Document, store: Store, workers: Workers, stop: threading.Event, on_pages: Callable[[int], None]
) -> Intake:
    with store.files.draft(document.path) as draft:
        content, read = content_hash(draft), None
        while True:
            with store.sqlite.transaction():
                if stop.is_set() or not store.catalog.has_entry(document.id):
                    raise StoppedError
                content_id = store.contents.find(content)
                if content_id is None and read:
                    content_id = store.add_content(draft, content, read)
                if content_id is not None:
                    return _point_at(content_id, document, store)
            # Reading is slow, so it happens between transactions, and the library is looked at again after it.
            pages = workers.run(jobs.count_pages, str(draft), seconds=SECONDS_TO_OPEN, stop=stop)
            on_pages(pages)
            read = workers.run(jobs.read, str(draft), seconds=SECONDS_TO_OPEN + SECONDS_A_PAGE * pages, stop=stop)


def _point_at(content_id: int, document: Document, store: Store) -> Intake:
    twin = store.catalog.twin(document.id, content_id)
    # In a watched folder each file keeps its entry, or deleting one twin would lose both.
    if twin not in (None, document.id) and document.content_id is None and not store.catalog.is_mirrored(document.id):
        store.catalog.delete_entry(document.id)
    else:
        store.catalog.settle(document.id, content_id)
        twin = twin if twin == document.id else None
    return Intake(content_id, twin)
