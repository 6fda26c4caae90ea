"""Passages, the trees that they were cut from, and the words that they use."""

import json
from collections.abc import Iterable
from functools import lru_cache

import msgspec

from pincite.documents.model import Mark, Passage, ReadDocument
from pincite.documents.structure.model import Tree
from pincite.store.database import Sqlite

# A passage's id is its content's id followed by its own number, so that a
# document is a range of ids and a search is narrowed without a join.
NUMBER_BITS = 20
TREES_KEPT = 32

_marks, _blocks = msgspec.json.Decoder(tuple[Mark, ...]), msgspec.json.Decoder(tuple[int, ...])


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
        self._cached_tree = lru_cache(TREES_KEPT)(self._tree)

    def insert(self, content_id: int, document: ReadDocument) -> None:
        rows = (
            (i, p.page, p.last_page, p.heading, p.text, _json(p.marks), p.language, _json(p.blocks), p.lead_in)
            for i, p in enumerate(document.passages, id_range(content_id)[0])
        )
        with self._sqlite.transaction() as db:
            db.conn.executemany("INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
            db.execute("INSERT INTO trees VALUES (?, ?)", [content_id, document.tree])
            db.execute("INSERT INTO content_words (rowid, words) VALUES (?, ?)", [content_id, document.vocabulary])

    def delete(self, content_id: int) -> None:
        with self._sqlite.transaction() as db:
            db.execute("DELETE FROM passages WHERE id BETWEEN ? AND ?", id_range(content_id))
            db.execute("DELETE FROM trees WHERE content_id = ?", [content_id])
            db.execute("DELETE FROM content_words WHERE rowid = ?", [content_id])
        self._cached_tree.cache_clear()

    def tree(self, content_id: int) -> Tree:
        """Empty until what an earlier release read has been read again."""
        return self._cached_tree(
            content_id, self._sqlite.value("SELECT revision FROM contents WHERE id = ?", content_id)
        )

    def of_blocks(self, content_id: int, first: int, last: int) -> dict[int, Passage]:
        """The passages that hold any of the blocks from `first` to `last`."""
        overlap = "json_extract(blocks, '$[0]') <= ? AND json_extract(blocks, '$[#-1]') >= ?"
        return self._select(f"id BETWEEN ? AND ? AND {overlap}", *id_range(content_id), last, first)

    def merge_vocabulary(self) -> None:
        """Until it is merged, its index keeps deleted words."""
        with self._sqlite.transaction() as db:
            db.execute("INSERT INTO content_words (content_words) VALUES ('optimize')")

    def get(self, ids: Iterable[int]) -> dict[int, Passage]:
        return self._select("id IN (SELECT value FROM json_each(?))", json.dumps(list(ids)))

    def between(self, first: int, last: int) -> dict[int, Passage]:
        return self._select("id BETWEEN ? AND ?", first, last)

    def contents_with(self, word: str) -> set[int]:
        """Those whose vocabulary has the word, which is of letters alone and in lower case."""
        rows = self._sqlite.rows("SELECT rowid FROM content_words WHERE content_words MATCH ?", f'"{word}"')
        return {content_id for (content_id,) in rows}

    def words_like(self, word: str) -> list[str]:
        """The library's words with the same first letter and nearly the same length."""
        rows = self._sqlite.rows(
            "SELECT term FROM vocabulary WHERE term >= ? AND term < ? AND abs(length(term) - ?) <= 1",
            word[0],
            chr(ord(word[0]) + 1),
            len(word),
        )
        return [term for (term,) in rows]

    def _tree(self, content_id: int, _revision: int | None) -> Tree:
        stored = self._sqlite.value("SELECT body FROM trees WHERE content_id = ?", content_id)
        return Tree.decoded(stored) if stored else Tree([])

    def _select(self, where: str, *parameters: object) -> dict[int, Passage]:
        rows = self._sqlite.rows(f"SELECT * FROM passages WHERE {where} ORDER BY id", *parameters)
        return {
            i: Passage(page, last_page, heading, text, _marks.decode(marks), _blocks.decode(blocks), lead_in, language)
            for i, page, last_page, heading, text, marks, language, blocks, lead_in in rows
        }


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
