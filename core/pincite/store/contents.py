"""What was read from a file, stored once however many entries point at it."""

import json
import time
from collections.abc import Collection
from typing import Any, NamedTuple

import msgspec

from pincite.documents.model import READER_VERSION, Layout, Profile, ReadDocument, Recognised
from pincite.store.database import Sqlite
from pincite.store.page_results import PageResults
from pincite.store.vectors import FINGERPRINTS
from pincite.text.language import Language

# Each holds the fingerprint of a content's vectors, NULL while they are pending, or LOST.
VECTOR_COLUMNS: dict[Language, str] = {"english": "vectors", "other": "other_vectors"}
LOST = "lost"
_AMONG = "IN (SELECT value FROM json_each(?))"


class Wording(NamedTuple):
    """A document's own names for things."""

    names: frozenset[str]
    abbreviations: dict[str, str]


class Contents:
    def __init__(self, sqlite: Sqlite) -> None:
        self._sqlite = sqlite
        self.recognised = PageResults(sqlite, "recognised", Recognised)
        self.layouts = PageResults(sqlite, "layouts", Layout)
        self._wordings: dict[tuple[int, int], Wording] = {}  # by id, which is never reused, and revision

    def find(self, content: str) -> int | None:
        found: int | None = self._sqlite.value("SELECT id FROM contents WHERE hash = ?", content)
        return found

    def hashes(self) -> set[str]:
        return {content for (content,) in self._sqlite.rows("SELECT hash FROM contents")}

    def is_in_library(self, content: str) -> bool:
        """Not if only the removed list holds it."""
        return bool(self._sqlite.value("SELECT 1 FROM entries WHERE content_id = ?", self.find(content)))

    def added_at(self, content: str) -> float | None:
        """None where an earlier release added it."""
        moment: float | None = self._sqlite.value("SELECT added_at FROM contents WHERE hash = ?", content)
        return moment

    def source(self, content: str) -> str | None:
        """As `Document.source`."""
        suffix: str | None = self._sqlite.value("SELECT source FROM contents WHERE hash = ?", content)
        return suffix

    def insert(self, content: str, document: ReadDocument, source: str) -> int:
        return self._insert({"hash": content, "source": source, "added_at": time.time(), **_columns(document)})

    def insert_unread(self, content: str, source: str) -> int:
        """As if the oldest of readers had found nothing in it, so that it is due to be read."""
        texts = {"title": "", "names": "", "profile": "", "unreadable_pages": "[]", "abbreviations": "{}"}
        counts = {"pages": 0, "passages": 0, "reader": 0, "had_text": 1}
        return self._insert({"hash": content, "source": source, **texts, **counts})

    def _insert(self, row: dict[str, Any]) -> int:
        with self._sqlite.transaction() as db:
            added = db.execute(f"INSERT INTO contents ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
            return int(added.lastrowid or 0)

    def revise(self, content_id: int, document: ReadDocument) -> None:
        """It has been read again, so its vectors are pending."""
        revision = {"revision": (self.revision(content_id) or 0) + 1, **dict.fromkeys(VECTOR_COLUMNS.values())}
        with self._sqlite.transaction() as db:
            db.table("contents").update(content_id, _columns(document) | revision)

    def note_new_copy(self, content_id: int, source: str) -> None:
        """Its pages have been set anew, so what was read from the old ones no longer fits."""
        with self._sqlite.transaction() as db:
            db.table("contents").update(content_id, {"source": source})
            self.recognised.delete(content_id)
            self.layouts.delete(content_id)

    def revision(self, content_id: int) -> int | None:
        """None once it has been erased."""
        found: int | None = self._sqlite.value("SELECT revision FROM contents WHERE id = ?", content_id)
        return found

    def delete(self, content_id: int) -> None:
        with self._sqlite.transaction() as db:
            db.execute("DELETE FROM contents WHERE id = ?", [content_id])
        self._wordings = {key: wording for key, wording in self._wordings.items() if key[0] != content_id}

    def orphans(self) -> dict[int, str]:
        """The hashes of contents that are neither in the library nor in the removed list."""
        return dict(
            self._sqlite.rows(
                """SELECT id, hash FROM contents WHERE NOT EXISTS (SELECT 1 FROM entries WHERE content_id = contents.id)
                   AND NOT EXISTS (SELECT 1 FROM removed WHERE content_id = contents.id)"""
            )
        )

    def profile(self, content: str) -> Profile | None:
        stored = self._sqlite.value("SELECT profile FROM contents WHERE hash = ?", content)
        return msgspec.json.decode(stored, type=Profile) if stored else None

    def wordings(self, ids: Collection[int]) -> dict[int, Wording]:
        keys, known = (
            self._sqlite.rows(f"SELECT id, revision FROM contents WHERE id {_AMONG}", _json(ids)),
            self._wordings,
        )
        for content_id, revision, names, abbreviations in self._sqlite.rows(
            f"SELECT id, revision, names, abbreviations FROM contents WHERE id {_AMONG}",
            _json([key[0] for key in keys if key not in known]),
        ):
            known[content_id, revision] = Wording(frozenset(names.split()), json.loads(abbreviations))
        return {key[0]: known[key] for key in keys if key in known}

    def mark_embedded(self, ids: Collection[int], language: Language) -> None:
        self._mark(language, FINGERPRINTS[language], f"id {_AMONG}", _json(ids))

    def mark_lost(self, language: Language, ids: Collection[int] | None = None) -> None:
        """Without `ids`, all that had vectors."""
        had_vectors = f"{VECTOR_COLUMNS[language]} = ? AND (? OR id {_AMONG})"
        self._mark(language, LOST, had_vectors, FINGERPRINTS[language], ids is None, _json(ids or ()))

    def mark_pending(self, content_id: int, language: Language) -> None:
        self._mark(language, None, f"id = ? AND {VECTOR_COLUMNS[language]} != ?", content_id, FINGERPRINTS[language])

    def _mark(self, language: Language, state: str | None, where: str, *parameters: object) -> None:
        if self._sqlite.value(f"SELECT 1 FROM contents WHERE {where}", *parameters):
            with self._sqlite.transaction() as db:
                db.execute(f"UPDATE contents SET {VECTOR_COLUMNS[language]} = ? WHERE {where}", [state, *parameters])


def _columns(document: ReadDocument) -> dict[str, Any]:
    return {
        "title": document.profile.title,
        "pages": len(document.profile.sizes),
        "passages": len(document.passages),
        "other_passages": sum(passage.language == "other" for passage in document.passages),
        "unreadable_pages": _json(document.unreadable_pages),
        "to_recognise": _json(document.to_recognise),
        "to_reread": _json(document.to_reread),
        "names": document.names,
        "abbreviations": json.dumps(document.abbreviations),
        "profile": msgspec.json.encode(document.profile).decode(),
        "reader": READER_VERSION,
        **({"had_text": 1} if document.passages else {}),
    }


def _json(numbers: Collection[int]) -> str:
    return json.dumps(list(numbers))
