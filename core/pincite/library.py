"""The one facade that the window, the command line and scripts call. Any thread may call it."""

import os
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Self

from pincite.answers.check.verify import CheckedSentence, verify
from pincite.answers.request import OnDraft, Request
from pincite.asking.path import QuestionPath
from pincite.asking.tasks import OnAnswer, Tasks
from pincite.documents.structure.model import Block
from pincite.encoders.encoders import Encoders
from pincite.errors import UsageError
from pincite.exports.exporter import Exporter
from pincite.feedback.corrections import Corrections
from pincite.feedback.feedback import Feedback
from pincite.grids.checklists import Checklists
from pincite.grids.grids import Grids
from pincite.grids.model import Cell, Question
from pincite.indexing.events import IndexEvent, OnIndexEvent
from pincite.indexing.folders import Folders
from pincite.indexing.indexer import Indexer
from pincite.indexing.priority import Priority
from pincite.indexing.scheduler import Scheduler, Stop
from pincite.kept.lists import KeptLists
from pincite.llm.models import SUGGESTED_MODEL
from pincite.llm.service import ModelStatus, Ollama
from pincite.locations import home_folder, models_folder
from pincite.processor import worker_count
from pincite.progress import OnProgress, ignore
from pincite.reading.mentions import Mentions, checked_phrase, mentions
from pincite.reading.reading import Reading
from pincite.removal import Removal
from pincite.search.findings import Findings
from pincite.search.query import checked_question
from pincite.search.scope import Scope, checked_scope
from pincite.search.searching import load_engines
from pincite.sections.templates import Templates
from pincite.settings import SETTINGS_FILE, Settings, load_settings, save_settings
from pincite.store import backup, rebuilding
from pincite.store.answer import Answer
from pincite.store.document import Document
from pincite.store.numbering import cited_first
from pincite.store.pages import Pages
from pincite.store.removed import Removed
from pincite.store.selection import Name, select
from pincite.store.store import Store
from pincite.text.language import Language, is_english_question
from pincite.versions.versions import Versions


class Library:
    """A folder of documents, conversations and settings. Close it, or use it in a `with` block."""

    def __init__(
        self, home: str | os.PathLike[str] | None = None, *, may_download: bool = True, on_progress: OnProgress = ignore
    ) -> None:
        """Without `may_download`, the larger models wait for `install_encoders` and `encoders.install_optional`.

        `on_progress` hears of an upgrade.
        """
        self.home = _home(home)
        self._store = store = Store(self.home, on_progress)
        self._in_use = backup.mark_in_use(self.home)
        self._settings = load_settings(self.home / SETTINGS_FILE)
        self._ollama = Ollama(self.home)
        self.encoders = Encoders(models_folder(), worker_count(), may_download)
        if not self.encoders.is_at_hand("other"):  # or a search would download it, unasked and past stopping
            store.contents.mark_lost("other")

        self.collections, self.history = store.collections, store.history
        self.folders = Folders(store, self.home / "inbox")
        self.templates = Templates(self.home / backup.TEMPLATES)
        self.pages, self.reading, self.versions = Pages(store), Reading(store), Versions(store)
        self.grids, self.checklists = Grids(store, self.history, self.versions), Checklists(store.sqlite)
        self.kept = KeptLists(store.sqlite, self.history, self.versions)
        self.corrections = Corrections(store)
        self.feedback = Feedback(store.sqlite, self.corrections)
        self.export = Exporter(store, self.history, self.grids, self.kept, self.pages)

        self._priority = Priority()
        self._indexer = Indexer(store, self.encoders, self._priority)
        self._scheduler = Scheduler(store, self._indexer, self.folders, may_download)
        self._removal = Removal(store, self._indexer, self.folders, self.grids, self.kept)
        self._path = QuestionPath(store, self.encoders, self._ollama, self._priority, self.versions, self.feedback)
        self._tasks = Tasks(self._path, store, self.encoders, self.versions, self.templates, self.grids)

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

    def lacks_other_languages(
        self, question: str, *, documents: Iterable[Name] | None = None, collection: str | None = None
    ) -> bool:
        """Whether this question would gain from the embedder for other languages, and that is not at hand."""
        chosen = select(self.documents(), documents, collection)
        english, other = (sum(d.languages.get(language, 0) for d in chosen) for language in ("english", "other"))
        if not other or self.encoders.is_at_hand("other"):
            return False
        return other > english or not is_english_question(question, unknown_share=1.0)

    def warm_up(self) -> None:
        """Load the search engines now, so that the first question does not wait for them."""
        self.encoders.load()
        load_engines(Scope(self.documents()), self._store, self.encoders)
        self._indexer.warm_up()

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
        return self._scheduler.add(paths, collection, password, on_event, stop)

    def resume(self, on_event: OnIndexEvent = ignore, stop: Stop = None, but: Iterable[int] = ()) -> list[IndexEvent]:
        """Finish what an earlier run left undone, `but` for some documents."""
        return self._scheduler.resume(on_event, stop, but)

    def repair(self, on_event: OnIndexEvent = ignore, stop: Stop = None) -> list[IndexEvent]:
        """Build lost vectors again, and read again what an earlier release read. The slow work is left to `resume`."""
        return self._scheduler.repair(on_event, stop)

    def retry(self, document: Name, on_event: OnIndexEvent = ignore, stop: Stop = None) -> list[IndexEvent]:
        """Try now whatever failed for this document."""
        return self._scheduler.retry(document, on_event, stop)

    def sync(self, on_event: OnIndexEvent = ignore, stop: Stop = None) -> list[IndexEvent]:
        """Look once at the inbox and watched folders. A change counts when two calls have seen it the same."""
        return self._scheduler.sync(on_event, stop)

    def cancel(self, document_id: int) -> None:
        """Stop adding a document. Of an update, the older version stays, unless the new one is searchable."""
        self._scheduler.cancel(document_id)

    def documents(self) -> list[Document]:
        return self._store.catalog.documents()

    def tick(self, document_ids: Iterable[int], ticked: bool) -> None:
        """Remember which documents the window asks about."""
        self._store.catalog.tick(document_ids, ticked)

    def move(self, documents: Iterable[Name], collection: str) -> None:
        self._store.catalog.move([document.id for document in select(self.documents(), documents, None)], collection)

    def text(self, document: Name, page: int | None = None, *, collection: str | None = None) -> list[Block]:
        """The document as it was read, a block at a time; or the blocks that touch one page."""
        (found,) = select(self.documents(), [document], collection)
        blocks = self._store.passages.tree(found.content_id or 0).blocks
        if not blocks:
            raise UsageError(f"{found.name} has no text yet.", found.reason or "It is still to be read.")
        if page is not None and not 1 <= page <= found.pages:
            raise UsageError(f"{found.name} has no page {page}. Its last is {found.pages}.")
        return [block for block in blocks if page is None or block.page <= page <= block.last_page]

    def search(
        self, phrase: str, *, documents: Iterable[Name] | None = None, collection: str | None = None, stop: Stop = None
    ) -> Iterator[Mentions]:
        """Every mention of an exact phrase, a document at a time as they are found. No model is needed."""
        wanted, request = checked_phrase(phrase), self._request(documents, collection, stop=stop)
        return mentions(wanted, request.scope, self._store, request.stop)

    # Removing

    def remove(self, document: Name, collection: str | None = None, *, with_answers: bool = False) -> int:
        """Erase a document with its kept versions. Returns how many stored answers quote or name it, or did."""
        return self._removal.erase(select(self.documents(), [document], collection), [], with_answers)

    def remove_collection(self, name: str, *, with_answers: bool = False) -> None:
        """Erase a collection with its documents, the removed ones too, and stop watching its folders."""
        self._removal.erase_collection(name, with_answers)

    def removed(self) -> list[Removed]:
        """What Pincite took out by itself, the latest first."""
        return self._store.removed.all()

    def count_removed(self) -> int:
        return self._store.removed.count()

    def recover(self, removed_id: int, on_event: OnIndexEvent = ignore, stop: Stop = None) -> Document:
        """Bring one back. If its name is in use it gets one of its own, so nothing else leaves."""
        return self._scheduler.recover(removed_id, on_event, stop)

    def empty_removed(self, ids: Iterable[int] | None = None, *, with_answers: bool = False) -> int:
        """Erase the removed list, or these of it. Returns what `remove` does."""
        removed = self.removed() if ids is None else list(map(self._store.removed.get, ids))
        return self._removal.erase([], removed, with_answers)

    # Backups

    def back_up(self, file: str | os.PathLike[str], on_progress: OnProgress = ignore) -> None:
        """Write the whole library to one file, from which `restore` brings it back."""
        backup.back_up(self._store, Path(file), on_progress)

    @staticmethod
    def restore(
        file: str | os.PathLike[str],
        home: str | os.PathLike[str] | None = None,
        *,
        replace: bool = False,
        on_progress: OnProgress = ignore,
    ) -> None:
        """Into a library that nobody has open. `resume` then builds its vectors."""
        backup.restore(Path(file), _home(home), replace, on_progress)

    @staticmethod
    def rebuild(home: str | os.PathLike[str] | None = None) -> int:
        """Make documents of the copies that the database has lost, and count them. `resume` then reads them."""
        with backup.alone_in(_home(home)):
            return rebuilding.rebuild(_home(home))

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
        stop: Stop = None,
    ) -> Answer:
        """Answer from the documents, or refuse, and store the result.

        `on_draft` gets the evidence as soon as it is found, and then each checked sentence.
        Setting `stop` from another thread ends the answer where it is.
        """
        question = checked_question(question)
        return self._path.ask(question, self._request(documents, collection, settings, on_draft, stop), conversation)

    def sections(
        self, document: Name, template: str | None = None, *, on_answer: OnAnswer = ignore, stop: Stop = None
    ) -> list[Answer]:
        """The document's key sections, by the template that suits it unless one is named."""
        return self._tasks.sections(template, self._request([document], stop=stop), on_answer)

    def suggest_template(self, document: Name) -> str:
        return self._tasks.suggest_template(*select(self.documents(), [document], None))

    def question(self, text: str, as_section: bool | None = None) -> Question:
        """For a grid or a checklist. Unless it is told, it takes the title of a key section for that section."""
        return self._tasks.question(text, as_section)

    def fill(
        self,
        grid: int,
        *,
        again: Collection[Cell] = (),
        settings: Settings | None = None,
        on_answer: OnAnswer = ignore,
        stop: Stop = None,
    ) -> list[Answer]:
        """Answer the cells that are due, and those to ask `again`. What the user verified or corrected stays."""
        request = Request(Scope([]), settings or self._settings, stop=stop or threading.Event())
        return self._tasks.fill(grid, request, on_answer, again)

    def compare(
        self,
        question: str | Sequence[str | Question],
        *,
        as_section: bool = False,
        documents: Iterable[Name] | None = None,
        collection: str | None = None,
        settings: Settings | None = None,
        on_draft: OnDraft = ignore,
        on_answer: OnAnswer = ignore,
        stop: Stop = None,
    ) -> list[Answer]:
        """Make a grid of one question or several, and fill it. With `as_section`, they are titles of key sections."""
        given = [question] if isinstance(question, str) else question or [""]
        questions = [self.question(one, as_section) if isinstance(one, str) else one for one in given]
        return self._tasks.compare(questions, self._request(documents, collection, settings, on_draft, stop), on_answer)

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
        with self._path.foreground(request):
            return self._path.find(question, request.scope, request.settings)

    def verify(self, text: str, passages: Sequence[str], question: str = "") -> list[CheckedSentence]:
        """Check each sentence of any text against passages, as a model's answer is checked."""
        return verify(text, passages, question, self.encoders)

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

    def _request(
        self,
        documents: Iterable[Name] | None,
        collection: str | None = None,
        settings: Settings | None = None,
        on_draft: OnDraft = ignore,
        stop: Stop = None,
    ) -> Request:
        scope = checked_scope(self.documents(), documents, collection)
        return Request(
            scope, settings or self._settings, lambda draft: on_draft(cited_first(draft)), stop or threading.Event()
        )


def _home(given: str | os.PathLike[str] | None) -> Path:
    return Path(given or home_folder()).resolve()
