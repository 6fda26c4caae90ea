"""All that a library keeps on disk, and the changes that touch several parts of it."""

from pathlib import Path

from pincite.documents.model import ReadDocument
from pincite.errors import PinciteError
from pincite.store.catalog import Catalog
from pincite.store.collections import Collections
from pincite.store.contents import Contents
from pincite.store.database import Sqlite
from pincite.store.files import Files
from pincite.store.passages import Passages
from pincite.store.vectors import Vectors


class Store:
    def __init__(self, home: Path) -> None:
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.files = Files(home / "files")
        except OSError as error:
            raise PinciteError(f"The library cannot be kept in {home}: {error.strerror}.") from error
        self.sqlite = Sqlite(home / "library.db")
        self.collections = Collections(self.sqlite)
        self.catalog = Catalog(self.sqlite, self.collections)
        self.contents = Contents(self.sqlite)
        self.passages = Passages(self.sqlite)
        self.vectors = Vectors(home / "vectors")
        if not self.vectors.exists:
            self.contents.forget_vectors()

    def add_content(self, draft: Path, content: str, document: ReadDocument) -> int:
        with self.sqlite.transaction():
            self.files.keep(draft, content)
            content_id = self.contents.insert(content, document)
            self.passages.insert(content_id, document)
        return content_id

    def erase_orphans(self) -> None:
        """Erase content whose last entry is gone. Its row goes last, so an interrupted run is repeated."""
        if not self.contents.orphans():
            return
        with self.sqlite.transaction():
            for content_id, content in self.contents.orphans().items():
                self.vectors.erase(content_id)
                self.files.erase(content)
                self.passages.delete(content_id)
                self.contents.delete(content_id)
        self.sqlite.erase_journal()
