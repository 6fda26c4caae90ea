"""All that a library keeps on disk, and the changes that touch several parts of it."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from pincite.documents.model import ReadDocument
from pincite.encoders.catalog import EMBEDDERS
from pincite.errors import StorageError
from pincite.processor import processor_fault
from pincite.progress import OnProgress, ignore
from pincite.store.catalog import Catalog
from pincite.store.collections import Collections
from pincite.store.contents import Contents
from pincite.store.database import Sqlite
from pincite.store.document import Document
from pincite.store.editions import Editions
from pincite.store.files import Files
from pincite.store.history import History
from pincite.store.keywords import Keywords
from pincite.store.passages import Passages, id_range
from pincite.store.removed import VERSIONS_KEPT, RemovedList
from pincite.store.seen import SeenFiles
from pincite.store.vectors import DamagedVectorsError, Vectors
from pincite.text.language import LANGUAGES, Language

DATABASE, FILES, VECTORS = "library.db", "files", "vectors"


class Store:
    def __init__(self, home: Path, on_progress: OnProgress = ignore, may_start_anew: bool = False) -> None:
        """Copies without a database are a library that has lost it, not a new one."""
        self.home = home
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            is_new = may_start_anew or not any((home / FILES).glob("*.pdf"))
            self.sqlite = Sqlite(home / DATABASE, is_new, on_progress)
            if (mode := home.stat().st_mode) & 0o077:
                home.chmod(mode & 0o700)
            self.files = Files(home / FILES)
        except OSError as error:
            raise StorageError(f"The library cannot be kept in {home}: {error.strerror}.") from error
        self.collections = Collections(self.sqlite)
        self.removed = RemovedList(self.sqlite, self.files)
        self.catalog = Catalog(self.sqlite, self.collections, self.removed)
        self.seen = SeenFiles(self.sqlite)
        self.contents = Contents(self.sqlite)
        self.editions = Editions(self.sqlite)
        self.history = History(self.sqlite)
        self.passages = Passages(self.sqlite)
        self.keywords = {language: Keywords(self.sqlite, language) for language in LANGUAGES}
        self.vectors = {language: Vectors(home / VECTORS, embedder) for language, embedder in EMBEDDERS.items()}
        for language, vectors in self.vectors.items():
            if not vectors.exists:
                self.contents.mark_lost(language)

    @contextmanager
    def draft(self, source: Path) -> Iterator[Path]:
        """A copy that cannot change while it is read. It is deleted unless it is kept."""
        with ExitStack() as stack:
            with self.sqlite.writing():
                folder = stack.enter_context(self.files.draft_folder())
            yield Path(shutil.copyfile(source, folder / "copy.pdf"))

    def has_copies(self, content: str) -> bool:
        """Its PDF, and its source if it needs one."""
        suffix = self.contents.source(content)
        return self.files.path(content).exists() and (suffix == "" or self.files.source(content, suffix) is not None)

    def strays(self) -> dict[str, list[Path]]:
        """Copies that the database knows nothing of."""
        with self.sqlite.writing():
            self.sweep_drafts()
            known = self.contents.hashes() | {content for (content,) in self.sqlite.rows("SELECT hash FROM to_erase")}
            return {content: own for content, own in self.files.copies().items() if content not in known}

    def keep_content(self, content: str, pdf: Path, source: Path | None, document: ReadDocument) -> int:
        """Take over a draft and what was read from it, also in place of what the library had of that content."""
        with self.sqlite.transaction():
            self.files.keep(filter(None, (source, pdf)), content)
            content_id, suffix = self.contents.find(content), source.suffix if source else ""
            if content_id is None:
                return self.add_content(content, document, suffix)
            self.contents.note_new_copy(content_id, suffix)
            self.revise_content(content_id, document)
            return content_id

    def add_content(self, content: str, document: ReadDocument, source: str = "") -> int:
        with self.sqlite.transaction():
            content_id = self.contents.insert(content, document, source)
            self._insert_text(content_id, document)
        return content_id

    def revise_content(self, content_id: int, document: ReadDocument) -> None:
        with self.sqlite.transaction():
            if self.contents.revision(content_id) is not None:
                self._delete_text(content_id)
                self.contents.revise(content_id, document)
                self._insert_text(content_id, document)

    def discard_vectors(self, language: Language) -> None:
        with self.sqlite.writing():
            self.contents.mark_lost(language)
            self.vectors[language].discard()

    def drop_old_versions(self, document: Document) -> None:
        """Of a file that is saved again and again."""
        versions = self.removed.versions(document.path, document.collection)
        if surplus := [version.id for version in versions if version.cause == "replaced"][VERSIONS_KEPT:]:
            self.removed.drop(surplus)
            self.erase_orphans()

    def erase_orphans(self) -> None:
        """Erase content that nothing points at. A note stays until it is done, so a killed run is repeated."""
        if not self.contents.orphans() and not self.sqlite.value("SELECT 1 FROM to_erase"):
            return
        with self.sqlite.transaction() as db:
            for content_id, content in self.contents.orphans().items():
                self._delete_text(content_id)
                self.contents.delete(content_id)
                db.execute("INSERT INTO to_erase VALUES (?, ?)", [content_id, content])
        with self.sqlite.writing():
            if noted := dict(self.sqlite.rows("SELECT content_id, hash FROM to_erase")):
                are_copies_gone = self.files.erase({*noted.values()} - self.contents.hashes())
                for language in LANGUAGES:
                    self._erase_vectors(language, list(noted))
                    self.keywords[language].merge()
                self.passages.merge_vocabulary()
                if self.sqlite.erase_traces() and are_copies_gone:
                    with self.sqlite.transaction() as db:
                        db.execute("DELETE FROM to_erase")

    def sweep_drafts(self) -> None:
        with self.sqlite.writing():
            self.files.sweep_drafts(self.contents.hashes())

    def _erase_vectors(self, language: Language, contents: list[int]) -> None:
        try:
            if self.vectors[language].exists and processor_fault():
                raise DamagedVectorsError(self.home / VECTORS)
            self.vectors[language].erase(contents)
        except DamagedVectorsError:
            self.discard_vectors(language)

    def _insert_text(self, content_id: int, document: ReadDocument) -> None:
        self.passages.insert(content_id, document)
        self.editions.put(content_id, document.edition)
        numbered = list(enumerate(zip(document.passages, document.terms, strict=True), id_range(content_id)[0]))
        for language in {passage.language for passage in document.passages}:
            self.keywords[language].insert((i, *found) for i, (p, found) in numbered if p.language == language)

    def _delete_text(self, content_id: int) -> None:
        self.passages.delete(content_id)
        for keywords in self.keywords.values():
            keywords.delete(content_id)
