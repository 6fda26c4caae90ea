"""The grid pane: the table, the current cell under it, and the box that adds a question."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QSplitter, QStackedWidget, QWidget

from pincite import Document, Library, Question, counted
from pincite_desktop.conversation.card_actions import CardActions
from pincite_desktop.grid.cell_panel import CellPanel
from pincite_desktop.grid.choosing import choose_documents
from pincite_desktop.grid.menus import GridMenus
from pincite_desktop.grid.session import GridSession
from pincite_desktop.grid.table import GridTable
from pincite_desktop.jobs import Jobs
from pincite_desktop.picker_bar import PickerBar, menu_under
from pincite_desktop.theme import LARGE, MEDIUM
from pincite_desktop.widgets import button, column, empty_state, label, named, popup, row

FORMATS = ("xlsx", "pdf", "csv", "md")
ADVICE = "Type a question below, or choose a checklist. Each document gets a row, and each question a column."
SETTLE_MS = 60  # so that a held arrow key does not open every page on its way


class GridPane(QWidget):
    evidence_outdated = Signal()
    nearest_opened = Signal(object)  # of a cell in which nothing was found

    def __init__(self, library: Library, jobs: Jobs, actions: CardActions) -> None:
        super().__init__()
        self._library, self._jobs, self._actions = library, jobs, actions
        self._documents: list[Document] = []
        self._ticked: list[int] = []
        self._chosen: list[int] | None = None  # for a new grid, in place of the ticked ones
        self._dropped: list[Path] = []  # files whose documents are awaited
        self._arrived: set[int] = set()
        self._typed = ""
        self._answer_wanted: int | None = None
        self._evidence_of: int | None = None
        self.session = GridSession(library, jobs, self)
        self._menus = GridMenus(library, self.session, self)
        self.bar, self.table = PickerBar("grid", self._menus.of_grid), GridTable()
        self.panel = CellPanel(library, jobs, actions)
        self.question = named(QLineEdit(placeholderText="Add a question, or a key section's title"), "Grid question")
        self.hint, self._scope = label(role="note"), label(role="muted")
        self.fill_button = button("Fill", self._fill_or_stop, "primary")
        self._checklists = button("Checklists", self._open_checklists)
        self._settled = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._lay_out()
        self._connect()
        self._show()

    def set_documents(self, documents: list[Document], ticked: list[Document]) -> None:
        self._documents, self._ticked = documents, [document.id for document in ticked]
        self._add_dropped()
        if self.isVisible():
            self.session.reload()

    def open(self, grid: int | None, answer_id: int | None = None) -> None:
        self._chosen, self._dropped, self._answer_wanted = None, [], answer_id
        self._arrived.clear()
        self.hint.hide()
        self.session.open(grid)
        self.question.setFocus()

    def compare(self, question: str) -> None:
        """A new grid, of the ticked documents."""
        self.open(None)
        self._ask_text(question)

    def expect(self, paths: Sequence[Path]) -> None:
        """Their documents get rows, once the library has them."""
        self._dropped += [path.resolve() for path in paths]
        self._add_dropped()

    def export(self) -> None:
        grid = self.session.loaded.grid
        if grid.id:
            self.panel.save_typed()
            self._actions.export(grid.title, partial(self._library.export.conversation, grid.id), FORMATS)

    def keep_current(self) -> None:
        if (cell := self.table.current) and cell.answer:
            self._actions.keep_wanted.emit(cell.answer)

    def showEvent(self, event: QShowEvent) -> None:
        self.session.reload()

    def hideEvent(self, event: QHideEvent) -> None:
        self.panel.save_typed()

    def _lay_out(self) -> None:
        self._scope.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._split = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        for place, (part, share) in enumerate(((self.table, 3), (self.panel, 1))):
            self._split.addWidget(part)
            self._split.setStretchFactor(place, share)
        self._split.setSizes([400, 130])
        self._pages = QStackedWidget()
        self._pages.addWidget(empty_state("Ask many documents the same questions", ADVICE, self._scope))
        self._pages.addWidget(self._split)
        self.hint.hide()
        tools = row(self.question, button("Documents…", self._choose_documents), self._checklists, self.fill_button)
        footer = column(self.hint, tools)
        footer.setContentsMargins(LARGE, MEDIUM, LARGE, MEDIUM)
        layout = column(self.bar, self._pages, footer, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _connect(self) -> None:
        self.session.changed.connect(self._show)
        self.session.added.connect(self._forget_typed)
        self.session.failed.connect(self._show_hint)
        self.bar.chosen.connect(self.open)
        self.bar.new_wanted.connect(lambda: self.open(None))
        self.bar.export_wanted.connect(self.export)
        self.question.returnPressed.connect(lambda: self._ask_text(self.question.text()))
        self.question.textEdited.connect(self.hint.hide)
        self.table.moved.connect(self._settled.start)
        self._settled.timeout.connect(self._show_current)
        self.table.clicked.connect(self._show_evidence)
        self.table.verify_wanted.connect(lambda: self._with_current(self.panel.verified.click))
        self.table.correction_wanted.connect(lambda: self._with_current(self.panel.start_correcting))
        self.table.menu_wanted.connect(self._open_menu)
        self.panel.change_wanted.connect(self.session.change)
        self.panel.finished.connect(self.table.setFocus)

    def _for_new_grid(self) -> list[int]:
        wanted = set(self._ticked if self._chosen is None else self._chosen)
        return [document.id for document in self._documents if document.id in wanted]

    def _ask_text(self, text: str) -> None:
        self._typed = text
        self.question.clear()
        self._ask(lambda: [self._library.question(text)])

    def _ask(self, questions: Callable[[], Sequence[Question]]) -> None:
        self.hint.hide()
        if self.session.is_new and not self._for_new_grid():
            self._show_hint("Choose some documents first.")
        else:
            self.session.add(questions, self._for_new_grid() if self.session.is_new else [])

    def _add_documents(self, documents: list[int]) -> None:
        if self.session.is_new:
            self._chosen = documents
            self._show()
        else:
            self.session.add(list, documents)

    def _add_dropped(self) -> None:
        readable = (document for document in self._documents if document.content and document.id not in self._arrived)
        arrived = [document.id for document in readable if any(map(document.path.is_relative_to, self._dropped))]
        self._arrived.update(arrived)
        if arrived:
            self._add_documents([*(self._chosen or []) * self.session.is_new, *arrived])

    def _choose_documents(self) -> None:
        held = {row.document.id for row in self.session.loaded.grid.rows if row.document}
        others = [d for d in self._documents if d.id not in held and d.state != "failed"]
        ticked = self._for_new_grid() if self.session.is_new else []
        if others:
            choose_documents(self, others, set(ticked), self._add_documents)
        else:
            self._show_hint("The library has no other documents. Drop files here to add them.")

    def _open_checklists(self) -> None:
        self._jobs.run(
            self._library.checklists.names,
            lambda names: self._menus.of_checklists(menu_under(self._checklists), names, self._ask),
        )

    def _open_menu(self, where: QPoint) -> None:
        if cell := self.table.current:
            self._menus.of_cell(popup(self.table, where), cell)

    def _fill_or_stop(self) -> None:
        (self.session.stop if self.session.filling else self.session.fill)()

    def _show(self) -> None:
        loaded, is_filling = self.session.loaded, self.session.filling is not None
        grid = loaded.grid
        self.bar.offer(loaded.titles, grid.id or None)
        self.table.cells.is_filling = is_filling
        self.table.show_grid(grid)
        self._pages.setCurrentIndex(bool(grid.rows and grid.columns))
        count = len(grid.rows) if grid.id else len(self._for_new_grid())
        self._scope.setText(f"It will be asked of {counted(count, 'document')}. “Documents…” changes that.")
        left = f" ({loaded.due:,} left)" if loaded.due else ""
        self.fill_button.setText(f"Stop{left}" if is_filling else f"Fill {counted(loaded.due, 'cell')}")
        self.fill_button.setAccessibleName(self.fill_button.text())
        self.fill_button.setVisible(is_filling or loaded.due > 0)
        for cell in grid.cells() if self._answer_wanted else ():
            if any(filling.answer.id == self._answer_wanted for filling in cell.fillings):
                self._answer_wanted = None
                self.table.setCurrentIndex(self.table.cells.index_of(cell.row.id, cell.column.id))
        self._show_current()

    def _with_current(self, act: Callable[[], None]) -> None:
        self._show_current()
        act()

    def _show_current(self) -> None:
        cell = self.table.current
        self.panel.show_cell(cell)
        answer_id = cell.latest.id if cell and cell.latest else None
        if answer_id != self._evidence_of and self.isVisible():
            self._evidence_of = answer_id
            self._show_evidence()

    def _show_evidence(self) -> None:
        cell = self.table.current
        answer = cell.latest if cell else None
        if answer and answer.cited:
            self._actions.evidence_opened.emit(answer.evidence, 0)
        elif answer and answer.nearest:
            self.nearest_opened.emit(answer.nearest)
        else:
            self.evidence_outdated.emit()

    def _forget_typed(self) -> None:
        self._typed = ""

    def _show_hint(self, text: str) -> None:
        self.question.setText(self.question.text() or self._typed)
        self._forget_typed()
        self.hint.setText(text)
        self.hint.show()
