"""A document as callers see it: an entry with what is known of its content."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pincite.documents.model import READER_VERSION
from pincite.errors import Fault
from pincite.store.vectors import FINGERPRINTS
from pincite.text.language import Language

State = Literal["waiting", "searchable", "indexed", "failed"]

COLUMNS = """entries.id, name, waiting, reason, ticked, fault, failures, failed_at, hash, content_id, title, pages,
    passages, other_passages, unreadable_pages, to_recognise, to_reread, source, reader, revision,
    vectors, other_vectors"""


@dataclass(frozen=True)
class Document:
    id: int
    name: str  # the file's name, after as many folders as tell it from its namesakes
    path: Path
    collection: str
    state: State
    reason: str | None  # why the last attempt to read it failed
    ticked: bool
    content: str | None = None  # names the library's copy; None until it can be asked about
    content_id: int | None = None
    title: str = ""
    pages: int = 0
    passages: int = 0
    unreadable_pages: tuple[int, ...] = ()
    pages_to_recognise: tuple[int, ...] = ()
    languages: dict[Language, int] = field(default_factory=dict, hash=False)  # how many passages are in each
    embedded: frozenset[Language] = frozenset()
    revision: int = 0  # how often it has been read again
    is_outdated: bool = False  # an earlier release read it
    lost_vectors: bool = False
    pages_to_reread: tuple[int, ...] = ()  # they wait for a closer reading of their layout
    source: str | None = ""  # the suffix of the kept source; "" if it needs none, None if an earlier release kept none
    fault: Fault | None = None  # the kind of `reason`
    failures: int = 0  # in a row, at any stage
    failed_at: float = 0.0

    @property
    def has_vectors(self) -> bool:
        return self.content is not None and self.embedded >= self.languages.keys()

    @property
    def needs_repair(self) -> bool:
        return self.is_outdated or self.lost_vectors

    @property
    def has_been_indexed(self) -> bool:
        """Also while it waits for its scanned pages, or is being read again."""
        return bool(self.revision or self.embedded or self.needs_repair)

    @property
    def is_finished(self) -> bool:
        pages_wait = self.pages_to_recognise or self.pages_to_reread
        return self.state in ("indexed", "failed") and not (pages_wait or self.needs_repair or self.awaits_retry)

    @property
    def awaits_retry(self) -> bool:
        """Its file could not be read, through no fault of the file."""
        return self.fault in ("passing", "bug")

    @property
    def can_retry(self) -> bool:
        return self.reason is not None or (self.failures > 0 and not self.is_finished)

    @property
    def is_locked(self) -> bool:
        return self.fault == "locked"

    @property
    def advice(self) -> str | None:
        return (
            "Adding the file again would improve its reading." if self.source is None and not self.is_outdated else None
        )


def document_of(path: Path, name: str, *columns: Any) -> Document:
    entry, collection, waiting, reason, ticked, fault, failures, failed_at, content, *of_content = columns
    attempts = {"fault": fault, "failures": failures, "failed_at": failed_at}
    state: State = "waiting" if waiting else "failed"
    if content is None:
        return Document(entry, name, path, collection, state, reason, bool(ticked), **attempts)
    content_id, title, pages, passages, others, *rest = of_content
    unreadable, to_recognise, to_reread, source, reader, revision, *fingerprints = rest
    counts: dict[Language, int] = {"english": passages - others, "other": others}
    vectors = {language: own for language, own in zip(counts, fingerprints, strict=True) if counts[language]}
    embedded = frozenset(language for language, own in vectors.items() if own == FINGERPRINTS[language])
    state = "waiting" if waiting else "indexed" if passages and embedded == vectors.keys() else "searchable"
    return Document(
        *(entry, name, path, collection, state, reason, bool(ticked), content, content_id, title, pages, passages),
        unreadable_pages=tuple(json.loads(unreadable)),
        pages_to_recognise=tuple(json.loads(to_recognise)),
        pages_to_reread=tuple(json.loads(to_reread)),
        languages={language: counts[language] for language in vectors},
        embedded=embedded,
        revision=revision,
        is_outdated=reader < READER_VERSION,
        lost_vectors=any(own for language, own in vectors.items() if language not in embedded),
        source=source,
        **attempts,
    )
