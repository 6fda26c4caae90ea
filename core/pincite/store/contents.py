"""What was read from a file, stored once however many entries point at it."""

import json
from collections.abc import Collection
from typing import NamedTuple

import msgspec

from pincite.documents.model import Profile, ReadDocument
from pincite.store.database import Sqlite
from pincite.store.vectors import FINGERPRINT


class Wording(NamedTuple):
    """A document's own names for things."""

    names: frozenset[str]
    abbreviations: dict[str, str]


class Contents:
    def __init__(self, sqlite: Sqlite) -> None:
        self._sqlite = sqlite
        self._wordings: dict[int, Wording] = {}  # ids are never reused, and content never changes

    def find(self, content: str) -> int | None:
        found: int | None = self._sqlite.value("SELECT id FROM contents WHERE hash = ?", content)
        return found

    def insert(self, content: str, document: ReadDocument) -> int:
        row = {
            "hash": content,
            "title": document.profile.title,
            "pages": len(document.profile.sizes),
            "passages": len(document.passages),
            "unreadable_pages": document.unreadable_pages,
            "names": document.names,
            "abbreviations": document.abbreviations,
            "profile": msgspec.json.encode(document.profile).decode(),
        }
        with self._sqlite.transaction() as db:
            return int(db.table("contents").insert(row).last_pk or 0)

    def delete(self, content_id: int) -> None:
        with self._sqlite.transaction() as db:
            db.execute("DELETE FROM contents WHERE id = ?", [content_id])
        self._wordings.pop(content_id, None)

    def orphans(self) -> dict[int, str]:
        """The hashes of contents that no entry points at."""
        return dict(
            self._sqlite.rows(
                "SELECT id, hash FROM contents WHERE NOT EXISTS (SELECT 1 FROM entries WHERE content_id = contents.id)"
            )
        )

    def pages(self, content_id: int) -> tuple[int, tuple[int, ...]]:
        """How many there are, and which of them could not be read."""
        rows = self._sqlite.rows("SELECT pages, unreadable_pages FROM contents WHERE id = ?", content_id)
        return (rows[0][0], tuple(json.loads(rows[0][1]))) if rows else (0, ())

    def profile(self, content: str) -> Profile | None:
        stored = self._sqlite.value("SELECT profile FROM contents WHERE hash = ?", content)
        return msgspec.json.decode(stored, type=Profile) if stored else None

    def wordings(self, ids: Collection[int]) -> dict[int, Wording]:
        for content_id, names, abbreviations in self._sqlite.rows(
            "SELECT id, names, abbreviations FROM contents WHERE id IN (SELECT value FROM json_each(?))",
            json.dumps([content_id for content_id in ids if content_id not in self._wordings]),
        ):
            self._wordings[content_id] = Wording(frozenset(names.split()), json.loads(abbreviations))
        return {content_id: wording for content_id in ids if (wording := self._wordings.get(content_id))}

    def lacks_vectors(self, content_id: int) -> bool:
        """False as well for content that has been erased."""
        return bool(self._sqlite.value("SELECT vectors IS NOT ? FROM contents WHERE id = ?", FINGERPRINT, content_id))

    def mark_embedded(self, content_id: int) -> None:
        with self._sqlite.transaction() as db:
            db.execute("UPDATE contents SET vectors = ? WHERE id = ?", [FINGERPRINT, content_id])

    def forget_vectors(self) -> None:
        with self._sqlite.transaction() as db:
            db.execute("UPDATE contents SET vectors = NULL WHERE vectors IS NOT NULL")
