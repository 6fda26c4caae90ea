"""What a slow model made of single pages. It is kept, so that reading a document again does not repeat it."""

import json
from collections.abc import Collection

import msgspec

from pincite.store.database import Sqlite


class PageResults[Result]:
    def __init__(self, sqlite: Sqlite, table: str, kind: type[Result]) -> None:
        self._sqlite, self._table, self._kind = sqlite, table, kind

    def of(self, content: str, pages: Collection[int] | None = None) -> dict[int, Result]:
        rows = self._sqlite.rows(
            f"""SELECT page, body FROM {self._table} JOIN contents ON id = content_id
                WHERE hash = ? AND (? OR page IN (SELECT value FROM json_each(?)))""",
            content,
            pages is None,
            json.dumps(list(pages or ())),
        )
        return {page: msgspec.json.decode(body, type=self._kind) for page, body in rows}

    def save(self, content_id: int, page: int, result: Result) -> None:
        with self._sqlite.transaction() as db:
            db.execute(
                f"INSERT OR REPLACE INTO {self._table} SELECT id, ?, ? FROM contents WHERE id = ?",
                [page, msgspec.json.encode(result).decode(), content_id],
            )

    def delete(self, content_id: int) -> None:
        with self._sqlite.transaction() as db:
            db.execute(f"DELETE FROM {self._table} WHERE content_id = ?", [content_id])
