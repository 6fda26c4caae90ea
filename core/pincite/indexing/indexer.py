"""Runs documents through intake and embedding, several at a time, and reports each step."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial

from pincite.documents.workers import Workers
from pincite.encoders.encoders import Encoders
from pincite.errors import PinciteError, StoppedError
from pincite.indexing.embedding import embed_content
from pincite.indexing.events import IndexEvent, Kind, OnIndexEvent
from pincite.indexing.intake import take_in
from pincite.indexing.priority import Priority
from pincite.store.catalog import Document
from pincite.store.store import Store


@dataclass(eq=False)
class _Job:
    document: Document
    outbox: queue.SimpleQueue[IndexEvent | Exception]
    last: IndexEvent
    stop: threading.Event = field(default_factory=threading.Event)

    def report(self, kind: Kind, **changes: object) -> None:
        self.last = replace(self.last, event=kind, **changes)  # type: ignore[arg-type]
        self.outbox.put(self.last)


class Indexer:
    def __init__(self, store: Store, encoders: Encoders, priority: Priority) -> None:
        self._store, self._encoders, self._priority = store, encoders, priority
        self._workers = Workers(encoders.workers)
        self._reading = ThreadPoolExecutor(encoders.workers, "reading")
        self._embedding = ThreadPoolExecutor(1, "embedding")
        self._jobs: set[_Job] = set()

    def run(
        self, documents: list[Document], on_event: OnIndexEvent, stop: threading.Event | None = None
    ) -> list[IndexEvent]:
        """Returns each document's last event. `on_event` is called on the calling thread."""
        outbox: queue.SimpleQueue[IndexEvent | Exception] = queue.SimpleQueue()
        jobs = [_Job(d, outbox, IndexEvent("waiting", d.id, d.name, d.pages)) for d in documents]
        self._jobs.update(jobs)
        try:
            for job in jobs:
                job.report("waiting")
            for job in jobs:
                self._reading.submit(self._attempt, job, partial(self._read, job))
            unfinished = len(jobs)
            while unfinished:
                if stop and stop.is_set():
                    raise StoppedError
                try:
                    event = outbox.get(timeout=0.05)
                except queue.Empty:
                    continue
                if isinstance(event, Exception):
                    raise event
                unfinished -= event.is_final
                on_event(event)
            return [job.last for job in jobs]
        finally:
            self._jobs.difference_update(jobs)
            for job in jobs:
                job.stop.set()

    def stop(self, document_id: int) -> None:
        for job in list(self._jobs):
            if job.document.id == document_id:
                job.stop.set()

    def close(self) -> None:
        """Unfinished documents stay waiting in the library, to be resumed."""
        for job in list(self._jobs):
            job.stop.set()
        self._workers.close()
        self._reading.shutdown()
        self._embedding.shutdown()

    def _attempt(self, job: _Job, step: Callable[[], None]) -> None:
        try:
            try:
                if job.stop.is_set():
                    raise StoppedError
                step()
            except StoppedError:
                job.report("cancelled")
            except (PinciteError, OSError) as error:
                reason = f"{error.strerror}." if isinstance(error, OSError) and error.strerror else str(error)
                if job.last.event in ("waiting", "reading"):  # failed embedding is tried again by `resume`
                    self._store.catalog.settle(job.document.id, reason=reason)
                job.report("failed", reason=reason)
        except Exception as error:
            job.outbox.put(error)

    def _read(self, job: _Job) -> None:
        document, content_id = job.document, job.document.content_id
        if document.state == "waiting" or content_id is None:
            with self._priority.urgent():
                intake = take_in(
                    document,
                    self._store,
                    self._workers,
                    job.stop,
                    lambda pages: job.report("reading", pages=pages),
                )
                self._store.erase_orphans()  # the version that it replaced
            content_id = intake.content_id
            pages, unreadable = self._store.contents.pages(content_id)
            job.last = replace(job.last, pages=pages, unreadable_pages=unreadable)
            if intake.twin and (intake.twin != document.id or document.has_vectors):
                job.report("duplicate", reason=self._duplicate_reason(document, intake.twin))
                return
        job.report("searchable")
        self._embedding.submit(self._attempt, job, partial(self._embed, job, content_id))

    def _embed(self, job: _Job, content_id: int) -> None:
        report = lambda share: job.report("embedding", progress=share)  # noqa: E731
        embed_content(content_id, self._store, self._encoders, self._priority, job.stop, report)
        job.report("indexed", progress=1.0)

    def _duplicate_reason(self, document: Document, twin: int) -> str:
        if twin == document.id:
            return "Already in the library."
        names = {other.id: other.name for other in self._store.catalog.documents()}
        return f"Already in the library as {names.get(twin, 'another file')}."
