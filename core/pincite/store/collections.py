"""Named groups of documents."""

from pincite.errors import UsageError
from pincite.store.database import Sqlite

DEFAULT_COLLECTION = "Documents"


class Collections:
    def __init__(self, sqlite: Sqlite) -> None:
        self._sqlite = sqlite

    def names(self) -> list[str]:
        return [name for (name,) in self._sqlite.rows("SELECT name FROM collections ORDER BY id")]

    def create(self, name: str) -> int:
        """Returns its id, also if it exists already."""
        with self._sqlite.transaction() as db:
            db.execute("INSERT OR IGNORE INTO collections (name) VALUES (?)", [_checked(name)])
            return self._id(name)

    def rename(self, name: str, new_name: str) -> None:
        with self._sqlite.transaction() as db:
            own = self._id(name)
            if self._sqlite.value("SELECT 1 FROM collections WHERE name = ? AND id != ?", _checked(new_name), own):
                raise UsageError(f"There is a collection “{new_name}” already.")
            db.table("collections").update(own, {"name": _checked(new_name)})

    def drop(self, name: str) -> None:
        """With its watched folders. Its documents must have been erased."""
        with self._sqlite.transaction() as db:
            own = self._id(name)
            db.execute("DELETE FROM collections WHERE id = ?", [own])

    def spelt(self, name: str) -> str:
        """As its documents have it."""
        return str(self._sqlite.value("SELECT name FROM collections WHERE id = ?", self._id(name)))

    def _id(self, name: str) -> int:
        found: int | None = self._sqlite.value("SELECT id FROM collections WHERE name = ?", _checked(name))
        if found is None:
            raise UsageError(f"There is no collection “{name}”.")
        return found


def _checked(name: str) -> str:
    if not name.strip():
        raise UsageError("A collection needs a name.")
    return " ".join(name.split())
