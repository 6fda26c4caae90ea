"""Passages and their keyword index."""

import json
from collections.abc import Collection, Iterable, Sequence

import msgspec

from pincite.documents.model import Mark, Passage, ReadDocument
from pincite.store.database import Sqlite

# A passage's id is its content's id followed by its own number, so that a
# document is a range of ids and a search is narrowed without a join.
NUMBER_BITS = 20
HEADING_WEIGHT = 0.5

_IN_SCOPE = f"rowid BETWEEN ? AND ? AND rowid >> {NUMBER_BITS} IN (SELECT value FROM json_each(?))"
_marks = msgspec.json.Decoder(tuple[Mark, ...])


def content_of(passage_id: int) -> int:
    return passage_id >> NUMBER_BITS


def number_of(passage_id: int) -> int:
    return passage_id % (1 << NUMBER_BITS)


def id_range(content_id: int) -> tuple[int, int]:
    """First and last possible id, both included."""
    return content_id << NUMBER_BITS, ((content_id + 1) << NUMBER_BITS) - 1


class Passages:
    def __init__(self, sqlite: Sqlite) -> None:
        self._sqlite = sqlite

    def insert(self, content_id: int, document: ReadDocument) -> None:
        first, _ = id_range(content_id)
        with self._sqlite.transaction() as db:
            db.conn.executemany(
                "INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?)",
                (
                    (
                        i,
                        p.page,
                        p.last_page,
                        p.heading,
                        p.text,
                        msgspec.json.encode(p.marks).decode(),
                        p.continues_list,
                    )
                    for i, p in enumerate(document.passages, first)
                ),
            )
            db.conn.executemany(
                "INSERT INTO passage_terms (rowid, heading, text) VALUES (?, ?, ?)",
                ((i, *found) for i, found in enumerate(document.terms, first)),
            )
            db.execute("INSERT INTO content_words (rowid, words) VALUES (?, ?)", [content_id, document.vocabulary])

    def delete(self, content_id: int) -> None:
        with self._sqlite.transaction() as db:
            db.execute("DELETE FROM passages WHERE id BETWEEN ? AND ?", id_range(content_id))
            db.execute("DELETE FROM passage_terms WHERE rowid BETWEEN ? AND ?", id_range(content_id))
            db.execute("DELETE FROM content_words WHERE rowid = ?", [content_id])
            for index in ("passage_terms", "content_words"):  # until merged, an index keeps deleted terms
                db.execute(f"INSERT INTO {index} ({index}) VALUES ('optimize')")

    def get(self, ids: Iterable[int]) -> dict[int, Passage]:
        return self._select("id IN (SELECT value FROM json_each(?))", json.dumps(list(ids)))

    def between(self, first: int, last: int) -> dict[int, Passage]:
        return self._select("id BETWEEN ? AND ?", first, last)

    def matching(self, wanted: Sequence[Collection[str]], scope: Collection[int], limit: int) -> list[int]:
        """The passages, best first by BM25, that hold all terms of any of the `wanted` sets."""
        if not wanted or not scope:
            return []
        rows = self._sqlite.rows(
            f"SELECT rowid FROM passage_terms WHERE passage_terms MATCH ? AND {_IN_SCOPE} "
            f"ORDER BY bm25(passage_terms, {HEADING_WEIGHT}, 1) LIMIT ?",
            " OR ".join("(" + " ".join(f'"{term}"' for term in sorted(form)) + ")" for form in wanted),
            *_scope(scope),
            limit,
        )
        return [passage for (passage,) in rows]

    def spread(self, term: str, scope: Collection[int]) -> dict[int, int]:
        """How many passages of each content hold the term."""
        return dict(
            self._sqlite.rows(
                f"SELECT rowid >> {NUMBER_BITS} AS content, count(*) FROM passage_terms "
                f"WHERE passage_terms MATCH ? AND {_IN_SCOPE} GROUP BY content",
                f'"{term}"',
                *_scope(scope),
            )
        )

    def words_like(self, word: str) -> list[str]:
        """The library's words with the same first letter and nearly the same length."""
        rows = self._sqlite.rows(
            "SELECT term FROM vocabulary WHERE term >= ? AND term < ? AND abs(length(term) - ?) <= 1",
            word[0],
            chr(ord(word[0]) + 1),
            len(word),
        )
        return [term for (term,) in rows]

    def _select(self, where: str, *parameters: object) -> dict[int, Passage]:
        rows = self._sqlite.rows(f"SELECT * FROM passages WHERE {where} ORDER BY id", *parameters)
        return {row[0]: Passage(row[1], row[2], row[3], row[4], _marks.decode(row[5]), bool(row[6])) for row in rows}


def _scope(contents: Collection[int]) -> tuple[int, int, str]:
    return id_range(min(contents))[0], id_range(max(contents))[1], json.dumps(list(contents))
