"""Read a stored copy again: with what slower models made of its pages, or because the reader has improved."""

from typing import TYPE_CHECKING

from pincite import limits
from pincite.documents import jobs
from pincite.documents.formats.kinds import checked_kind
from pincite.documents.workers import Workers
from pincite.errors import PassingFaultError, UnreadableFileError
from pincite.indexing.embedding import Embedding
from pincite.indexing.intake import prepare, read_draft, seconds_to_read
from pincite.indexing.job import Job
from pincite.store.files import content_hash
from pincite.store.store import Store

if TYPE_CHECKING:
    from pincite.indexing.embedding import Known


class Rereading:
    def __init__(self, store: Store, embedding: Embedding, readers: Workers) -> None:
        self._store, self._embedding, self._readers = store, embedding, readers

    def reread(self, job: Job) -> Known:
        """Returns the vectors that the document had. If it raises, the document keeps its text and stays due."""
        known = self._embedding.stored(job)
        if not (job.document.is_outdated and job.document.source is None and self._from_original(job)):
            self._from_copy(job)
        return known

    def _from_copy(self, job: Job) -> None:
        store, document = self._store, job.document
        content = document.content or ""
        file, source = store.files.path(content), store.files.source(content, document.source)
        if not file.exists():
            raise UnreadableFileError("The library's copy is missing.", "Add the file again.")
        seconds = seconds_to_read(document.pages or limits.PAGES, source)
        recognised, layouts = store.contents.recognised.of(content), store.contents.layouts.of(content)
        read = self._readers.run(
            jobs.read, str(file), recognised, source and str(source), layouts, seconds=seconds, stop=job.stop
        )
        store.revise_content(document.content_id or 0, read)

    def _from_original(self, job: Job) -> bool:
        """An earlier release kept no source. The user's own file serves, if it is still the same."""
        store, document = self._store, job.document
        try:
            kind = checked_kind(document.path)
            with store.draft(document.path) as copy:
                if content_hash(copy) != document.content:
                    return False
                draft = read_draft(copy, kind, prepare(copy, kind, job, self._readers), job, self._readers)
                with store.sqlite.transaction():
                    job.refresh(store.catalog)  # it may have been erased meanwhile
                    store.keep_content(document.content or "", *draft)
        except PassingFaultError:
            raise
        except UnreadableFileError, PermissionError:
            return False
        return True
