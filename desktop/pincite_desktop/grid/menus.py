"""The menus of a grid, of a cell, and of checklists."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from pincite import Cell, Library, Question
from pincite_desktop import dialogs
from pincite_desktop.grid.session import GridSession
from pincite_desktop.widgets import add_command

GOES_WITH_IT = "Its answers, ticks and corrections go with it."


class GridMenus:
    def __init__(self, library: Library, session: GridSession, pane: QWidget) -> None:
        self._library, self._session, self._pane = library, session, pane

    def of_grid(self, menu: QMenu) -> None:
        grid, history = self._session.loaded.grid, self._library.history

        def rename(title: str) -> None:
            self._session.change(partial(history.rename, grid.id, title))

        add_command(menu, "Rename…", lambda: dialogs.ask_name(self._pane, "Rename grid", grid.title, rename))
        if not self._session.filling:
            add_command(
                menu, "Ask again, but for verified and corrected cells", lambda: self._session.fill([*grid.cells()])
            )
        add_command(menu, "Delete…", self._confirming("Delete", grid.title, partial(history.delete, grid.id)))

    def of_cell(self, menu: QMenu, cell: Cell) -> None:
        grids, columns = self._library.grids, [column.id for column in self._session.loaded.grid.columns]
        if cell.can_be_refilled and not self._session.filling:
            add_command(menu, "Ask again", lambda: self._session.fill([cell]))
        if cell.review and cell.answer:
            withdraw = partial(grids.withdraw, cell.answer.id)
            what = "correction" if cell.review.correction else "tick"
            add_command(menu, f"Withdraw my {what}", partial(self._session.change, withdraw))
        menu.addSeparator()
        place = columns.index(cell.column.id)
        others = [column for column in columns if column != cell.column.id]
        for text, target in (("Move this question left", place - 1), ("Move this question right", place + 1)):
            if 0 <= target < len(columns):
                order = [*others[:target], cell.column.id, *others[target:]]
                add_command(menu, text, partial(self._session.change, partial(grids.order_columns, order)))
        for text, name, remove in (
            ("Remove this question…", cell.column.question.text, partial(grids.remove, columns=[cell.column.id])),
            ("Remove this row…", cell.row.name, partial(grids.remove, rows=[cell.row.id])),
        ):
            add_command(menu, text, self._confirming("Remove", name, remove))

    def of_checklists(
        self, menu: QMenu, names: Sequence[str], ask: Callable[[Callable[[], Sequence[Question]]], None]
    ) -> None:
        checklists = self._library.checklists
        questions = [column.question for column in self._session.loaded.grid.columns]
        for name in names:
            add_command(menu, f"Ask “{name}”", partial(ask, partial(checklists.get, name)))
        sections = menu.addMenu("Ask for key sections")
        for template in self._library.templates.readable().values():
            own = [Question(section.title, is_section=True) for section in template.sections]
            add_command(sections, template.title, partial(ask, own.copy))
        menu.addSeparator()
        if questions:
            save = partial(self._save_checklist, questions, names)
            title = "Save these questions as a checklist"
            add_command(menu, f"{title}…", lambda: dialogs.ask_name(self._pane, title, "", save))
        if names:
            deleting = menu.addMenu("Delete a checklist")
            for name in names:
                delete = partial(checklists.delete, name)
                add_command(deleting, f"{name}…", self._confirming("Delete", name, delete, "Your grids stay."))

    def _save_checklist(self, questions: Sequence[Question], names: Sequence[str], name: str) -> None:
        save = partial(self._library.checklists.save, name, questions)
        if name.strip().lower() in map(str.lower, names):
            self._confirming("Replace", name, partial(save, replace=True), "It gets this grid's questions.")()
        else:
            self._session.change(save)

    def _confirming(
        self, verb: str, name: str, work: Callable[[], object], consequence: str = GOES_WITH_IT
    ) -> Callable[[], None]:
        change = partial(self._session.change, work)
        return partial(dialogs.confirm, self._pane, f"{verb} “{name}”?", consequence, verb, change)
