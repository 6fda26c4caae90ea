"""The encoders, loaded on first use and run on all cores."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pincite.encoders.catalog import (
    ALL,
    EMBEDDER,
    ENTAILMENT,
    GRAPH_FILE,
    NEEDED_FOR,
    OPTIONAL,
    READER,
    RERANKER,
    Encoder,
)
from pincite.encoders.results import Entailment, Reading
from pincite.encoders.sources import download, find_source, source_in
from pincite.errors import PinciteError, StoppedError
from pincite.progress import OnProgress, Progress, ignore
from pincite.text.language import Language
from pincite_resources import BUNDLED_MODELS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Stop = threading.Event | None

RETRY_SECONDS = 3600


class Encoders:
    def __init__(self, folder: Path, workers: int, may_download: bool = False) -> None:
        """Without `may_download`, the optional models wait for `install_optional`."""
        self.folder, self.workers, self._may_download = folder, workers, may_download
        self.on_progress: OnProgress = ignore  # of a download that a question starts
        self._pool = ThreadPoolExecutor(workers, "encoder")
        self._locks = {encoder: threading.Lock() for encoder in ALL}
        self._loaded: dict[Encoder, Any] = {}

    def has(self, encoder: Encoder) -> bool:
        """Whether it can be used without the network."""
        return self._compiled(encoder).exists() or find_source(encoder, self.folder) is not None

    def is_at_hand(self, language: Language) -> bool:
        """Whether `install` can do without the network."""
        return all(map(self.has, NEEDED_FOR[language]))

    def megabytes_missing(self) -> int:
        """What `install_optional` would download."""
        return sum(encoder.megabytes for encoder in OPTIONAL if not self.has(encoder))

    def install(self, on_progress: OnProgress = ignore, stop: Stop = None, language: Language = "english") -> None:
        for encoder in NEEDED_FOR[language]:
            self._install(encoder, _stoppable(on_progress, stop))
        if language == "english":
            self._try_to_install(READER, _stoppable(on_progress, stop))

    def install_optional(self, on_progress: OnProgress = ignore, stop: Stop = None) -> None:
        for encoder in OPTIONAL:
            self._install(encoder, _stoppable(on_progress, stop))

    def prepare(self, encoder: Encoder, stop: Stop = None) -> bool:
        """Get an optional model if that can be done, and begin to load it. Returns whether it can be used."""
        self._try_to_install(encoder, _stoppable(self.on_progress, stop))
        return self._begin_loading(encoder)

    def export(self, folder: Path, on_progress: OnProgress) -> None:
        """As published: a compiled graph is checked against one processor, and may be wrong on another."""
        for encoder in ALL:
            download(encoder, source_in(folder, encoder), on_progress)

    def install_from(self, folder: Path, on_progress: OnProgress) -> None:
        whole = [encoder for encoder in ALL if find_source(encoder, folder) == source_in(folder, encoder)]
        if not whole:
            raise PinciteError(f"{folder} holds no models.", "Make such a folder with “pincite-cli models --export”.")
        for encoder in whole:
            self._install(encoder, on_progress, folder)

    def load(self, language: Language = "english") -> None:
        """The reader goes on loading in the background, since a search needs it last."""
        if language == "english":
            self._begin_loading(READER)
        for encoder in NEEDED_FOR[language]:
            self._model(encoder)

    def embed(self, texts: Sequence[str], embedder: Encoder = EMBEDDER) -> list[NDArray[np.float32]]:
        return list(self._pool.map(self._model(embedder), texts))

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

    def _compiled(self, encoder: Encoder) -> Path:
        """A bundle brings the portable models compiled, at a third of their size."""
        bundled = BUNDLED_MODELS / encoder.name
        return bundled if bundled.exists() else self.folder / encoder.name

    def _install(self, encoder: Encoder, on_progress: OnProgress, elsewhere: Path | None = None) -> None:
        if not self._compiled(encoder).exists():
            from pincite.encoders.install import install

            install(encoder, find_source(encoder, elsewhere or self.folder), self.folder / encoder.name, on_progress)

    def _try_to_install(self, encoder: Encoder, on_progress: OnProgress) -> None:
        """A network that swallows connections costs a long wait, so a failure is remembered across programs."""
        failure = self.folder / f"{encoder.name}.failed"
        if self._compiled(encoder).exists() or not (self._may_download or self.has(encoder)):
            return
        if failure.exists() and time.time() - failure.stat().st_mtime < RETRY_SECONDS:
            return
        try:
            self._install(encoder, on_progress)
        except StoppedError:
            raise
        except PinciteError:
            with suppress(OSError):  # a folder that cannot be written fails at once anyway
                failure.touch()

    def _begin_loading(self, encoder: Encoder) -> bool:
        is_installed = self._compiled(encoder).exists()
        if is_installed and encoder not in self._loaded:
            self._pool.submit(self._model, encoder)  # a fault shows when the model is used
        return is_installed

    def _model(self, encoder: Encoder) -> Any:
        with self._locks[encoder]:
            if encoder not in self._loaded:
                self._install(encoder, self.on_progress)
                folder = self._compiled(encoder)
                try:
                    self._loaded[encoder] = _shared(encoder, folder, (folder / GRAPH_FILE).stat().st_mtime_ns)
                except Exception as error:  # onnxruntime and tokenizers have no error type in common
                    remedy = f"Delete {folder} to get it again."
                    raise PinciteError(f"The {encoder.title} is damaged.", remedy) from error
            return self._loaded[encoder]


@lru_cache(maxsize=len(ALL))
def _shared(encoder: Encoder, folder: Path, _compiled_at: int) -> Any:
    """One copy for the process, or each library that a program opens would take another 600 MB."""
    from pincite.encoders import runtime

    return runtime.load(encoder, folder)


def _stoppable(on_progress: OnProgress, stop: Stop) -> OnProgress:
    def report(progress: Progress) -> None:
        if stop and stop.is_set():
            raise StoppedError
        on_progress(progress)

    return report
