"""The one facade that the window, the command line and scripts call. Any thread may call it."""

import os
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from pincite.answers.check.verify import CheckedSentence, verify
from pincite.answers.grounds import OnDraft
from pincite.answers.model import Answer
from pincite.asking.asker import Asker, Request
from pincite.asking.tasks import OnAnswer, Tasks
from pincite.coefficients import fitted
from pincite.documents.formats.kinds import UNSUPPORTED
from pincite.encoders.encoders import Encoders
from pincite.errors import PinciteError
from pincite.exports.exporter import Exporter
from pincite.folders import home_folder, models_folder
from pincite.indexing.discovery import find_files
from pincite.indexing.events import IndexEvent, OnIndexEvent
from pincite.indexing.folders import Folders
from pincite.indexing.indexer import Indexer
from pincite.indexing.priority import Priority
from pincite.llm.models import SUGGESTED_MODEL
from pincite.llm.service import ModelStatus, Ollama
from pincite.progress import OnProgress, ignore
from pincite.search.query import checked_question
from pincite.search.scope import Scope, checked_scope
from pincite.search.searcher import Findings
from pincite.sections.templates import Templates
from pincite.settings import SETTINGS_FILE, Settings, load_settings, save_settings
from pincite.store import backup
from pincite.store.document import Document
from pincite.store.pages import Pages
from pincite.store.selection import Name, select
from pincite.store.store import Store
from pincite.text.language import Language

MAX_WORKERS = 8

Stop = threading.Event | None


class Library:
    """A folder of documents, conversations and settings. Close it, or use it in a `with` block."""

    def __init__(self, home: str | os.PathLike[str] | None = None, *, may_download: bool = True) -> None:
        """Without `may_download`, the embedder for other languages waits for `install_encoders`."""
        self.home = Path(home or home_folder()).resolve()
        self._store = store = Store(self.home)
        self._in_use = backup.mark_in_use(self.home)
        self._settings = load_settings(self.home / SETTINGS_FILE)
        self.encoders = Encoders(models_folder(), min(MAX_WORKERS, os.cpu_count() or 1))
        self._priority, self._ollama = Priority(), Ollama()
        self._indexer = Indexer(store, self.encoders, self._priority, may_download)
        self._asker = Asker(store, self.encoders, self._ollama, self._priority)
        self.templates = Templates(self.home / backup.TEMPLATES)
        self._tasks = Tasks(self._asker, store, self.templates)
        self.collections, self.folders = store.collections, Folders(store, self.home / "inbox")
        self.history, self.feedback = self._asker.history, self._asker.feedback
        self.pages = Pages(store)
        self.export = Exporter(store, self.history, self.pages)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stops unfinished indexing, which `resume` takes up again."""
        for part in (self._indexer, self.pages, self.encoders, self._ollama, self._store.sqlite, self._in_use):
            part.close()

    @property
    def settings(self) -> Settings:
        return self._settings

    def save_settings(self, settings: Settings) -> None:
        save_settings(self.home / SETTINGS_FILE, settings)
        self._settings = settings

    def install_encoders(
        self, on_progress: OnProgress = ignore, stop: Stop = None, language: Language = "english"
    ) -> None:
        """Download and compile the encoders, unless that is done. Other calls do it silently when they must."""
        self.encoders.install(on_progress, stop, language)

    def warm_up(self) -> None:
        """Load the search engines now, so that the first question does not wait for them."""
        self.encoders.load()
        self._asker.searcher.load(Scope(self.documents()))
        with suppress(PinciteError):  # indexing will meet the same fault, and report it
            self._store.vectors["english"].count()

    def back_up(self, file: str | os.PathLike[str]) -> None:
        """Write the whole library to one file, from which `restore` brings it back."""
        backup.back_up(self._store, Path(file))

    @staticmethod
    def restore(
        file: str | os.PathLike[str], home: str | os.PathLike[str] | None = None, *, replace: bool = False
    ) -> None:
        """Into a library that nobody has open. `resume` then builds its vectors."""
        backup.restore(Path(file), Path(home or home_folder()).resolve(), replace)

    # Documents

    def add(
        self,
        *paths: str | os.PathLike[str],
        collection: str | None = None,
        password: str | None = None,
        on_event: OnIndexEvent = ignore,
        stop: Stop = None,
    ) -> list[IndexEvent]:
        """Add files and folders. Returns, when all is done, the last event of each file."""
        files, skipped = find_files(paths)
        for file in skipped:
            on_event(IndexEvent("skipped", 0, file.name, reason=UNSUPPORTED))
        return self._index(self._store.catalog.enqueue(files, collection), on_event, stop, password)

    def resume(self, on_event: OnIndexEvent = ignore, stop: Stop = None, but: Iterable[int] = ()) -> list[IndexEvent]:
        """Finish what an earlier run left undone, `but` for some documents."""
        self._store.erase_orphans()
        self._store.sweep_files()
        return self._index(
            {d.id for d in self.documents() if not d.is_finished} - {*but} - self._indexer.busy(), on_event, stop
        )

    def repair(self, on_event: OnIndexEvent = ignore, stop: Stop = None) -> list[IndexEvent]:
        """Build lost vectors again, and read again what an earlier release read."""
        return self._index({d.id for d in self.documents() if d.needs_repair} - self._indexer.busy(), on_event, stop)

    def sync(self, on_event: OnIndexEvent = ignore, stop: Stop = None) -> list[IndexEvent]:
        """Look once at the inbox and watched folders. A change counts when two calls have seen it the same."""
        added, gone = self.folders.scan()
        events = self._index(added, on_event, stop)
        # After adding, so that a renamed file finds its content still there.
        for document in [document for document in self.documents() if document.id in gone] if gone else ():
            self._erase(document.id)
            events.append(IndexEvent("removed", document.id, document.name))
            on_event(events[-1])
        return events + self.repair(on_event, stop)

    def documents(self) -> list[Document]:
        return self._store.catalog.documents()

    def tick(self, document_ids: Iterable[int], ticked: bool) -> None:
        """Remember which documents the window asks about."""
        self._store.catalog.tick(document_ids, ticked)

    def move(self, documents: Iterable[Name], collection: str) -> None:
        self.collections.move([document.id for document in select(self.documents(), documents, None)], collection)
        self._store.erase_orphans()

    def cancel(self, document_id: int) -> None:
        """Stop adding a document. Of an update, the older version stays, unless the new one is searchable."""
        with self._store.sqlite.transaction():
            if self._store.catalog.withdraw(document_id):
                self._indexer.stop(document_id)
        self._store.erase_orphans()

    def remove(self, document: Name, collection: str | None = None, *, with_answers: bool = False) -> int:
        """Erase a document's copy, passages and vectors. Returns how many stored answers quote it, or did."""
        (found,) = select(self.documents(), [document], collection)
        quoting = self.history.quoting([found])
        if with_answers:
            self.history.erase(quoting)
        self._erase(found.id)
        return len(quoting)

    def remove_collection(self, name: str, *, with_answers: bool = False) -> None:
        """Erase a collection with its documents, and stop watching its folders."""
        if with_answers:
            own = [document for document in self.documents() if document.collection.casefold() == name.casefold()]
            self.history.erase(self.history.quoting(own))
        self.collections.drop(name)
        self._store.erase_orphans()

    # Asking

    def ask(
        self,
        question: str,
        *,
        documents: Iterable[Name] | None = None,
        collection: str | None = None,
        conversation: int | None = None,
        settings: Settings | None = None,
        on_draft: OnDraft = ignore,
        stop: Stop = None,
    ) -> Answer:
        """Answer from the documents, or refuse, and store the result.

        `on_draft` gets the evidence as soon as it is found, and then each checked sentence.
        Setting `stop` from another thread ends the answer where it is.
        """
        question = checked_question(question)
        return self._asker.ask(question, self._request(documents, collection, settings, on_draft, stop), conversation)

    def sections(
        self, document: Name, template: str | None = None, *, on_answer: OnAnswer = ignore, stop: Stop = None
    ) -> list[Answer]:
        """The document's key sections, by the template that suits it unless one is named."""
        return self._tasks.sections(template, self._request([document], stop=stop), on_answer)

    def suggest_template(self, document: Name) -> str:
        return self._tasks.suggest_template(*select(self.documents(), [document], None))

    def compare(
        self,
        question: str,
        *,
        as_section: bool = False,
        documents: Iterable[Name] | None = None,
        collection: str | None = None,
        settings: Settings | None = None,
        on_draft: OnDraft = ignore,
        on_answer: OnAnswer = ignore,
        stop: Stop = None,
    ) -> list[Answer]:
        """An answer from each document. With `as_section`, `question` is the title of a key section."""
        question, request = checked_question(question), self._request(documents, collection, settings, on_draft, stop)
        return (self._tasks.compare_section if as_section else self._tasks.compare)(question, request, on_answer)

    def find_documents(
        self,
        topic: str,
        *,
        documents: Iterable[Name] | None = None,
        collection: str | None = None,
        settings: Settings | None = None,
        on_draft: OnDraft = ignore,
        on_answer: OnAnswer = ignore,
        stop: Stop = None,
    ) -> list[Answer]:
        """A short cited summary from each document that bears on the topic, the most relevant first."""
        topic, request = checked_question(topic), self._request(documents, collection, settings, on_draft, stop)
        return self._tasks.find_documents(topic, request, on_answer)

    def debug(
        self,
        question: str,
        *,
        documents: Iterable[Name] | None = None,
        collection: str | None = None,
        settings: Settings | None = None,
    ) -> Findings:
        """Every candidate with its scores and why it was kept or dropped. No model is called, nothing is stored."""
        question, request = checked_question(question), self._request(documents, collection, settings)
        with self._asker.foreground(request):
            return self._asker.searcher.search(question, request.scope, request.settings)

    def verify(self, text: str, passages: Sequence[str], question: str = "") -> list[CheckedSentence]:
        """Check each sentence of any text against passages, as a model's answer is checked."""
        return verify(text, passages, question, self.encoders.word_rank, fitted().invented)

    # Ollama

    def model_status(self, stop: Stop = None) -> ModelStatus:
        """Which local models can chat, and which will. Starts Ollama if it is installed but stopped."""
        return self._ollama.status(self._settings.model, stop or threading.Event())

    def load_model(self, stop: Stop = None) -> None:
        """Load the model ahead of a question, and keep it loaded for half an hour."""
        if model := self.model_status(stop).model:
            self._ollama.client.load(model, stop or threading.Event())

    def pull_model(self, name: str = SUGGESTED_MODEL, on_progress: OnProgress = ignore, stop: Stop = None) -> None:
        self._ollama.client.pull(name, on_progress, stop or threading.Event())

    def import_model(self, file: str | os.PathLike[str], stop: Stop = None) -> str:
        """Give Ollama the model in a GGUF file. Returns the name that it has there."""
        return self._ollama.import_file(Path(file), stop or threading.Event())

    def _index(
        self, ids: Iterable[int], on_event: OnIndexEvent, stop: Stop, password: str | None = None
    ) -> list[IndexEvent]:
        wanted = set(ids)
        return (
            self._indexer.run([d for d in self.documents() if d.id in wanted], on_event, stop, password)
            if wanted
            else []
        )

    def _erase(self, document_id: int) -> None:
        self._indexer.stop(document_id)
        self._store.catalog.delete_entry(document_id)
        self._store.erase_orphans()

    def _request(
        self,
        documents: Iterable[Name] | None,
        collection: str | None = None,
        settings: Settings | None = None,
        on_draft: OnDraft = ignore,
        stop: Stop = None,
    ) -> Request:
        scope = checked_scope(self.documents(), documents, collection)
        return Request(scope, settings or self._settings, on_draft, stop or threading.Event())
