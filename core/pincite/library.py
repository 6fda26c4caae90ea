"""The one facade that the window, the command line and scripts call. Any thread may call it."""

import os
import threading
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from pincite.answers.answerer import Answerer, Asking, OnDraft
from pincite.answers.caveats import caveats
from pincite.answers.check.verify import CheckedSentence, verify
from pincite.answers.history import Conversation, History
from pincite.answers.model import Answer
from pincite.coefficients import fitted
from pincite.encoders.encoders import Encoders
from pincite.errors import UsageError
from pincite.feedback.feedback import Feedback
from pincite.folders import home_folder, models_folder
from pincite.indexing.discovery import find_files
from pincite.indexing.events import IndexEvent, OnIndexEvent
from pincite.indexing.indexer import Indexer
from pincite.indexing.priority import Priority
from pincite.llm.models import SUGGESTED_MODEL
from pincite.llm.service import ModelStatus, Ollama
from pincite.progress import OnProgress, ignore
from pincite.search.query import checked_question
from pincite.search.scope import Scope
from pincite.search.searcher import Findings, Searcher
from pincite.settings import Settings, load_settings, save_settings
from pincite.store.catalog import DEFAULT_COLLECTION, Document
from pincite.store.pages import Pages
from pincite.store.selection import Name, select
from pincite.store.store import Store

MAX_WORKERS = 8


class Library:
    """A folder of documents, conversations and settings. Close it, or use it in a `with` block."""

    def __init__(self, home: str | os.PathLike[str] | None = None) -> None:
        self.home = Path(home or home_folder()).resolve()
        self._settings_file = self.home / "settings.json"
        self._store = Store(self.home)
        self._settings = load_settings(self._settings_file)
        self._encoders = Encoders(models_folder(), min(MAX_WORKERS, os.cpu_count() or 1))
        self._priority = Priority()
        self._ollama = Ollama()
        self._indexer = Indexer(self._store, self._encoders, self._priority)
        self._searcher = Searcher(self._store, self._encoders)
        self._answerer = Answerer(self._store.contents, self._encoders, self._ollama)
        self._history = History(self._store.sqlite)
        self.feedback = Feedback(self._store.sqlite)
        self.pages = Pages(self._store)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stops unfinished indexing, which `resume` takes up again."""
        for part in (self._indexer, self.pages, self._encoders, self._ollama, self._store.sqlite):
            part.close()

    @property
    def settings(self) -> Settings:
        return self._settings

    def save_settings(self, settings: Settings) -> None:
        save_settings(self._settings_file, settings)
        self._settings = settings

    def install_encoders(self, on_progress: OnProgress = ignore, stop: threading.Event | None = None) -> None:
        """Download and compile the encoders, unless that is done. Other calls do it silently when they must."""
        self._encoders.install(on_progress, stop)

    def warm_up(self) -> None:
        """Load the search engines now, so that the first question does not wait for them."""
        self._encoders.load()
        self._store.vectors.open()

    # Documents

    def add(
        self,
        *paths: str | os.PathLike[str],
        collection: str = DEFAULT_COLLECTION,
        on_event: OnIndexEvent = ignore,
        stop: threading.Event | None = None,
    ) -> list[IndexEvent]:
        """Add PDFs and folders of PDFs. Returns, when all is done, the last event of each file."""
        if not collection.strip():
            raise UsageError("A collection needs a name.")
        entries = set(self._store.catalog.enqueue(find_files(paths), collection.strip()))
        return self._indexer.run([document for document in self.documents() if document.id in entries], on_event, stop)

    def resume(self, on_event: OnIndexEvent = ignore, stop: threading.Event | None = None) -> list[IndexEvent]:
        """Finish what an earlier run left undone."""
        self._store.erase_orphans()
        return self._indexer.run([d for d in self.documents() if d.state in ("waiting", "searchable")], on_event, stop)

    def documents(self) -> list[Document]:
        return self._store.catalog.documents()

    def tick(self, document_ids: Iterable[int], ticked: bool) -> None:
        """Remember which documents the window asks about."""
        self._store.catalog.tick(document_ids, ticked)

    def cancel(self, document_id: int) -> None:
        """Stop adding a document. If it was to replace an older version, that version stays."""
        self._indexer.stop(document_id)
        self._store.catalog.withdraw(document_id)
        self._store.erase_orphans()

    def remove(self, document: Name, collection: str | None = None) -> None:
        """Erase a document's copy, passages and vectors. The user's own file is not touched."""
        (found,) = select(self.documents(), [document], collection)
        self._indexer.stop(found.id)
        self._store.catalog.delete_entry(found.id)
        self._store.erase_orphans()

    # Questions

    def ask(
        self,
        question: str,
        *,
        documents: Iterable[Name] | None = None,
        collection: str | None = None,
        conversation: int | None = None,
        settings: Settings | None = None,
        on_draft: OnDraft = ignore,
        stop: threading.Event | None = None,
    ) -> Answer:
        """Answer from the documents, or refuse, and store the result.

        `on_draft` gets the evidence as soon as it is found, and then each checked sentence.
        Setting `stop` from another thread ends the answer where it is.
        """
        question, scope = checked_question(question), self._scope(documents, collection)
        settings, stop = settings or self._settings, stop or threading.Event()
        self._encoders.install(stop=stop)
        with self._priority.urgent():
            self._searcher.load(scope)
            started = time.perf_counter()
            findings = self._searcher.search(question, scope, settings, self._history.last_question(conversation))
            answer = self._answerer.answer(
                Asking(question, findings, settings, self.feedback.scale_shift(), on_draft, stop)
            )
        read_as = findings.query.text if findings.query.reworded else None
        searched = [document.name for document in scope.documents.values()]
        answer = replace(
            answer,
            notes=(*answer.notes, *caveats(scope, answer.refused)),
            own_notes=tuple(self.feedback.corrections(read_as or question, searched)),
            read_as=read_as,
            seconds=time.perf_counter() - started,
        )
        about = answer.evidence[0].document if answer.evidence else searched[0] if len(searched) == 1 else ""
        return self._history.save(answer, conversation, about)

    def debug(
        self,
        question: str,
        *,
        documents: Iterable[Name] | None = None,
        collection: str | None = None,
        settings: Settings | None = None,
    ) -> Findings:
        """Every candidate with its scores and why it was kept or dropped. No model is called, nothing is stored."""
        question, scope = checked_question(question), self._scope(documents, collection)
        with self._priority.urgent():
            return self._searcher.search(question, scope, settings or self._settings)

    def verify(self, text: str, passages: Sequence[str], question: str = "") -> list[CheckedSentence]:
        """Check each sentence of any text against passages, as a model's answer is checked."""
        return verify(text, passages, question, self._encoders.word_rank, fitted().invented)

    def conversations(self) -> list[Conversation]:
        return self._history.conversations()

    def answers(self, conversation: int) -> list[Answer]:
        return self._history.answers(conversation)

    # Ollama

    def model_status(self, stop: threading.Event | None = None) -> ModelStatus:
        """Which local models can chat, and which will. Starts Ollama if it is installed but stopped."""
        return self._ollama.status(self._settings.model, stop or threading.Event())

    def load_model(self, stop: threading.Event | None = None) -> None:
        """Load the model ahead of a question, and keep it loaded for half an hour."""
        if model := self.model_status(stop).model:
            self._ollama.client.load(model, stop or threading.Event())

    def pull_model(
        self,
        name: str = SUGGESTED_MODEL,
        on_progress: OnProgress = ignore,
        stop: threading.Event | None = None,
    ) -> None:
        self._ollama.client.pull(name, on_progress, stop or threading.Event())

    def _scope(self, documents: Iterable[Name] | None, collection: str | None) -> Scope:
        everything = self.documents()
        if not everything:
            raise UsageError("The library is empty. Add a PDF first.")
        scope = Scope(select(everything, documents, collection))
        if scope.waiting and not scope.documents:
            raise UsageError("The documents are still being read. Ask again in a moment.")
        if not scope.documents:
            raise UsageError("No readable document is selected. Select one, or add a PDF.")
        return scope
