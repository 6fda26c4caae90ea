"""Which documents the library holds. An entry is a path in a collection; it points at content.

An entry lets go of content only by way of the removed list, unless the user erases it or cancels adding it.
"""

import os
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from pincite.errors import Fault
from pincite.store.collections import DEFAULT_COLLECTION, Collections
from pincite.store.database import Sqlite
from pincite.store.document import COLUMNS, Document, document_of
from pincite.store.removed import Removed, RemovedList

_FROM = "FROM entries JOIN collections ON collections.id = collection_id LEFT JOIN contents ON contents.id = content_id"


class Catalog:
    def __init__(self, sqlite: Sqlite, collections: Collections, removed: RemovedList) -> None:
        self._sqlite, self._collections, self._removed = sqlite, collections, removed
        self._last: tuple[list[object], list[Document]] = [], []

    def documents(self) -> list[Document]:
        rows = self._sqlite.rows(f"SELECT path, {COLUMNS} {_FROM} ORDER BY entries.id")
        last_rows, documents = self._last
        if rows != last_rows:  # every question asks for them, and building thousands takes a while
            paths = [Path(os.fsdecode(row[0])) for row in rows]
            names = _distinct_names(paths)
            documents = [document_of(path, names[path], *row[1:]) for row, path in zip(rows, paths, strict=True)]
            self._last = rows, documents
        return list(documents)

    def document(self, entry: int) -> Document | None:
        """Named by its file alone."""
        for path, *row in self._sqlite.rows(f"SELECT path, {COLUMNS} {_FROM} WHERE entries.id = ?", entry):
            file = Path(os.fsdecode(path))
            return document_of(file, _distinct_names([file])[file], *row)
        return None

    def at(self, path: Path) -> list[Document]:
        """In any collection."""
        entries = self._sqlite.rows("SELECT id FROM entries WHERE path = ?", os.fsencode(path))
        return [document for (entry,) in entries if (document := self.document(entry))]

    def is_document(self, file: Path) -> bool:
        """Under any name: by a link, or in another letter case where the file system ignores that."""
        paths = {document.path for document in self.documents()}
        for path in paths if file.exists() else ():
            with suppress(OSError):
                if file.samefile(path):
                    return True
        return file.resolve() in paths

    def enqueue(self, paths: Iterable[Path], collection: str | None, mirrored: bool = False) -> list[int]:
        """Record the files before any work, so that an interrupted run can be resumed.

        Every entry of a path is read again, so that no old version is left answering. Without
        a `collection`, only a file that the library lacks gets a new entry.
        """
        entries = []
        with self._sqlite.transaction() as db:
            for path in map(os.fsencode, paths):
                if collection is not None or not self._sqlite.value("SELECT 1 FROM entries WHERE path = ?", path):
                    db.execute(
                        """INSERT INTO entries (path, collection_id, mirrored) VALUES (?, ?, ?)
                           ON CONFLICT DO UPDATE SET mirrored = max(mirrored, excluded.mirrored)""",
                        [
                            path,
                            self._collections.create(DEFAULT_COLLECTION if collection is None else collection),
                            mirrored,
                        ],
                    )
                entries += self._sqlite.rows(
                    """UPDATE entries SET waiting = 1, reason = NULL, fault = NULL, failures = 0,
                       is_update = content_id IS NOT NULL WHERE path = ? RETURNING id""",
                    path,
                )
        return [entry for (entry,) in entries]

    def requeue(self, entry: int) -> None:
        """Its file, which could not be read, is to be read again."""
        with self._sqlite.transaction() as db:
            db.execute(
                """UPDATE entries SET waiting = 1, reason = NULL, fault = NULL, is_update = content_id IS NOT NULL
                   WHERE id = ?""",
                [entry],
            )

    def mirroring(self, path: Path) -> list[int]:
        """The entries that stand for this file of a watched folder."""
        return [
            entry
            for (entry,) in self._sqlite.rows("SELECT id FROM entries WHERE path = ? AND mirrored", os.fsencode(path))
        ]

    def stop_mirroring(self, entries: Iterable[int]) -> None:
        with self._sqlite.transaction() as db:
            db.conn.executemany("UPDATE entries SET mirrored = 0 WHERE id = ?", ([entry] for entry in entries))

    def insert(self, path: Path, collection: str | None, content_id: int) -> int:
        """An entry for content that the library holds. It counts as an update, so that cancelling cannot erase it."""
        with self._sqlite.transaction() as db:
            row = {
                "path": os.fsencode(self._unused(path)),
                "collection_id": self._collections.create(collection or DEFAULT_COLLECTION),
                "content_id": content_id,
            }
            return int(db.table("entries").insert({**row, "waiting": 0, "is_update": 1}).last_pk or 0)

    def rename(self, entry: int, path: Path) -> None:
        with self._sqlite.transaction() as db:
            db.execute("UPDATE entries SET path = ? WHERE id = ?", [os.fsencode(self._unused(path)), entry])

    def set_aside(self, document: Document) -> None:
        """Another file has taken its name. It stays, as it was read, under a name of its own."""
        with self._sqlite.transaction():
            self.rename(document.id, _dated(document.path, datetime.now()))
            self.settle(document.id, document.content_id or 0)

    def move(self, entries: Iterable[int], collection: str) -> None:
        """Where the collection has that file already, the two become one."""
        with self._sqlite.transaction() as db:
            target = self._collections.create(collection)
            for entry in entries:
                displaced = self._sqlite.value(
                    """SELECT other.id FROM entries AS own JOIN entries AS other USING (path)
                       WHERE own.id = ? AND other.collection_id = ? AND other.content_id IS NOT own.content_id""",
                    entry,
                    target,
                )
                if displaced:
                    self._removed.keep(displaced, "replaced")
                self._removed.follow(entry, target)
                db.execute("UPDATE OR REPLACE entries SET collection_id = ? WHERE id = ?", [target, entry])

    def settle(self, entry: int, content_id: int) -> None:
        """End an entry's wait. What it held before goes to the removed list."""
        with self._sqlite.transaction() as db:
            self._removed.keep(entry, "replaced")
            db.execute(
                "UPDATE entries SET waiting = 0, content_id = ?, reason = NULL, fault = NULL WHERE id = ?",
                [content_id, entry],
            )
            self._removed.note_return(entry)

    def fail(self, entry: int, reason: str, fault: Fault) -> None:
        """End an entry's wait. It keeps what it had."""
        with self._sqlite.transaction() as db:
            db.execute("UPDATE entries SET waiting = 0, reason = ?, fault = ? WHERE id = ?", [reason, fault, entry])

    def count_failure(self, entry: int) -> None:
        with self._sqlite.transaction() as db:
            db.execute("UPDATE entries SET failures = failures + 1, failed_at = ? WHERE id = ?", [time.time(), entry])

    def forget_failures(self, entry: int) -> None:
        with self._sqlite.transaction() as db:
            db.execute("UPDATE entries SET failures = 0 WHERE id = ?", [entry])

    def give_up(self, entry: int, content_id: int, reason: str) -> None:
        """That content has proved to have no text. If it replaced an earlier version, that comes back."""
        with self._sqlite.transaction() as db:
            for is_update, had_text in self._sqlite.rows(
                f"SELECT is_update, had_text {_FROM} WHERE entries.id = ? AND content_id = ?", entry, content_id
            ):
                if had_text:
                    self._removed.keep(entry, "unreadable")
                earlier = self._removed.take_last_version(entry) if is_update and not had_text else None
                db.execute(
                    "UPDATE entries SET content_id = ?, reason = ?, fault = 'lasting' WHERE id = ?",
                    [earlier, reason, entry],
                )

    def retire(self, entry: int) -> None:
        """Its file is gone from a watched folder."""
        with self._sqlite.transaction():
            self._removed.keep(entry, "gone")
            self.delete_entry(entry)

    def recover(self, removed: Removed, content_id: int) -> int:
        """Returns its entry. It displaces nothing, and no longer follows a watched folder."""
        with self._sqlite.transaction():
            self._removed.drop([removed.id])
            own = [document for document in self.documents() if document.collection == removed.collection]
            if twin := next((document for document in own if document.content_id == content_id), None):
                return twin.id
            path = _dated(removed.path, removed.removed_at.astimezone()) if self.at(removed.path) else removed.path
            return self.insert(path, removed.collection, content_id)

    def has_entry(self, entry: int) -> bool:
        return bool(self._sqlite.value("SELECT 1 FROM entries WHERE id = ?", entry))

    def is_mirrored(self, entry: int) -> bool:
        return bool(self._sqlite.value("SELECT mirrored FROM entries WHERE id = ?", entry))

    def twin(self, entry: int, content_id: int) -> int | None:
        """The entry of the same collection that holds this content already; `entry` itself comes first."""
        twin: int | None = self._sqlite.value(
            """SELECT id FROM entries WHERE content_id = ?
               AND collection_id = (SELECT collection_id FROM entries WHERE id = ?) ORDER BY id != ?""",
            content_id,
            entry,
            entry,
        )
        return twin

    def delete_entry(self, entry: int) -> None:
        with self._sqlite.transaction() as db:
            db.execute("DELETE FROM entries WHERE id = ?", [entry])

    def withdraw(self, entry: int) -> bool:
        """Undo `enqueue`. False if it is too late: the entry is whole, or has replaced its older version."""
        with self._sqlite.transaction() as db:
            kept = db.execute("UPDATE entries SET waiting = 0 WHERE id = ? AND waiting AND is_update", [entry]).rowcount
            document = self.document(entry)
            is_new = document is not None and not document.has_been_indexed
            deleted = db.execute(
                "DELETE FROM entries WHERE id = ? AND (content_id IS NULL OR NOT is_update AND ?)", [entry, is_new]
            )
            return bool(kept or deleted.rowcount)

    def tick(self, entries: Iterable[int], ticked: bool) -> None:
        with self._sqlite.transaction() as db:
            db.conn.executemany("UPDATE entries SET ticked = ? WHERE id = ?", ((ticked, entry) for entry in entries))

    def _unused(self, path: Path) -> Path:
        numbered = (path if n == 1 else path.with_stem(f"{path.stem} {n}") for n in count(1))
        return next(one for one in numbered if not self.at(one))


def _dated(path: Path, moment: datetime) -> Path:
    return path.with_stem(f"{path.stem} (until {moment:%Y-%m-%d %H.%M})")


def _distinct_names(paths: list[Path]) -> dict[Path, str]:
    names: dict[Path, str] = {}
    unnamed, depth = set(paths), 1
    while unnamed:
        tails = {path: "/".join(path.parts[-depth:]) for path in unnamed}
        counts = Counter(tails.values())
        names |= {path: tail for path, tail in tails.items() if counts[tail] == 1}
        unnamed, depth = unnamed - names.keys(), depth + 1
    return {path: name.encode(errors="replace").decode() for path, name in names.items()}
