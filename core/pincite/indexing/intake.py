"""Make one file searchable: copy it, read it and store its text."""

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
from pincite.store.files import content_hash
from pincite.store.store import Store

SECONDS_TO_OPEN = 30.0
SECONDS_A_PAGE = 0.5
SECONDS_A_MEGABYTE = 20.0  # to set a file as a PDF
MOST_SECONDS_TO_SET = 600.0
NO_TEXT = "No page has text that can be read."


class Intake(NamedTuple):
    twin: int | None  # the entry that held this content already


def take_in(job: Job, store: Store, workers: Workers) -> Intake:
    path = job.document.path
    kind = checked_kind(path)
    if known := _settle(job, store, content_hash(path)):
        return known
    with store.draft(path) as draft:
        content = content_hash(draft)  # again, because the file may have changed meanwhile
        to_set = 0 if kind == ".pdf" else min(MOST_SECONDS_TO_SET, SECONDS_A_MEGABYTE * draft.stat().st_size / MB)
        pages = workers.run(
            jobs.prepare, str(draft), kind, job.password, seconds=SECONDS_TO_OPEN + to_set, stop=job.stop
        )
        job.report("reading", pages=pages)
        read = workers.run(jobs.read, str(draft), seconds=seconds_to_read(pages), stop=job.stop)
        if not read.passages and not read.to_recognise:
            raise UnreadableFileError(NO_TEXT)
        return _settle(job, store, content, (draft, read)) or Intake(None)


def seconds_to_read(pages: int) -> float:
    return SECONDS_TO_OPEN + SECONDS_A_PAGE * pages


def _settle(job: Job, store: Store, content: str, new: tuple[Path, ReadDocument] | None = None) -> Intake | None:
    """Point the entry at the content. None if the library lacks it, or its copy, and it is not given as `new`."""
    with store.sqlite.transaction():
        if job.stop.is_set() or not store.catalog.has_entry(job.document.id):
            raise StoppedError
        content_id = store.contents.find(content)
        if content_id is None or not store.files.path(content).exists():
            if new is None:
                return None
            store.files.keep(new[0], content)
            content_id = content_id or store.add_content(content, new[1])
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
