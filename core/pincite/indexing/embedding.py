"""Give passages their vectors."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import batched
from typing import TYPE_CHECKING

from pincite.encoders.catalog import EMBEDDERS
from pincite.encoders.encoders import Encoders
from pincite.errors import PinciteError
from pincite.indexing.job import Job
from pincite.indexing.priority import Priority
from pincite.processor import processor_fault
from pincite.progress import Progress, ignore
from pincite.store.passages import id_range
from pincite.store.store import Store
from pincite.store.vectors import DamagedVectorsError
from pincite.text.language import LANGUAGES, Language
from pincite.text.terms import condensed

if TYPE_CHECKING:
    from pincite.store.vectors import Vector

    Known = Mapping[tuple[Language, str], Vector]

OnShare = Callable[[float], None]  # from 0 to 1

TEXTS_A_WORKER = 6  # between two chances to give way
STEPS_AT_ONCE = 2  # so that no core idles at the end of a step. A question waits for both: about a tenth of a second


@dataclass(frozen=True)
class Embedded:
    content_id: int
    revision: int | None
    language: Language
    vectors: dict[int, Vector]


class Embedding:
    def __init__(self, store: Store, encoders: Encoders, priority: Priority) -> None:
        self._store, self._encoders, self._priority = store, encoders, priority
        self._is_warm = False

    def warm_up(self) -> None:
        if not self._is_warm:
            self._is_warm = True
            with suppress(PinciteError):  # embedding will meet the same fault, and report it
                self._store.vectors["english"].count()

    def embed(self, job: Job, known: Known | None = None, on_progress: OnShare = ignore) -> list[Embedded]:
        """Of each language that lacks them and whose embedder is at hand. `known` texts are not embedded again."""
        document, done = job.refresh(self._store.catalog), []
        content_id = document.content_id or 0
        for language in sorted(document.languages.keys() - document.embedded):
            self._store.contents.mark_pending(content_id, language)
            if fault := processor_fault():
                raise fault
            if self._install(language, job):
                revision = self._store.contents.revision(content_id)
                texts = self._texts(content_id, language)
                by_text = {text: vector for (own, text), vector in (known or {}).items() if own == language}
                missing = [text for text in dict.fromkeys(texts.values()) if text not in by_text]
                by_text |= self._encoded(missing, language, job, on_progress)
                done.append(Embedded(content_id, revision, language, {i: by_text[text] for i, text in texts.items()}))
        return done

    def stored(self, job: Job) -> Known:
        """The document's vectors by their text, to be used again when it has been read anew."""
        document = job.refresh(self._store.catalog)
        known: dict[tuple[Language, str], Vector] = {}
        for language in document.embedded:
            texts = self._texts(document.content_id or 0, language)
            try:
                found = self._store.vectors[language].of(document.content_id or 0)
            except PinciteError:  # writing will meet the same fault, and deal with it
                continue
            known |= {(language, texts[i]): vector for i, vector in found.items() if i in texts}
        return known

    def write(self, batch: Sequence[Embedded]) -> None:
        store = self._store
        for language in (language for language in LANGUAGES if any(one.language == language for one in batch)):
            try:
                store.vectors[language].count()  # loads LanceDB, for which other writers should not wait
                self._write(batch, language)
            except DamagedVectorsError:
                store.discard_vectors(language)
                self._write(batch, language)

    def _write(self, batch: Sequence[Embedded], language: Language) -> None:
        store = self._store
        with store.sqlite.transaction():
            # Meanwhile it may have been removed, or read again.
            current = [
                e for e in batch if e.language == language and store.contents.revision(e.content_id) == e.revision
            ]
            vectors = {i: vector for one in current for i, vector in one.vectors.items()}
            if vectors:
                store.vectors[language].write(list(vectors), list(vectors.values()))
                store.contents.mark_embedded([one.content_id for one in current], language)

    def _install(self, language: Language, job: Job) -> bool:
        def report(progress: Progress) -> None:
            if language == "other":
                job.report("downloading", progress=progress.done / max(1, progress.total))

        if language == "english" or job.may_download or self._encoders.is_at_hand(language):
            self._encoders.install(report, job.stop, language)
            return True
        return False

    def _texts(self, content_id: int, language: Language) -> dict[int, str]:
        passages = self._store.passages.between(*id_range(content_id))
        prepared = condensed if language == "english" else str
        return {i: prepared(passage.with_heading) for i, passage in passages.items() if passage.language == language}

    def _encoded(self, texts: list[str], language: Language, job: Job, on_progress: OnShare) -> dict[str, Vector]:
        def encoded(step: Sequence[str]) -> list[Vector]:
            self._priority.give_way(job.stop)
            return self._encoders.embed(step, EMBEDDERS[language])

        if not texts:
            return {}
        self._encoders.embed([], EMBEDDERS[language])  # loads it, which need not wait until others give way
        vectors = []
        with ThreadPoolExecutor(STEPS_AT_ONCE, "embedding") as steps:
            for step in steps.map(encoded, batched(texts, TEXTS_A_WORKER * self._encoders.workers, strict=False)):
                vectors += step
                on_progress(len(vectors) / len(texts))
        return dict(zip(texts, vectors, strict=True))
