"""Pages of the library's own copies, for a viewer. Documents are named by `Evidence.content`."""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from pincite.documents import jobs
from pincite.documents.locating import marked_boxes
from pincite.documents.model import Box, Excerpt, Mark, PageImage, Profile, Word
from pincite.documents.workers import Workers
from pincite.errors import UnreadableFileError
from pincite.store.store import Store

SECONDS = 20.0
PAGES_A_SEARCH = 25  # so that a page can be drawn between two parts of a long search
GONE = "This document has been changed or removed since the answer was given."


class Pages:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._workers = Workers(1)  # apart from indexing, so that a click never waits for a long file
        self._admitted: set[str] = set()
        self._cached_words = lru_cache(maxsize=64)(self._words)

    def warm_up(self) -> None:
        self._workers.run(jobs.warm_up, seconds=SECONDS)

    def admit(self, content: str) -> None:
        """Show the pages of this version in the removed list too, for as long as it is kept."""
        self._admitted.add(content)

    def profile(self, content: str) -> Profile:
        """The size and printed number of each page."""
        profile = self._store.contents.profile(content)
        if profile is None or not self._may_show(content):
            raise UnreadableFileError(GONE)
        return profile

    def render(self, content: str, page: int, scale: float) -> PageImage:
        """`scale` is in pixels a point."""
        return self._run(jobs.render, content, page, scale)

    def words(self, content: str, page: int) -> list[Word]:
        return self._cached_words(content, page, self._store.contents.revision(self._store.contents.find(content) or 0))

    def highlights(self, content: str, marks: Sequence[Mark]) -> dict[int, list[Box]]:
        """The boxes that cover a passage, by page."""
        by_page = groupby(marks, key=lambda mark: mark.page)
        return {page: marked_boxes(self.words(content, page), own) for page, own in by_page}

    def excerpts(self, content: str, marks: Sequence[Mark]) -> list[Excerpt]:
        file = str(self._file(content))
        return [Excerpt(file, page, boxes) for page, boxes in self.highlights(content, marks).items() if boxes]

    def compose(self, blocks: list[str | Excerpt], wide: Sequence[str] = ()) -> bytes:
        return self._workers.run(jobs.compose, blocks, wide, seconds=SECONDS + len(blocks))

    def find(self, content: str, text: str, stop: threading.Event | None = None) -> Iterator[tuple[int, list[Box]]]:
        """Each place where `text` stands: its page and its boxes."""
        pages = list(range(1, len(self.profile(content).sizes) + 1))
        for start in range(0, len(pages), PAGES_A_SEARCH):
            if stop and stop.is_set():
                return
            part = pages[start : start + PAGES_A_SEARCH]
            yield from self._run(jobs.find, content, part, text, self._store.contents.recognised.of(content, part))

    def close(self) -> None:
        self._workers.close()

    def _words(self, content: str, page: int, _revision: int | None) -> list[Word]:
        return self._run(jobs.page_words, content, page, self._store.contents.recognised.of(content, [page]))

    def _run[Result](self, job: Callable[..., Result], content: str, *args: Any) -> Result:
        return self._workers.run(job, str(self._file(content)), *args, seconds=SECONDS)

    def _may_show(self, content: str) -> bool:
        return content in self._admitted or self._store.contents.is_in_library(content)

    def _file(self, content: str) -> Path:
        file = self._store.files.path(content)
        if not file.exists() or not self._may_show(content):
            raise UnreadableFileError(GONE)
        return file
