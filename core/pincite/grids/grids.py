"""Stored grids. Each is a conversation of the kind "comparison", whose answers have a row and a column."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pincite.errors import UsageError
from pincite.grids.model import Cell, Column, Filling, Grid, Question, Row
from pincite.limits import GRID_CELLS
from pincite.store.answer import Answer
from pincite.store.document import Document
from pincite.store.history import History
from pincite.store.review import review_of
from pincite.store.selection import Name, select
from pincite.store.store import Store
from pincite.store.traces import Traces
from pincite.text.typed import checked_note
from pincite.versions.versions import Versions


class Grids:
    def __init__(self, store: Store, history: History, versions: Versions) -> None:
        self._sqlite, self._catalog, self._history = store.sqlite, store.catalog, history
        self._versions = versions

    def create(self, questions: Sequence[Question], documents: Iterable[Name], title: str = "") -> int:
        """An empty grid, for `Library.fill`. It is renamed and deleted as any conversation is."""
        more = f" and {len(questions) - 1} more" if len(questions) > 1 else ""
        title = title or (f"Compare: {questions[0].text}{more}" if questions else "Grid")
        with self._sqlite.transaction():
            grid = self._history.start(title, "comparison")
            self.add(grid, questions, documents)
        return grid

    def get(self, grid: int) -> Grid:
        title = self._title(grid)
        places = self._sqlite.rows(
            """SELECT answer_id, row_id, column_id, grid_cells.content, was_indexed, correction
               FROM grid_cells JOIN grid_rows ON grid_rows.id = row_id LEFT JOIN reviews USING (answer_id)
               WHERE grid = ? ORDER BY row_id, answer_id DESC""",
            grid,
        )
        answers = {answer.id: answer for answer in self._history.answers(grid)}
        fillings: dict[tuple[int, int], tuple[Filling, ...]] = defaultdict(tuple)
        superseding = self._versions.superseding()
        for answer_id, row, column, content, was_indexed, correction in places:
            if answer_id in answers:  # or it was erased between the two queries
                answer = superseding.rechecked(answers[answer_id])
                fillings[row, column] += (Filling(answer, content, bool(was_indexed), review_of(correction)),)
        return Grid(grid, title, self._rows("grid = ?", grid), self._columns(grid), dict(fillings))

    def add(
        self,
        grid: int,
        questions: Iterable[Question] = (),
        documents: Iterable[Name] | None = (),
        collection: str | None = None,
    ) -> None:
        """Columns and rows; None is all documents. What the grid has already is passed over."""
        with self._sqlite.transaction() as db:
            self._title(grid)
            held = {row.document.content or row.document.id for row in self._rows("grid = ?", grid) if row.document}
            for document in select(self._catalog.documents(), documents, collection):
                if (document.content or document.id) not in held:
                    held.add(document.content or document.id)
                    db.execute(
                        "INSERT INTO grid_rows (grid, entry_id, name, content) VALUES (?, ?, ?, ?)",
                        [grid, document.id, document.name, document.content or ""],
                    )
            db.conn.executemany(
                """INSERT OR IGNORE INTO grid_columns (grid, question, is_section, position)
                   SELECT :grid, :text, :is_section, coalesce(max(position), 0) + 1
                   FROM grid_columns WHERE grid = :grid""",
                [{"grid": grid, **vars(question)} for question in questions],
            )
            if len(held) * len(self._columns(grid)) > GRID_CELLS:
                raise UsageError(f"A grid can have at most {GRID_CELLS:,} cells.", "Choose fewer documents.")

    def remove(self, rows: Iterable[int] = (), columns: Iterable[int] = ()) -> None:
        """With their answers, and what the user has said of those."""
        rows_among = "IN (SELECT value FROM json_each(:rows))"
        columns_among = "IN (SELECT value FROM json_each(:columns))"
        ids = {"rows": str(list(rows)), "columns": str(list(columns))}
        with self._sqlite.transaction() as db:
            own = f"SELECT answer_id FROM grid_cells WHERE row_id {rows_among} OR column_id {columns_among}"
            db.execute(f"DELETE FROM answers WHERE id IN ({own})", ids)
            db.execute(f"DELETE FROM grid_rows WHERE id {rows_among}", ids)
            db.execute(f"DELETE FROM grid_columns WHERE id {columns_among}", ids)
        self._sqlite.erase_traces()

    def order_columns(self, columns: Sequence[int]) -> None:
        with self._sqlite.transaction() as db:
            db.conn.executemany("UPDATE grid_columns SET position = ? WHERE id = ?", enumerate(columns))

    def verify(self, answer_id: int) -> None:
        self.correct(answer_id, "")

    def correct(self, answer_id: int, correction: str) -> None:
        """It takes the place of what the user said of that answer before."""
        correction = checked_note(correction)
        with self._sqlite.transaction() as db:
            db.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?)", [self._history.answer(answer_id).id, correction])

    def withdraw(self, answer_id: int) -> None:
        """The tick or the correction."""
        with self._sqlite.transaction() as db:
            db.execute("DELETE FROM reviews WHERE answer_id = ?", [answer_id])

    def current_row(self, cell: Cell) -> Row | None:
        """None if the cell has been removed from its grid since."""
        where, ids = "id = ? AND EXISTS (SELECT 1 FROM grid_columns WHERE id = ?)", (cell.row.id, cell.column.id)
        was = cell.row.document
        now = self._catalog.document(was.id) if was else None
        if was and now and now.path == was.path:  # as it nearly always is, which spares reading the whole catalogue
            is_in_grid = self._sqlite.value(f"SELECT 1 FROM grid_rows WHERE {where}", *ids)
            return replace(cell.row, document=replace(now, name=was.name)) if is_in_grid else None
        return next(iter(self._rows(where, *ids)), None)

    def put(self, grid: int, cell: Cell, asked: Document, answer: Answer) -> Answer | None:
        """Stores nothing if the cell or the document has been removed meanwhile."""
        with self._sqlite.transaction() as db:
            row = self.current_row(cell)
            if row is None or row.document is None:
                return None
            stored = self._history.save(answer, grid)
            db.execute(
                "INSERT INTO grid_cells VALUES (?, ?, ?, ?, ?)",
                [stored.id, row.id, cell.column.id, asked.content, asked.is_finished],
            )
            db.table("grid_rows").update(row.id, {"entry_id": asked.id, "name": asked.name, "content": asked.content})
        return stored

    def erase(self, traces: Traces) -> None:
        """The rows of documents that are being erased, and their names in what the user wrote."""
        stored = self._sqlite.rows("SELECT id, name, content FROM grid_rows")
        documents = {row.id: row.document for row in self._rows("1")}
        self.remove(rows=[row for row, name, content in stored if traces.is_of(documents.get(row), content, name)])
        for table, column in (("grid_columns", "question"), ("reviews", "correction"), ("checklists", "name")):
            traces.strike_names(self._sqlite, table, column)
        traces.strike_names(self._sqlite, "checklist_questions", "question")

    def _title(self, grid: int) -> str:
        conversation = self._history.conversation(grid)
        if conversation.kind != "comparison":
            raise UsageError(f"Conversation {grid} is not a grid.")
        return conversation.title

    def _columns(self, grid: int) -> list[Column]:
        rows = self._sqlite.rows(
            "SELECT id, question, is_section FROM grid_columns WHERE grid = ? ORDER BY position", grid
        )
        return [Column(column, Question(text, bool(is_section))) for column, text, is_section in rows]

    def _rows(self, where: str, *parameters: object) -> list[Row]:
        """A document that left the library and came back is another entry, so it is known by content or name."""
        library = self._catalog.documents()
        by_entry, by_name = {d.id: d for d in library}, {d.name: d for d in library}
        by_content = {d.content: d for d in library}
        stored = self._sqlite.rows(
            f"SELECT id, entry_id, name, content FROM grid_rows WHERE {where} ORDER BY id", *parameters
        )
        rows = []
        for row, entry, name, content in stored:
            document = by_entry.get(entry) or by_content.get(content) or by_name.get(name)
            rows.append(Row(row, document.name if document else name, document))
        return rows
