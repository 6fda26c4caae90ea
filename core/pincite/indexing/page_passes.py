"""Slow work on single pages, in the background, once a document has been indexed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from pincite.documents import jobs
from pincite.documents.model import Layout, Recognised
from pincite.documents.workers import Workers
from pincite.errors import StoppedError, UnreadableFileError
from pincite.indexing.embedding import Embedding
from pincite.indexing.events import Kind
from pincite.indexing.job import Job
from pincite.indexing.rereading import Rereading
from pincite.store.contents import Contents
from pincite.store.document import Document
from pincite.store.page_results import PageResults
from pincite.store.store import Store

SECONDS_A_PAGE = 300.0  # it runs at a low priority
FIRST_PAGES = 8  # become searchable together; then again each time that three times as many are done


@dataclass(frozen=True)
class PagePass:
    working: Kind
    done: Kind
    waiting: Callable[[Document], tuple[int, ...]]
    results: Callable[[Contents], PageResults[Any]]
    call: Callable[[str, int, tuple[float, float]], tuple[Any, ...]]  # a page's job, then its arguments
    hopeless: object  # the result of a page that is itself at fault


RECOGNITION = PagePass(
    "recognising",
    "recognised",
    lambda document: document.pages_to_recognise,
    lambda contents: contents.recognised,
    lambda file, page, size: (jobs.recognise, file, page, size),
    Recognised([], [], 0, is_whole=False),
)
CLOSER_READING = PagePass(
    "rereading",
    "reread",
    lambda document: document.pages_to_reread,
    lambda contents: contents.layouts,
    lambda file, page, _: (jobs.lay_out, file, page),
    Layout(),
)
PASSES = (RECOGNITION, CLOSER_READING)


def next_pass(document: Document) -> PagePass | None:
    return next((one for one in PASSES if one.waiting(document)), None)


class PagePasses:
    def __init__(self, store: Store, embedding: Embedding, rereading: Rereading) -> None:
        self._store, self._embedding, self._rereading = store, embedding, rereading
        self.worker = Workers(1, in_background=True)  # one, on all cores: each takes 700 MB

    def run(self, page_pass: PagePass, job: Job, wait_for_turn: Callable[[], None]) -> None:
        """Each page is stored as it is done. One that fails stays waiting, and its fault is raised at the end."""
        store, document = self._store, job.refresh(self._store.catalog)
        results, waiting = page_pass.results(store.contents), page_pass.waiting(document)
        next_reading, faults, has_news = FIRST_PAGES, [], False
        for done, page in enumerate(waiting):
            job.report(page_pass.working, progress=done / len(waiting))
            wait_for_turn()
            if job.refresh(store.catalog).content != document.content:  # a newer version has its own job
                raise StoppedError
            try:
                if not results.of(document.content or "", [page]):
                    results.save(document.content_id or 0, page, self._page(page_pass, job, page))
                has_news = True
            except UnreadableFileError as fault:
                faults.append(fault)
            if done + 1 in (next_reading, len(waiting)):
                if has_news:
                    self._embedding.write(self._embedding.embed(job, self._rereading.reread(job)))
                next_reading, has_news = 3 * next_reading, False
        job.refresh(store.catalog)
        if faults:
            raise faults[0]

    def _page(self, page_pass: PagePass, job: Job, page: int) -> object:
        content = job.document.content or ""
        file, profile = self._store.files.path(content), self._store.contents.profile(content)
        if profile is None:
            raise StoppedError
        work = partial(self.worker.run, *page_pass.call(str(file), page, profile.sizes[page - 1]))
        with suppress(UnreadableFileError):  # the worker may have been ended for want of memory, so it gets two tries
            return work(seconds=SECONDS_A_PAGE, stop=job.stop)
        try:
            return work(seconds=SECONDS_A_PAGE, stop=job.stop)
        except UnreadableFileError as fault:
            if fault.kind == "passing" or not file.exists():
                raise
            return page_pass.hopeless
