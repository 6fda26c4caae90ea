"""Named lists of questions, to put to the next document."""

from collections.abc import Sequence

from pincite.errors import UsageError
from pincite.grids.model import Question
from pincite.store.database import Sqlite
from pincite.text.typed import checked_name


class Checklists:
    def __init__(self, sqlite: Sqlite) -> None:
        self._sqlite = sqlite

    def names(self) -> list[str]:
        return [name for (name,) in self._sqlite.rows("SELECT name FROM checklists ORDER BY name")]

    def get(self, name: str) -> list[Question]:
        rows = self._sqlite.rows(
            "SELECT question, is_section FROM checklist_questions WHERE checklist = ? ORDER BY id", self._find(name)
        )
        return [Question(text, bool(is_section)) for text, is_section in rows]

    def save(self, name: str, questions: Sequence[Question], *, replace: bool = False) -> None:
        name = checked_name(name)
        if not questions:
            raise UsageError("A checklist needs a question.")
        with self._sqlite.transaction() as db:
            if replace:
                db.execute("DELETE FROM checklists WHERE name = ?", [name])
            elif self._sqlite.value("SELECT 1 FROM checklists WHERE name = ?", name):
                raise UsageError(f"There is a checklist “{name}” already.", "Choose another name, or delete that one.")
            checklist = db.table("checklists").insert({"name": name}).last_pk
            db.conn.executemany(
                "INSERT INTO checklist_questions (checklist, question, is_section) VALUES (?, ?, ?)",
                [(checklist, question.text, question.is_section) for question in questions],
            )

    def delete(self, name: str) -> None:
        with self._sqlite.transaction() as db:
            db.table("checklists").delete(self._find(name))
        self._sqlite.erase_traces()

    def _find(self, name: str) -> int:
        checklist: int | None = self._sqlite.value("SELECT id FROM checklists WHERE name = ?", checked_name(name))
        if checklist is None:
            raise UsageError(f"There is no checklist “{name}”.")
        return checklist
