"""The encoders, loaded on first use and run on all cores."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pincite.encoders.catalog import EMBEDDERS, ENTAILMENT, NEEDED_FOR, READER, RERANKER, Encoder
from pincite.encoders.results import Entailment, Reading
from pincite.encoders.sources import download, find_source, source_in
from pincite.errors import PinciteError, StoppedError
from pincite.progress import OnProgress, Progress, ignore
from pincite.text.language import LANGUAGES, Language

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Encoders:
    def __init__(self, folder: Path, workers: int) -> None:
        self.folder, self.workers = folder, workers
        self._pool = ThreadPoolExecutor(workers, "encoder")
        self._lock = threading.Lock()
        self._loaded: dict[Encoder, Any] = {}

    def has(self, encoder: Encoder) -> bool:
        """Whether it can be used without the network."""
        return (self.folder / encoder.name).exists() or find_source(encoder, self.folder) is not None

    def is_at_hand(self, language: Language) -> bool:
        """Whether `install` can do without the network."""
        return all(map(self.has, NEEDED_FOR[language]))

    def install(
        self, on_progress: OnProgress = ignore, stop: threading.Event | None = None, language: Language = "english"
    ) -> None:
        def report(progress: Progress) -> None:
            if stop and stop.is_set():
                raise StoppedError
            on_progress(progress)

        for encoder in NEEDED_FOR[language]:
            self._install(encoder, find_source(encoder, self.folder), report)

    def export(self, folder: Path, on_progress: OnProgress) -> None:
        """As published: a compiled graph is checked against one processor, and may be wrong on another."""
        for encoder in (encoder for language in LANGUAGES for encoder in NEEDED_FOR[language]):
            download(encoder, source_in(folder, encoder), on_progress)

    def install_from(self, folder: Path, on_progress: OnProgress) -> None:
        sources = {e: source_in(folder, e) for language in LANGUAGES for e in NEEDED_FOR[language]}
        whole = {encoder: source for encoder, source in sources.items() if find_source(encoder, folder) == source}
        if not whole:
            raise PinciteError(f"{folder} holds no models. Make such a folder with “pincite-cli models --export”.")
        for encoder, source in whole.items():
            self._install(encoder, source, on_progress)

    def load(self, language: Language = "english") -> None:
        for encoder in NEEDED_FOR[language]:
            self._model(encoder)

    def embed(self, texts: Sequence[str], language: Language = "english") -> list[NDArray[np.float32]]:
        return list(self._pool.map(self._model(EMBEDDERS[language]), texts))

    def rerank(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """A logit for each question and text."""
        reranker = self._model(RERANKER)
        return list(self._pool.map(lambda pair: reranker.score(*pair), pairs))

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        """For each question and text, the span that answers best. English only."""
        reader = self._model(READER)
        return list(self._pool.map(lambda pair: reader.read(*pair), pairs))

    def entail(self, pairs: Sequence[tuple[str, str]]) -> list[Entailment]:
        """For each premise and statement, whether the statement follows. English only."""
        entailer = self._model(ENTAILMENT)
        return list(self._pool.map(lambda pair: entailer.judge(*pair), pairs))

    def word_rank(self, word: str) -> int | None:
        """The reranker's vocabulary lists some 20,000 English words, the most frequent first."""
        rank: int | None = self._model(RERANKER).token_id(word)
        return rank

    def is_common_word(self, word: str) -> bool:
        return self.word_rank(word) is not None

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _install(self, encoder: Encoder, source: Path | None, on_progress: OnProgress) -> None:
        if not (self.folder / encoder.name).exists():
            from pincite.encoders.install import install

            install(encoder, source, self.folder / encoder.name, on_progress)

    def _model(self, encoder: Encoder) -> Any:
        if encoder not in self._loaded:
            with self._lock:
                from pincite.encoders import runtime

                self._install(encoder, find_source(encoder, self.folder), ignore)
                folder = self.folder / encoder.name
                try:
                    self._loaded[encoder] = self._loaded.get(encoder) or runtime.load(encoder, folder)
                except Exception as error:  # onnxruntime and tokenizers have no error type in common
                    raise PinciteError(f"The {encoder.title} is damaged. Delete {folder} to get it again.") from error
        return self._loaded[encoder]
