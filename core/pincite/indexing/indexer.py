"""Runs documents through reading, embedding and the page passes, several at a time, and reports each step."""

import errno
import queue
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from pincite.documents.workers import Workers
from pincite.encoders.encoders import Encoders
from pincite.errors import Fault, PinciteError, StoppedError, StorageError, UnreadableFileError
from pincite.indexing.embedding import Embedded, Embedding
from pincite.indexing.events import IndexEvent, Kind, OnIndexEvent
from pincite.indexing.intake import NO_TEXT, take_in
from pincite.indexing.job import Job, Outbox
from pincite.indexing.page_passes import PagePass, PagePasses, next_pass
from pincite.indexing.priority import Priority
from pincite.indexing.rereading import Rereading
from pincite.indexing.unchanged import ALREADY_HELD
from pincite.store.document import Document
from pincite.store.rebuilding import name_by_title
from pincite.store.store import Store

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
BUG = "Pincite met a fault of its own while it read the file."
WRITE_EVERY = 2.0  # seconds; a write to LanceDB costs as much as embedding a few pages


class Indexer:
    def __init__(self, store: Store, encoders: Encoders, priority: Priority) -> None:
        self._store, self._priority = store, priority
        self._readers = Workers(encoders.workers)
        self._embedding = Embedding(store, encoders, priority)
        self._rereading = Rereading(store, self._embedding, self._readers)
        self._passes = PagePasses(store, self._embedding, self._rereading)
        # Twice as many threads as workers, so that none of those idles while a file is copied or stored.
        sizes = {"reading": 2 * encoders.workers, "embedding": 1, "writing": 1, "pages": 1}
        self._lanes = {lane: ThreadPoolExecutor(size, lane) for lane, size in sizes.items()}
        self._queued: dict[str, list[Job]] = defaultdict(list)
        self._jobs: set[Job] = set()
        self._unwritten: deque[tuple[Job, list[Embedded]]] = deque()
        self._written_at = 0.0

    def run(
        self,
        documents: list[Document],
        on_event: OnIndexEvent,
        stop: threading.Event | None,
        password: str | None,
        may_download: bool,
        leaves_pages: bool,
    ) -> list[IndexEvent]:
        """Returns each document's last event. `on_event` is called on the calling thread.

        A bug costs one document, and is raised when the others are done.
        """
        outbox = Outbox()
        jobs = [Job(document, outbox, password, may_download, leaves_pages) for document in documents]
        self._jobs.update(jobs)
        try:
            for job in jobs:
                job.report("waiting")
            for job in sorted(jobs, key=_size, reverse=True):  # a long file started last would finish alone
                self._submit("reading", job, self._read)
            unfinished = len(jobs)
            while unfinished:
                if stop and stop.is_set():
                    raise StoppedError
                with suppress(queue.Empty):
                    event = outbox.get(timeout=0.05)
                    unfinished -= event.is_final
                    on_event(event)
            for job in jobs:
                if job.bug:
                    raise job.bug
            return [job.last for job in jobs]
        finally:
            self._jobs.difference_update(jobs)
            for job in jobs:
                job.stop.set()

    def warm_up(self) -> None:
        self._embedding.warm_up()

    def busy(self) -> set[int]:
        return {job.document.id for job in list(self._jobs) if not job.last.is_final}

    def stop(self, document_id: int) -> None:
        for job in list(self._jobs):
            if job.document.id == document_id:
                job.stop.set()

    def close(self) -> None:
        """Unfinished documents stay waiting in the library, to be resumed."""
        for job in list(self._jobs):
            job.stop.set()
        self._readers.close()
        self._passes.worker.close()
        for lane in self._lanes.values():
            lane.shutdown()

    def _submit(self, lane: str, job: Job, step: Callable[[Job], None]) -> None:
        def run() -> None:
            self._attempt([job], partial(step, job), check_stop=True)
            self._queued[lane].remove(job)
            if lane == "embedding":
                self._lanes["writing"].submit(self._write)
            if lane == "pages" and not self._queued[lane]:
                self._passes.worker.rest()

        self._queued[lane].append(job)
        self._lanes[lane].submit(run)

    def _attempt(self, jobs: Sequence[Job], step: Callable[[], None], check_stop: bool = False) -> None:
        try:
            if check_stop and jobs[0].stop.is_set():
                raise StoppedError
            step()
        except StoppedError:
            for job in jobs:
                job.report("cancelled")
        except Exception as error:
            for job in jobs:
                self._fail(job, error)

    def _fail(self, job: Job, error: Exception) -> None:
        """What a full disk or a later stage stopped stays unfinished, to be tried again."""
        if isinstance(error, OSError) and error.errno in NO_ROOM:
            error = StorageError.for_want_of_room(self._store.home)
        reason, fault = _explained(error)
        job.bug = error if fault == "bug" else None
        try:
            if not isinstance(error, StorageError):
                with self._store.sqlite.transaction():
                    self._store.catalog.count_failure(job.document.id)
                    if job.last.event in ("waiting", "reading") and _needs_intake(job.document):
                        self._store.catalog.fail(job.document.id, reason, fault)
        except Exception as further:
            job.bug = job.bug or further
        job.report("failed", reason=reason)

    def _read(self, job: Job) -> None:
        document = job.document
        if _needs_intake(document):
            with self._priority.urgent():
                twin = take_in(job, self._store, self._readers).twin
            if twin not in (None, document.id):
                other = self._store.catalog.document(twin or 0)
                name, pages = (other.name, other.pages) if other else ("another file", 0)
                return job.report("duplicate", pages=pages, reason=f"Already in the library as {name}.")
            if job.refresh(self._store.catalog).is_finished and twin:
                return job.report("duplicate", reason=ALREADY_HELD)
        job.refresh(self._store.catalog)
        job.report("searchable")
        return self._submit("embedding", job, self._embed)

    def _embed(self, job: Job) -> None:
        # Embedding would delay the last files, so it gives way to them. Its model loads once a core falls idle.
        while self._reading_fills_all_cores() and not job.stop.wait(0.02):
            pass
        known = self._rereading.reread(job) if job.document.is_outdated else None

        def report(progress: float) -> None:
            if job.last.event != "embedding":  # LanceDB loads on one core while the others embed
                self._lanes["writing"].submit(self._embedding.warm_up)
            job.report("embedding", progress=progress)

        self._unwritten.append((job, self._embedding.embed(job, known, report)))

    def _reading_fills_all_cores(self) -> bool:
        files = len(self._queued["reading"])
        return files >= self._readers.count or (files > 0 and not self._readers.has_idle)

    def _write(self) -> None:
        while self._unwritten and self._queued["embedding"] and time.monotonic() < self._written_at + WRITE_EVERY:
            time.sleep(0.02)
        batch = dict(self._unwritten.popleft() for _ in range(len(self._unwritten)))
        if not batch:
            return

        def write() -> None:
            self._embedding.write([one for own in batch.values() for one in own])
            for job in batch:
                self._attempt([job], partial(self._embedded, job))

        self._attempt(list(batch), write)
        self._written_at = time.monotonic()

    def _embedded(self, job: Job) -> None:
        self._go_on(job, "indexed" if job.refresh(self._store.catalog).has_vectors else "paused")

    def _pass_over_pages(self, page_pass: PagePass, job: Job) -> None:
        def wait_for_turn() -> None:
            while (self._queued["reading"] or self._queued["embedding"]) and not job.stop.wait(0.05):
                pass
            self._priority.give_way(job.stop)

        self._passes.run(page_pass, job, wait_for_turn)
        self._go_on(job, page_pass.done)

    def _go_on(self, job: Job, reached: Kind) -> None:
        store, document = self._store, job.document
        if document.passages:  # until then, the version before may have to come back
            store.drop_old_versions(document)
            name_by_title(store, document)
        elif not document.pages_to_recognise:
            store.catalog.give_up(document.id, document.content_id or 0, NO_TEXT)
            store.erase_orphans()
            raise UnreadableFileError(NO_TEXT)
        page_pass = next_pass(document)
        if document.failures and not page_pass and not document.awaits_retry:
            store.catalog.forget_failures(document.id)
        job.report(reached, progress=1.0, leaves_pages=job.leaves_pages)
        if page_pass and not job.leaves_pages:
            self._submit("pages", job, partial(self._pass_over_pages, page_pass))


def _needs_intake(document: Document) -> bool:
    return document.state == "waiting" or document.content_id is None


def _explained(error: Exception) -> tuple[str, Fault]:
    if isinstance(error, PinciteError):
        return str(error), error.kind
    if isinstance(error, OSError):  # a drive that dropped out, or a file that another program holds
        return f"{error.strerror or error}.", "passing"
    return BUG, "bug"


def _size(job: Job) -> int:
    try:
        return job.document.path.stat().st_size
    except OSError:
        return 0
