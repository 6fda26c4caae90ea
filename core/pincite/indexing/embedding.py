"""Give passages their vectors."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pincite.encoders.catalog import EMBEDDERS
from pincite.encoders.encoders import Encoders
from pincite.errors import PinciteError
from pincite.indexing.job import Job
from pincite.indexing.priority import Priority
from pincite.processor import processor_fault
from pincite.progress import Progress
from pincite.store.passages import id_range
from pincite.store.store import Store
from pincite.store.vectors import DamagedVectorsError
from pincite.text.language import LANGUAGES, Language
from pincite.text.terms import condensed

if TYPE_CHECKING:
    from pincite.store.vectors import Vector

    Known = Mapping[tuple[Language, str], Vector]

TEXTS_A_WORKER = 12  # between two chances to give way: about a tenth of a second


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

    def embed(self, job: Job, known: Known | None = None, quietly: bool = False) -> list[Embedded]:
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
                by_text |= self._encoded(
                    [t for t in dict.fromkeys(texts.values()) if t not in by_text], language, job, quietly
                )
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
            if vectors := {i: vector for one in current for i, vector in one.vectors.items()}:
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

    def _encoded(self, texts: list[str], language: Language, job: Job, quietly: bool) -> dict[str, Vector]:
        step, vectors = TEXTS_A_WORKER * self._encoders.workers, []
        # Texts of one length side by side, so that no worker waits for another's long one.
        texts = sorted(texts, key=len, reverse=True)
        for start in range(0, len(texts), step):
            self._priority.give_way(job.stop)
            vectors += self._encoders.embed(texts[start : start + step], EMBEDDERS[language])
            if not quietly:
                job.report("embedding", progress=len(vectors) / len(texts))
        return dict(zip(texts, vectors, strict=True))
