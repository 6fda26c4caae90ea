"""Which documents the library holds. An entry is a path in a collection; it points at content."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from pincite.store.collections import DEFAULT_COLLECTION, Collections
from pincite.store.database import Sqlite
from pincite.store.document import COLUMNS, Document, document_of

_FROM = "FROM entries JOIN collections ON collections.id = collection_id LEFT JOIN contents ON contents.id = content_id"


class Catalog:
    def __init__(self, sqlite: Sqlite, collections: Collections) -> None:
        self._sqlite, self._collections = sqlite, collections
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
            return document_of(file := Path(os.fsdecode(path)), _distinct_names([file])[file], *row)
        return None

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
                    """UPDATE entries SET waiting = 1, reason = NULL, is_update = content_id IS NOT NULL
                       WHERE path = ? RETURNING id""",
                    path,
                )
        return [entry for (entry,) in entries]

    def mirroring(self, path: Path) -> list[int]:
        """The entries that stand for this file of a watched folder."""
        return [
            entry
            for (entry,) in self._sqlite.rows("SELECT id FROM entries WHERE path = ? AND mirrored", os.fsencode(path))
        ]

    def stop_mirroring(self, entries: Iterable[int]) -> None:
        with self._sqlite.transaction() as db:
            db.conn.executemany("UPDATE entries SET mirrored = 0 WHERE id = ?", ([entry] for entry in entries))

    def repath(self, path: Path, new_path: Path) -> None:
        with self._sqlite.transaction() as db:
            db.execute("UPDATE entries SET path = ? WHERE path = ?", [os.fsencode(new_path), os.fsencode(path)])

    def settle(self, entry: int, content_id: int | None = None, reason: str | None = None) -> None:
        """End an entry's wait. Without new content it keeps what it had."""
        with self._sqlite.transaction() as db:
            db.execute(
                "UPDATE entries SET waiting = 0, content_id = coalesce(?, content_id), reason = ? WHERE id = ?",
                [content_id, reason, entry],
            )

    def give_up(self, entry: int, reason: str) -> None:
        with self._sqlite.transaction() as db:
            db.execute("UPDATE entries SET content_id = NULL, reason = ? WHERE id = ?", [reason, entry])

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


def _distinct_names(paths: list[Path]) -> dict[Path, str]:
    names: dict[Path, str] = {}
    unnamed, depth = set(paths), 1
    while unnamed:
        tails = {path: "/".join(path.parts[-depth:]) for path in unnamed}
        counts = Counter(tails.values())
        names |= {path: tail for path, tail in tails.items() if counts[tail] == 1}
        unnamed, depth = unnamed - names.keys(), depth + 1
    return {path: name.encode(errors="replace").decode() for path, name in names.items()}
