"""The keyword index of the passages in one language."""

import json
from collections.abc import Collection, Iterable, Sequence

from pincite.store.database import Sqlite
from pincite.store.passages import NUMBER_BITS, id_range
from pincite.text.language import Language

HEADING_WEIGHT = 0.5
_TABLES: dict[Language, str] = {"english": "passage_terms", "other": "other_terms"}
_IN_SCOPE = f"rowid BETWEEN ? AND ? AND rowid >> {NUMBER_BITS} IN (SELECT value FROM json_each(?))"


class Keywords:
    def __init__(self, sqlite: Sqlite, language: Language) -> None:
        self._sqlite, self._table = sqlite, _TABLES[language]

    def insert(self, rows: Iterable[tuple[int, str, str]]) -> None:
        """Each row is a passage's id, then the terms of its heading and of its text."""
        with self._sqlite.transaction() as db:
            db.conn.executemany(f"INSERT INTO {self._table} (rowid, heading, text) VALUES (?, ?, ?)", rows)

    def delete(self, content_id: int) -> None:
        with self._sqlite.transaction() as db:
            db.execute(f"DELETE FROM {self._table} WHERE rowid BETWEEN ? AND ?", id_range(content_id))

    def merge(self) -> None:
        """Until it is merged, the index keeps deleted terms."""
        with self._sqlite.transaction() as db:
            db.execute(f"INSERT INTO {self._table} ({self._table}) VALUES ('optimize')")

    def matching(self, wanted: Sequence[Collection[str]], scope: Collection[int], limit: int) -> list[int]:
        """The passages, best first by BM25, that hold all terms of any of the `wanted` sets."""
        if not wanted or not scope:
            return []
        rows = self._sqlite.rows(
            f"SELECT rowid FROM {self._table} WHERE {self._table} MATCH ? AND {_IN_SCOPE} "
            f"ORDER BY bm25({self._table}, {HEADING_WEIGHT}, 1) LIMIT ?",
            " OR ".join(map(_all_of, wanted)),
            *_scope(scope),
            limit,
        )
        return [passage for (passage,) in rows]

    def spread(self, term: str, scope: Collection[int]) -> dict[int, int]:
        """How many passages of each content hold the term."""
        return dict(
            self._sqlite.rows(
                f"SELECT rowid >> {NUMBER_BITS} AS content, count(*) FROM {self._table} "
                f"WHERE {self._table} MATCH ? AND {_IN_SCOPE} GROUP BY content",
                f'"{term}"',
                *_scope(scope),
            )
        )


def _all_of(terms: Iterable[str]) -> str:
    quoted = [f'"{term}"' for term in sorted(terms)]
    return f"({' '.join(quoted)})"


def _scope(contents: Collection[int]) -> tuple[int, int, str]:
    return id_range(min(contents))[0], id_range(max(contents))[1], json.dumps(list(contents))
