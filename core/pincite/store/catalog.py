"""Which documents the library holds. An entry is a path in a collection; it points at content."""

import json
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pincite.store.collections import DEFAULT_COLLECTION, Collections
from pincite.store.database import Sqlite
from pincite.store.vectors import FINGERPRINT

State = Literal["waiting", "searchable", "indexed", "failed"]


@dataclass(frozen=True)
class Document:
    id: int
    name: str  # the file's name, after as many folders as tell it from its namesakes
    path: Path
    collection: str
    state: State
    reason: str | None  # why the last attempt to read it failed
    ticked: bool
    title: str
    pages: int
    passages: int
    unreadable_pages: tuple[int, ...]
    content: str | None  # the hash of the library's copy; None until it can be asked about
    content_id: int | None
    has_vectors: bool


class Catalog:
    def __init__(self, sqlite: Sqlite, collections: Collections) -> None:
        self._sqlite, self._collections = sqlite, collections

    def documents(self) -> list[Document]:
        rows = self._sqlite.rows(
            """SELECT entries.id, path, name, waiting, reason, ticked, title, pages, passages,
                      unreadable_pages, hash, content_id, vectors IS ?
               FROM entries JOIN collections ON collections.id = collection_id
               LEFT JOIN contents ON contents.id = content_id ORDER BY entries.id""",
            FINGERPRINT,
        )
        paths = [Path(os.fsdecode(row[1])) for row in rows]
        names = _distinct_names(paths)
        documents = []
        for row, path in zip(rows, paths, strict=True):
            entry, _, collection, waiting, reason, ticked, title, pages, passages, unreadable, *content = row
            digest, content_id, embedded = content
            state: State = "waiting" if waiting else "indexed" if embedded else "searchable" if digest else "failed"
            about = title or "", pages or 0, passages or 0, tuple(json.loads(unreadable or "[]"))
            documents.append(
                Document(
                    entry,
                    names[path],
                    path,
                    collection,
                    state,
                    reason,
                    bool(ticked),
                    *about,
                    digest,
                    content_id,
                    bool(embedded),
                )
            )
        return documents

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
            deleted = db.execute(
                """DELETE FROM entries WHERE id = ? AND (content_id IS NULL
                   OR NOT is_update AND (SELECT vectors FROM contents WHERE id = content_id) IS NULL)""",
                [entry],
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
