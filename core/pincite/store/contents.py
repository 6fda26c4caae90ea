"""What was read from a file, stored once however many entries point at it."""

import json
from collections.abc import Collection
from typing import Any, NamedTuple

import msgspec

from pincite.documents.model import READER_VERSION, Profile, ReadDocument, Recognised
from pincite.store.database import Sqlite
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
        self._wordings: dict[tuple[int, int], Wording] = {}  # by id, which is never reused, and revision

    def find(self, content: str) -> int | None:
        found: int | None = self._sqlite.value("SELECT id FROM contents WHERE hash = ?", content)
        return found

    def hashes(self) -> set[str]:
        return {content for (content,) in self._sqlite.rows("SELECT hash FROM contents")}

    def insert(self, content: str, document: ReadDocument) -> int:
        with self._sqlite.transaction() as db:
            row = {"hash": content, **_columns(document)}
            return int(
                db.execute(f"INSERT INTO contents ({', '.join(row)}) VALUES (:{', :'.join(row)})", row).lastrowid or 0
            )

    def revise(self, content_id: int, document: ReadDocument) -> None:
        """It has been read again, so its vectors are pending."""
        revision = {"revision": (self.revision(content_id) or 0) + 1, **dict.fromkeys(VECTOR_COLUMNS.values())}
        with self._sqlite.transaction() as db:
            db.table("contents").update(content_id, _columns(document) | revision)

    def keep_as_read(self, content_id: int) -> None:
        """It cannot be read again, so the pages that still wait for recognition count as unreadable."""
        with self._sqlite.transaction() as db:
            db.execute(
                """UPDATE contents SET reader = ?, to_recognise = '[]', unreadable_pages = (
                       SELECT json_group_array(value) FROM (
                           SELECT value FROM json_each(unreadable_pages) UNION SELECT value FROM json_each(to_recognise)
                   )) WHERE id = ?""",
                [READER_VERSION, content_id],
            )

    def revision(self, content_id: int) -> int | None:
        """None once it has been erased."""
        found: int | None = self._sqlite.value("SELECT revision FROM contents WHERE id = ?", content_id)
        return found

    def delete(self, content_id: int) -> None:
        with self._sqlite.transaction() as db:
            db.execute("DELETE FROM contents WHERE id = ?", [content_id])
        self._wordings = {key: wording for key, wording in self._wordings.items() if key[0] != content_id}

    def orphans(self) -> dict[int, str]:
        """The hashes of contents that no entry points at."""
        return dict(
            self._sqlite.rows(
                "SELECT id, hash FROM contents WHERE NOT EXISTS (SELECT 1 FROM entries WHERE content_id = contents.id)"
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

    def recognised(self, content: str, pages: Collection[int] | None = None) -> dict[int, Recognised]:
        rows = self._sqlite.rows(
            f"""SELECT page, body FROM recognised JOIN contents ON id = content_id
                WHERE hash = ? AND (? OR page {_AMONG})""",
            content,
            pages is None,
            _json(pages or ()),
        )
        return {page: msgspec.json.decode(body, type=Recognised) for page, body in rows}

    def save_recognised(self, content_id: int, page: int, recognised: Recognised) -> None:
        with self._sqlite.transaction() as db:
            db.execute(
                "INSERT OR REPLACE INTO recognised SELECT id, ?, ? FROM contents WHERE id = ?",
                [page, msgspec.json.encode(recognised).decode(), content_id],
            )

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
        "names": document.names,
        "abbreviations": json.dumps(document.abbreviations),
        "profile": msgspec.json.encode(document.profile).decode(),
        "reader": READER_VERSION,
    }


def _json(numbers: Collection[int]) -> str:
    return json.dumps(list(numbers))
