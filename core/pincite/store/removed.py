"""What Pincite took out by itself. Its content stays stored, outside every search, until the user erases it."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pincite.errors import UsageError
from pincite.limits import MB
from pincite.store.database import Sqlite
from pincite.store.files import Files

Cause = Literal["gone", "replaced", "unreadable"]

REASONS: dict[Cause, str] = {
    "gone": "Its file is gone from a watched folder.",
    "replaced": "A newer version replaced it.",
    "unreadable": "When it was read again, no page had text.",
}
VERSIONS_KEPT = 5
_OF_ENTRY = "(path, collection_id) = (SELECT path, collection_id FROM entries WHERE id = :entry)"


@dataclass(frozen=True)
class Removed:
    id: int
    path: Path
    collection: str
    cause: Cause
    removed_at: datetime
    size: int  # of the library's copies, in bytes
    content: str

    @property
    def name(self) -> str:
        return self.path.name.encode(errors="replace").decode()

    @property
    def reason(self) -> str:
        return REASONS[self.cause]

    @property
    def summary(self) -> str:
        size = f"{self.size / MB:,.1f} MB" if self.size >= MB else f"{self.size / 1000:.0f} kB"
        return f"{self.reason} {self.removed_at.astimezone():%Y-%m-%d %H:%M}, {size}"


class RemovedList:
    def __init__(self, sqlite: Sqlite, files: Files) -> None:
        self._sqlite, self._files = sqlite, files

    def all(self) -> list[Removed]:
        """The latest first."""
        return self._select("1")

    def get(self, removed_id: int) -> Removed:
        for found in self._select("removed.id = ?", removed_id):
            return found
        raise UsageError(f"The removed list has no number {removed_id}.")

    def count(self) -> int:
        return int(self._sqlite.value("SELECT count(*) FROM removed"))

    def last_collection(self, path: Path) -> str | None:
        """Where a file was before it went from its watched folder."""
        gone = self._select("path = ? AND cause = 'gone'", os.fsencode(path))
        return gone[0].collection if gone else None

    def keep(self, entry: int, cause: Cause) -> None:
        """Call it before the entry lets go of its content."""
        with self._sqlite.transaction() as db:
            db.execute(
                """INSERT OR REPLACE INTO removed (path, collection_id, content_id, cause, removed_at)
                   SELECT path, collection_id, content_id, ?, ? FROM entries WHERE id = ? AND content_id IS NOT NULL""",
                [cause, datetime.now(UTC).isoformat(), entry],
            )

    def note_return(self, entry: int) -> None:
        """The entry's content is in the library again. If its file was renamed, the earlier versions follow it."""
        with self._sqlite.transaction() as db:
            returned = self._sqlite.rows(
                """DELETE FROM removed WHERE id IN (
                       SELECT removed.id FROM removed JOIN entries USING (content_id, collection_id)
                       WHERE entries.id = ? AND (removed.path = entries.path OR cause = 'gone')
                   ) RETURNING path, collection_id""",
                entry,
            )
            db.conn.executemany(
                """UPDATE OR IGNORE removed SET path = (SELECT path FROM entries WHERE id = ?)
                   WHERE path = ? AND collection_id = ? AND cause = 'replaced'""",
                [(entry, *place) for place in returned],
            )

    def follow(self, entry: int, collection_id: int) -> None:
        """Call it before the entry moves to that collection."""
        with self._sqlite.transaction() as db:
            db.execute(
                f"UPDATE OR REPLACE removed SET collection_id = :target WHERE {_OF_ENTRY}",
                {"entry": entry, "target": collection_id},
            )

    def take_last_version(self, entry: int) -> int | None:
        """Returns the content that the entry held before, and takes it off the list."""
        with self._sqlite.transaction() as db:
            taken = db.execute(
                f"""DELETE FROM removed WHERE id = (
                        SELECT max(id) FROM removed WHERE cause = 'replaced' AND {_OF_ENTRY}
                    ) RETURNING content_id""",
                {"entry": entry},
            ).fetchall()
        return int(taken[0][0]) if taken else None

    def versions(self, path: Path, collection: str) -> list[Removed]:
        """What was removed from that place, the latest first."""
        return self._select("path = ? AND name = ?", os.fsencode(path), collection)

    def drop(self, ids: Iterable[int]) -> None:
        """Their content is left for `Store.erase_orphans`."""
        with self._sqlite.transaction() as db:
            db.conn.executemany("DELETE FROM removed WHERE id = ?", ([one] for one in ids))

    def _select(self, where: str, *parameters: object) -> list[Removed]:
        rows = self._sqlite.rows(
            f"""SELECT removed.id, path, name, cause, removed_at, hash, source FROM removed
                JOIN collections ON collections.id = collection_id JOIN contents ON contents.id = content_id
                WHERE {where} ORDER BY removed.id DESC""",
            *parameters,
        )
        found = []
        for number, path, collection, cause, at, content, source in rows:
            file, size = Path(os.fsdecode(path)), self._files.size(content, source)
            found.append(Removed(number, file, collection, cause, datetime.fromisoformat(at), size, content))
        return found
