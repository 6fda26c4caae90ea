"""What each content states of its version, and how the user has arranged versions."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from pincite.documents.edition.model import Edition
from pincite.store.database import Sqlite

_decoder = msgspec.msgpack.Decoder(Edition)


class Arranged(NamedTuple):
    """The user's word on an entry. A family of one is a document that is no version of any other."""

    family: int
    place: int  # from the oldest


class Editions:
    def __init__(self, sqlite: Sqlite) -> None:
        self._sqlite = sqlite
        self._known: dict[int, Edition] = {}

    def put(self, content_id: int, edition: bytes) -> None:
        with self._sqlite.transaction() as db:
            db.execute("DELETE FROM editions WHERE content_id = ?", [content_id])
            if edition:
                db.execute("INSERT INTO editions (content_id, body) VALUES (?, ?)", [content_id, edition])

    def of(self, content: str) -> Edition | None:
        stored = self._sqlite.value(
            "SELECT body FROM editions JOIN contents ON contents.id = content_id WHERE hash = ?", content
        )
        return _decoder.decode(stored) if stored else None

    def all(self) -> dict[int, Edition]:
        """By content. A row's id is never used again, so what was decoded holds."""
        contents, known = dict(self._sqlite.rows("SELECT id, content_id FROM editions")), self._known
        unknown = json.dumps(list(contents.keys() - known.keys()))
        rows = self._sqlite.rows("SELECT id, body FROM editions WHERE id IN (SELECT value FROM json_each(?))", unknown)
        known = known | {row: _decoder.decode(body) for row, body in rows}
        self._known = known = {row: edition for row, edition in known.items() if row in contents}
        return {contents[row]: edition for row, edition in known.items()}

    def arrangements(self) -> dict[int, Arranged]:
        """By entry, so that they outlast an edit of the file."""
        rows = self._sqlite.rows("SELECT entry_id, family, place FROM arranged")
        return {entry: Arranged(family, place) for entry, family, place in rows}

    def arrange(self, oldest_first: Sequence[Sequence[int]]) -> None:
        """Make these a family. Each version comes as the entries that hold it."""
        with self._sqlite.transaction() as db:
            family = self._sqlite.value("SELECT coalesce(max(family), 0) + 1 FROM arranged")
            rows = ((entry, family, place) for place, entries in enumerate(oldest_first) for entry in entries)
            db.conn.executemany("INSERT OR REPLACE INTO arranged VALUES (?, ?, ?)", rows)
