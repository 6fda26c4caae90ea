"""What indexing reports."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "waiting",
    "reading",
    "searchable",
    "downloading",  # the embedder for other languages
    "embedding",
    "indexed",
    "recognising",
    "recognised",
    "rereading",  # pages whose layout is in doubt
    "reread",
    "paused",  # searchable by keyword; the user has not agreed to that download
    "duplicate",
    "failed",
    "cancelled",
    "removed",
    "skipped",  # a file in a folder, of a kind that cannot be read; it has no document_id
]


@dataclass(frozen=True)
class IndexEvent:
    event: Kind
    document_id: int
    document: str
    pages: int = 0
    progress: float = 0.0  # of downloading, embedding, recognising or rereading, from 0 to 1
    reason: str | None = None
    unreadable_pages: tuple[int, ...] = ()
    pages_to_recognise: tuple[int, ...] = ()
    pages_to_reread: tuple[int, ...] = ()
    leaves_pages: bool = False  # those pages are left to a later run

    @property
    def is_final(self) -> bool:
        if self.event in ("indexed", "paused", "recognised", "reread"):
            return self.leaves_pages or not (self.pages_to_recognise or self.pages_to_reread)
        return self.event in ("duplicate", "failed", "cancelled", "removed", "skipped")


OnIndexEvent = Callable[[IndexEvent], None]
