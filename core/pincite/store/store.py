"""All that a library keeps on disk, and the changes that touch several parts of it."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from pincite.documents.model import ReadDocument
from pincite.errors import StorageError
from pincite.processor import processor_fault
from pincite.store.catalog import Catalog
from pincite.store.collections import Collections
from pincite.store.contents import Contents
from pincite.store.database import Sqlite
from pincite.store.files import Files
from pincite.store.keywords import Keywords
from pincite.store.passages import Passages, id_range
from pincite.store.vectors import DamagedVectorsError, Vectors
from pincite.text.language import LANGUAGES, Language

DATABASE, FILES = "library.db", "files"


class Store:
    def __init__(self, home: Path) -> None:
        self.home = home
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.sqlite = Sqlite(home / DATABASE)
            if (mode := home.stat().st_mode) & 0o077:
                home.chmod(mode & 0o700)
            self.files = Files(home / FILES)
        except OSError as error:
            raise StorageError(f"The library cannot be kept in {home}: {error.strerror}.") from error
        self.collections = Collections(self.sqlite)
        self.catalog = Catalog(self.sqlite, self.collections)
        self.contents = Contents(self.sqlite)
        self.passages = Passages(self.sqlite)
        self.keywords = {language: Keywords(self.sqlite, language) for language in LANGUAGES}
        self.vectors = {language: Vectors(home / "vectors", language) for language in LANGUAGES}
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

    def add_content(self, content: str, document: ReadDocument) -> int:
        with self.sqlite.transaction():
            content_id = self.contents.insert(content, document)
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

    def erase_orphans(self) -> None:
        """Erase content whose last entry is gone. A note stays until it is done, so a killed run is repeated."""
        if not self.contents.orphans() and not self.sqlite.value("SELECT 1 FROM to_erase"):
            return
        with self.sqlite.transaction() as db:
            for content_id, content in self.contents.orphans().items():
                self._delete_text(content_id)
                self.contents.delete(content_id)
                db.execute("INSERT INTO to_erase VALUES (?, ?)", [content_id, content])
        with self.sqlite.writing():
            self.sweep_files()
            if noted := [content_id for (content_id,) in self.sqlite.rows("SELECT content_id FROM to_erase")]:
                for language in LANGUAGES:
                    self._erase_vectors(language, noted)
                    self.keywords[language].merge()
                self.passages.merge_vocabulary()
                if self.sqlite.erase_traces():
                    with self.sqlite.transaction() as db:
                        db.execute("DELETE FROM to_erase")

    def sweep_files(self) -> None:
        with self.sqlite.writing():
            self.files.sweep(self.contents.hashes())

    def _erase_vectors(self, language: Language, contents: list[int]) -> None:
        try:
            if self.vectors[language].exists and processor_fault():
                raise DamagedVectorsError
            self.vectors[language].erase(contents)
        except DamagedVectorsError:
            self.discard_vectors(language)

    def _insert_text(self, content_id: int, document: ReadDocument) -> None:
        self.passages.insert(content_id, document)
        numbered = list(enumerate(zip(document.passages, document.terms, strict=True), id_range(content_id)[0]))
        for language in {passage.language for passage in document.passages}:
            self.keywords[language].insert((i, *found) for i, (p, found) in numbered if p.language == language)

    def _delete_text(self, content_id: int) -> None:
        self.passages.delete(content_id)
        for keywords in self.keywords.values():
            keywords.delete(content_id)
