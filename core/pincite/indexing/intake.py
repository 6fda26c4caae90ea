"""Make one file searchable: copy it, read it and store its text."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from pincite.documents import jobs
from pincite.documents.formats.kinds import checked_kind
from pincite.documents.model import ReadDocument
from pincite.documents.workers import Workers
from pincite.errors import StoppedError, UnreadableFileError
from pincite.indexing.job import Job
from pincite.limits import MB
from pincite.store.document import Document
from pincite.store.files import PDF, content_hash
from pincite.store.store import Store

SECONDS_TO_OPEN = 30.0
SECONDS_A_PAGE = 0.5
SECONDS_A_MEGABYTE = 20.0  # to set a file as a PDF
MOST_SECONDS_TO_SET = 600.0
PAGES_A_PART = 60  # at least; each worker loads the fonts again
NO_TEXT = "No page has text that can be read."


class Intake(NamedTuple):
    twin: int | None  # the entry that held this content already


class Draft(NamedTuple):
    """A file that has been read, and is not in the library yet."""

    pdf: Path
    source: Path | None
    read: ReadDocument


def take_in(job: Job, store: Store, workers: Workers) -> Intake:
    path = job.document.path
    kind = checked_kind(path)
    if known := _settle(job, store, content_hash(path)):
        return known
    with store.draft(path) as copy:
        content = content_hash(copy)  # again, because the file may have changed meanwhile
        pages = prepare(copy, kind, job, workers)
        job.report("reading", pages=pages)
        return _settle(job, store, content, read_draft(copy, kind, pages, job, workers)) or Intake(None)


def prepare(copy: Path, kind: str, job: Job, workers: Workers) -> int:
    """Make the copy a PDF, and count its pages."""
    return workers.run(jobs.prepare, str(copy), kind, job.password, seconds=_seconds_to_set(copy, kind), stop=job.stop)


def read_draft(copy: Path, kind: str, pages: int, job: Job, workers: Workers) -> Draft:
    source = None if kind == PDF else copy.with_suffix(kind)
    run = partial(workers.run, seconds=seconds_to_read(pages, source), stop=job.stop)
    with ThreadPoolExecutor(workers.count) as waiting:
        ranges = [] if source else _shared_out(pages, workers.count)
        parts = list(waiting.map(partial(run, jobs.read_part, str(copy)), ranges))
    read = run(jobs.read, str(copy), None, source and str(source), None, parts)
    if not read.passages and not read.to_recognise:
        raise UnreadableFileError(NO_TEXT)
    return Draft(copy, source, read)


def seconds_to_read(pages: int, source: Path | None) -> float:
    return (_seconds_to_set(source, source.suffix) if source else SECONDS_TO_OPEN) + SECONDS_A_PAGE * pages


def _shared_out(pages: int, workers: int) -> list[range]:
    """Runs of pages for several workers to read side by side. None where that would not pay."""
    count = min(workers, pages // PAGES_A_PART)
    starts = [1 + pages * part // count for part in range(count + 1)] if count > 1 else []
    return [range(start, end) for start, end in pairwise(starts)]


def _seconds_to_set(file: Path, kind: str) -> float:
    to_set = 0 if kind == PDF else min(MOST_SECONDS_TO_SET, SECONDS_A_MEGABYTE * file.stat().st_size / MB)
    return SECONDS_TO_OPEN + to_set


def _settle(job: Job, store: Store, content: str, draft: Draft | None = None) -> Intake | None:
    """Point the entry at the content. None if the library lacks it, or a copy of it, and there is no `draft`."""
    with store.sqlite.transaction():
        if job.stop.is_set() or not store.catalog.has_entry(job.document.id):
            raise StoppedError
        content_id = store.contents.find(content)
        if content_id is None or not store.has_copies(content):
            if draft is None:
                return None
            content_id = store.keep_content(content, *draft)
        return _point_at(content_id, job.document, store)


def _point_at(content_id: int, document: Document, store: Store) -> Intake:
    twin = store.catalog.twin(document.id, content_id)
    # In a watched folder each file keeps its entry, or deleting one twin would lose both.
    if twin not in (None, document.id) and document.content_id is None and not store.catalog.is_mirrored(document.id):
        store.catalog.delete_entry(document.id)
    else:
        store.catalog.settle(document.id, content_id)
        twin = twin if twin == document.id else None
    return Intake(twin)
