"""What indexing reports."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "waiting", "reading", "searchable", "embedding", "indexed", "duplicate", "failed", "cancelled", "removed"
]


@dataclass(frozen=True)
class IndexEvent:
    event: Kind
    document_id: int
    document: str
    pages: int = 0
    progress: float = 0.0  # of embedding, from 0 to 1
    reason: str | None = None
    unreadable_pages: tuple[int, ...] = ()

    @property
    def is_final(self) -> bool:
        return self.event in ("indexed", "duplicate", "failed", "cancelled", "removed")


OnIndexEvent = Callable[[IndexEvent], None]
