"""Stored lists. An item is a copy, so it outlives the conversation that it came from."""

from collections.abc import Sequence
from dataclasses import replace

from pincite.answers.staleness import superseded_note
from pincite.errors import UsageError
from pincite.kept.model import Item, KeptList
from pincite.store.answer import Answer, Evidence, Sentence
from pincite.store.contents import Contents
from pincite.store.database import Sqlite
from pincite.store.history import History, decoded, encoded
from pincite.store.review import review_of
from pincite.store.traces import Traces
from pincite.text.typed import checked_name, checked_note
from pincite.versions.versions import Versions

FIRST_TITLE = "Findings"


class KeptLists:
    def __init__(self, sqlite: Sqlite, history: History, versions: Versions) -> None:
        self._sqlite, self._history, self._contents = sqlite, history, Contents(sqlite)
        self._versions = versions

    def titles(self) -> dict[int, str]:
        """By id, the newest first."""
        return dict(self._sqlite.rows("SELECT id, title FROM kept_lists ORDER BY id DESC"))

    def get(self, kept: int) -> KeptList:
        rows = self._sqlite.rows(
            """SELECT id, answer_id, body, note, last_correction, last_objection FROM kept_items
               WHERE list = ? ORDER BY position""",
            kept,
        )
        items, superseding = [], self._versions.superseding()
        for item, answer_id, body, note, correction, objection in rows:
            # While its answer is in the history, an item shows what the user says of that answer now.
            review = self._history.review(answer_id) if answer_id else review_of(correction)
            objection = self._history.objection(answer_id) if answer_id else objection or ""
            answer = superseding.rechecked(decoded(body))
            warning = superseded_note(answer, self._contents) or superseding.warning(answer)
            items.append(Item(item, answer, note, review, objection, warning))
        return KeptList(kept, self._title(kept), items)

    def create(self, title: str = FIRST_TITLE) -> int:
        with self._sqlite.transaction() as db:
            return int(db.table("kept_lists").insert({"title": checked_name(title)}).last_pk or 0)

    def rename(self, kept: int, title: str) -> None:
        with self._sqlite.transaction() as db:
            self._title(kept)
            db.table("kept_lists").update(kept, {"title": checked_name(title)})

    def delete(self, kept: int) -> None:
        self._title(kept)
        self._delete("kept_lists", [kept])

    def keep_answer(self, kept: int, answer_id: int, note: str = "") -> int:
        """Returns the item. An answer is in a list once."""
        with self._sqlite.transaction():
            item = self._sqlite.value("SELECT id FROM kept_items WHERE list = ? AND answer_id = ?", kept, answer_id)
            if item is None:
                return self._keep(kept, self._history.answer(answer_id), note)
            if note:
                self.set_note(item, note)
            return int(item)

    def keep_passage(self, kept: int, passage: Evidence, note: str = "") -> int:
        quote = Sentence(f"“{passage.text}”", (1,))
        answer = Answer("", "section", (quote,), (replace(passage, n=1),), document=passage.document)
        return self._keep(kept, answer, note)

    def set_note(self, item: int, note: str) -> None:
        with self._sqlite.transaction() as db:
            db.execute("UPDATE kept_items SET note = ? WHERE id = ?", [checked_note(note), item])

    def order(self, items: Sequence[int]) -> None:
        """Takes all the items of a list."""
        with self._sqlite.transaction() as db:
            db.conn.executemany("UPDATE kept_items SET position = ? WHERE id = ?", enumerate(items))

    def remove(self, item: int) -> None:
        self._delete("kept_items", [item])

    def erase(self, traces: Traces) -> None:
        """The items that quote or name documents that are being erased, and their names in what the user wrote."""
        stored = self._sqlite.rows("SELECT id, body FROM kept_items")
        self._delete("kept_items", [item for item, body in stored if traces.are_in(body)])
        traces.strike_names(self._sqlite, "kept_lists", "title")
        for column in ("note", "last_correction", "last_objection"):
            traces.strike_names(self._sqlite, "kept_items", column)

    def _keep(self, kept: int, answer: Answer, note: str) -> int:
        with self._sqlite.transaction() as db:
            self._title(kept)
            last = self._sqlite.value("SELECT max(position) FROM kept_items WHERE list = ?", kept) or 0
            row = {"list": kept, "position": last + 1, "answer_id": answer.id or None, "body": encoded(answer)}
            return int(db.table("kept_items").insert({**row, "note": checked_note(note)}).last_pk or 0)

    def _delete(self, table: str, ids: list[int]) -> None:
        with self._sqlite.transaction() as db:
            db.execute(f"DELETE FROM {table} WHERE id IN (SELECT value FROM json_each(?))", [str(ids)])
        self._sqlite.erase_traces()

    def _title(self, kept: int) -> str:
        title: str | None = self._sqlite.value("SELECT title FROM kept_lists WHERE id = ?", kept)
        if title is None:
            raise UsageError(f"There is no list {kept}.")
        return title
