"""The pane of kept lists: their items in order, and the current one beside them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QStackedWidget, QWidget

from pincite import Answer, Evidence, Item, KeptList, Library, in_brief
from pincite_desktop import dialogs
from pincite_desktop.conversation.card_actions import CardActions
from pincite_desktop.jobs import Job, Jobs
from pincite_desktop.kept.item_panel import ItemPanel
from pincite_desktop.picker_bar import PickerBar
from pincite_desktop.theme import LARGE, SMALL
from pincite_desktop.widgets import IconButton, add_command, button, column, empty_state, frame, named, row

ADVICE = (
    "Click the bookmark on an answer, or select text in a document and keep it. "
    "Add your notes here, put it all in order, and export it as one evidence pack."
)
ID = Qt.ItemDataRole.UserRole
NO_LIST = KeptList(0, "", [])


class KeptPane(QWidget):
    evidence_outdated = Signal()
    passage_opened = Signal(object)

    def __init__(self, library: Library, jobs: Jobs, actions: CardActions) -> None:
        super().__init__()
        self._library, self._kept, self._jobs, self._actions = library, library.kept, jobs, actions
        self._chosen: int | None = None  # None for the newest list
        self._shown = NO_LIST
        self._loading = Job()
        self.bar, self.panel = PickerBar("list", self._fill_menu), ItemPanel()
        self.bar.chosen.connect(self._open)
        self.bar.new_wanted.connect(lambda: dialogs.ask_name(self, "New list", "", self._create))
        self.bar.export_wanted.connect(self.export)
        self.panel.evidence_opened.connect(self._open_evidence)
        self.panel.noted.connect(lambda item, note: self._change(partial(self._kept.set_note, item, note)))
        self.items = named(QListWidget(), "Kept items")
        self.items.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.items.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.items.model().rowsMoved.connect(self._save_order)
        self.items.currentItemChanged.connect(self._show_current)
        tools = row(
            IconButton("up", "Move up", lambda: self._move(-1)),
            IconButton("down", "Move down", lambda: self._move(1)),
            None,
            button("Remove…", self.remove_current),
            spacing=SMALL,
        )
        body = row(column(self.items, tools), self.panel, spacing=LARGE)
        body.setStretch(0, 2)
        body.setStretch(1, 3)
        body.setContentsMargins(LARGE, 0, LARGE, LARGE)
        self._pages = QStackedWidget()
        self._pages.addWidget(empty_state("Keep what you find", ADVICE))
        self._pages.addWidget(frame(body))
        self.setLayout(column(self.bar, self._pages, spacing=0))

    def keep_answer(self, answer: Answer) -> None:
        self._keep(lambda kept: self._kept.keep_answer(kept, answer.id))

    def keep_passage(self, passage: Evidence) -> None:
        self._keep(lambda kept: self._kept.keep_passage(kept, passage))

    def export(self) -> None:
        if self._shown.items:
            self.panel.save_note()
            self._actions.export(self._shown.title, partial(self._library.export.kept, self._shown.id))

    def remove_current(self) -> None:
        if item := self._current():
            remove = partial(self._change, partial(self._kept.remove, item.id))
            dialogs.confirm(self, f"Remove “{item.title}”?", "Your note goes with it.", "Remove", remove)

    def reload(self) -> None:
        def load() -> tuple[dict[int, str], KeptList]:
            kept = self._open_list()
            return self._kept.titles(), self._kept.get(kept) if kept else NO_LIST

        self._loading.drop()
        self._loading = self._jobs.run(load, lambda found: self._show(*found))

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()

    def _open_list(self) -> int | None:
        """On the store's lane."""
        titles = self._kept.titles()
        return self._chosen if self._chosen in titles else next(iter(titles), None)

    def _keep(self, put: Callable[[int], int]) -> None:
        def work() -> str:
            kept = self._open_list() or self._kept.create()
            put(kept)
            return f"Kept in “{self._kept.titles()[kept]}”"

        self._jobs.run(work, self._actions.done.emit)
        if self.isVisible():
            self.reload()

    def _open(self, kept: int) -> None:
        self._chosen = kept
        self.reload()

    def _create(self, title: str) -> None:
        self._jobs.run(partial(self._kept.create, title), self._open)

    def _fill_menu(self, menu: QMenu) -> None:
        kept, title = self._shown.id, self._shown.title

        def rename(name: str) -> None:
            self._change(partial(self._kept.rename, kept, name))

        delete = partial(self._change, partial(self._kept.delete, kept))
        confirm = partial(dialogs.confirm, self, f"Delete “{title}”?", "Its items and notes go with it.", "Delete")
        add_command(menu, "Rename…", partial(dialogs.ask_name, self, "Rename list", title, rename))
        add_command(menu, "Delete…", partial(confirm, delete))

    def _move(self, by: int) -> None:
        place = self.items.currentRow()
        if place >= 0 and 0 <= place + by < self.items.count():
            root = self.items.rootIndex()
            self.items.model().moveRow(root, place, root, place + by + (by > 0))  # it goes before that row

    def _save_order(self) -> None:
        self._change(partial(self._kept.order, self._order()))

    def _order(self) -> list[int]:
        return [self.items.item(place).data(ID) for place in range(self.items.count())]

    def _change(self, work: Callable[[], object]) -> None:
        self._jobs.run(work)
        self.reload()

    def _current(self) -> Item | None:
        current = self.items.currentItem()
        return next((item for item in self._shown.items if current and item.id == current.data(ID)), None)

    def _show(self, titles: dict[int, str], kept: KeptList) -> None:
        place = self.items.currentRow() if kept.id == self._shown.id else 0
        self._shown = kept
        self.bar.offer(titles, kept.id or None)
        self._pages.setCurrentIndex(bool(kept.items))
        if self._order() != [item.id for item in kept.items]:
            self.items.clear()
            for item in kept.items:
                QListWidgetItem(self.items).setData(ID, item.id)
            self.items.setCurrentRow(min(max(place, 0), len(kept.items) - 1))
        for line, item in enumerate(kept.items):
            said = (item.review and item.review.correction) or in_brief(item.answer)
            self.items.item(line).setText("\n".join(filter(None, [item.answer.question, item.source, said])))
        self.panel.show_item(self._current())

    def _show_current(self) -> None:
        item = self._current()
        self.panel.show_item(item)
        if item and self.isVisible():
            self._open_evidence(0)

    def _open_evidence(self, place: int) -> None:
        item = self._current()
        if not item or not item.answer.cited:
            self.evidence_outdated.emit()
        elif item.answer.question:
            self._actions.evidence_opened.emit(item.answer.evidence, place)
        else:
            self.passage_opened.emit(item.answer.evidence[0])
