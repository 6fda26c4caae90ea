"""The embedder and reranker, loaded on first use and run on all cores."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from pincite.encoders.catalog import EMBEDDER, RERANKER
from pincite.errors import StoppedError
from pincite.progress import OnProgress, Progress, ignore

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from pincite.encoders.runtime import Embedder, Reranker


class Encoders:
    def __init__(self, folder: Path, workers: int) -> None:
        self.workers = workers
        self._folders = {encoder: folder / encoder.name for encoder in (EMBEDDER, RERANKER)}
        self._pool = ThreadPoolExecutor(workers, "encoder")
        self._lock = threading.Lock()
        self._loaded: tuple[Embedder, Reranker] | None = None

    def install(self, on_progress: OnProgress = ignore, stop: threading.Event | None = None) -> None:
        def report(progress: Progress) -> None:
            if stop and stop.is_set():
                raise StoppedError
            on_progress(progress)

        for encoder, folder in self._folders.items():
            if not folder.exists():
                report(Progress(f"Downloading the {encoder.role}"))
                from pincite.encoders.install import install

                install(encoder, folder, report)

    def load(self) -> tuple[Embedder, Reranker]:
        with self._lock:
            if self._loaded is None:
                from pincite.encoders.runtime import Embedder, Reranker

                self.install()
                self._loaded = Embedder(self._folders[EMBEDDER]), Reranker(self._folders[RERANKER])
            return self._loaded

    def embed(self, texts: Sequence[str]) -> list[NDArray[np.float32]]:
        embedder, _ = self.load()
        return list(self._pool.map(embedder, texts))

    def rerank(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """A logit for each question and text."""
        _, reranker = self.load()
        return list(self._pool.map(lambda pair: reranker.score(*pair), pairs))

    def word_rank(self, word: str) -> int | None:
        """The reranker's vocabulary lists some 20,000 English words, the most frequent first."""
        _, reranker = self.load()
        return reranker.token_id(word)

    def is_common_word(self, word: str) -> bool:
        return self.word_rank(word) is not None

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
