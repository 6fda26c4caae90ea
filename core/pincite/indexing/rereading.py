"""Read a stored copy again: with its recognised pages, or because the reader has improved."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from pincite.documents import jobs
from pincite.documents.model import Recognised
from pincite.documents.workers import Workers
from pincite.errors import UnreadableFileError
from pincite.indexing.embedding import Embedding
from pincite.indexing.intake import seconds_to_read
from pincite.indexing.job import Job
from pincite.store.store import Store

if TYPE_CHECKING:
    from pincite.indexing.embedding import Known

SECONDS_A_SCAN = 300.0  # it runs at a low priority
FIRST_PAGES = 8  # become searchable together; then again each time that three times as many are done
UNREADABLE = Recognised([], [], 0, is_whole=False)


class Rereading:
    def __init__(self, store: Store, embedding: Embedding, readers: Workers) -> None:
        self._store, self._embedding, self._readers = store, embedding, readers
        self.recogniser = Workers(1, in_background=True)  # one, on all cores: each takes 700 MB

    def reread(self, job: Job) -> Known:
        """Returns the vectors that the document had. Where reading fails, it keeps the text that it has."""
        store, known = self._store, self._embedding.stored(job)
        content, content_id = job.document.content or "", job.document.content_id or 0
        file, seconds = str(store.files.path(content)), seconds_to_read(job.document.pages)
        try:
            read = self._readers.run(
                jobs.read, file, store.contents.recognised(content), seconds=seconds, stop=job.stop
            )
        except UnreadableFileError:
            store.contents.keep_as_read(content_id)
        else:
            store.revise_content(content_id, read)
        return known

    def recognise(self, job: Job, wait_for_turn: Callable[[], None]) -> None:
        """Each page is stored as it is done, so that an interrupted run loses one at most."""
        store, document = self._store, job.refresh(self._store.catalog)
        content, waiting = document.content or "", document.pages_to_recognise
        profile, next_reading = store.contents.profile(content), FIRST_PAGES
        for done, page in enumerate(waiting if profile else ()):
            job.report("recognising", progress=done / len(waiting))
            wait_for_turn()
            if profile and not store.contents.recognised(content, [page]):
                store.contents.save_recognised(document.content_id or 0, page, self._page(job, page, profile.sizes))
            if done + 1 in (next_reading, len(waiting)):
                next_reading *= 3
                self._embedding.write(self._embedding.embed(job, self.reread(job), quietly=True))
                job.refresh(store.catalog)

    def _page(self, job: Job, page: int, sizes: tuple[tuple[float, float], ...]) -> Recognised:
        file = str(self._store.files.path(job.document.content or ""))
        for _ in range(2):  # the worker may have been ended for want of memory, through no fault of the page
            with suppress(UnreadableFileError):
                return self.recogniser.run(
                    jobs.recognise, file, page, sizes[page - 1], seconds=SECONDS_A_SCAN, stop=job.stop
                )
        return UNREADABLE
