"""The places to work, left of the evidence: asking, searching, the grid, and what was kept."""

from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from pincite import ConversationKind, Library
from pincite_desktop.conversation.pane import ConversationPane
from pincite_desktop.evidence.mentions_pane import MentionsPane
from pincite_desktop.grid.pane import GridPane
from pincite_desktop.jobs import Jobs
from pincite_desktop.kept.pane import KeptPane
from pincite_desktop.library.pane import LibraryPane


class WorkTabs(QTabWidget):
    def __init__(self, library: Library, jobs: Jobs, documents: LibraryPane, conversation: ConversationPane) -> None:
        super().__init__(documentMode=True)
        self._library, self._jobs, self._documents, self._conversation = library, jobs, documents, conversation
        self.mentions = MentionsPane(library, jobs, documents.ticked)
        self.grid = GridPane(library, jobs, conversation.card_actions)
        self.kept = KeptPane(library, jobs, conversation.card_actions)
        self.asking = QSplitter(handleWidth=1, childrenCollapsible=False)
        for place, (pane, narrowest) in enumerate(((documents, 220), (conversation, 380))):
            pane.setMinimumWidth(narrowest)
            self.asking.addWidget(pane)
            self.asking.setStretchFactor(place, place)
        self.asking.setSizes([270, 520])
        for page, title in ((self.asking, "Ask"), (self.mentions, "Search"), (self.grid, "Grid"), (self.kept, "Kept")):
            self.addTab(page, title)
        self.setAccessibleName("Ask, search, grid and kept")
        self.tabBar().setAccessibleName(self.accessibleName())
        self.tabBar().setDrawBase(False)
        documents.changed.connect(self._share_documents)
        documents.changed.connect(self.mentions.refresh)
        documents.answers_erased.connect(self.grid.session.reload)
        documents.answers_erased.connect(self.kept.reload)
        conversation.wanted.connect(lambda: self.setCurrentWidget(self.asking))
        conversation.compare_wanted.connect(self._compare)
        conversation.card_actions.keep_wanted.connect(self.kept.keep_answer)
        conversation.history.chosen.connect(lambda one: self._open(one.kind, one.id, None))
        conversation.history.changed.connect(self.grid.session.reload)

    def go_to(self, widget: QWidget) -> None:
        """Show its tab, and give it the keys."""
        for page in (self.asking, self.mentions, self.grid, self.kept):
            if page.isAncestorOf(widget):
                self.setCurrentWidget(page)
        widget.setFocus()

    def go_to_grid(self) -> None:
        """To its cells, and from there to its question box."""
        has_cells = self.grid.table.isVisibleTo(self.grid) and not self.grid.table.hasFocus()
        self.go_to(self.grid.table if has_cells else self.grid.question)

    def open_answer(self, conversation: int, answer_id: int) -> None:
        history = self._library.history
        self._jobs.run(lambda: history.conversation(conversation), lambda one: self._open(one.kind, one.id, answer_id))

    def export(self) -> None:
        self._current().export()

    def keep(self) -> None:
        if not isinstance(pane := self._current(), KeptPane):
            pane.keep_current()

    def stop(self) -> None:
        (self.grid.session if self._current() is self.grid else self._conversation.session).stop()

    def remove(self) -> None:
        """Never a document whose row is out of sight."""
        if self.currentWidget() is self.asking:
            self._documents.remove_current()
        elif self._current() is self.kept:
            self.kept.remove_current()

    def _current(self) -> ConversationPane | GridPane | KeptPane:
        pane = self.currentWidget()
        return pane if isinstance(pane, GridPane | KeptPane) else self._conversation

    def _share_documents(self) -> None:
        self.grid.set_documents([row.document for row in self._documents.rows.rows()], self._documents.ticked())

    def _compare(self, question: str) -> None:
        self.setCurrentWidget(self.grid)
        self.grid.compare(question)

    def _open(self, kind: ConversationKind, conversation: int, answer_id: int | None) -> None:
        self.setCurrentWidget(self.grid if kind == "comparison" else self.asking)
        if kind == "comparison":
            self.grid.open(conversation, answer_id)
        elif answer_id is None:
            self._conversation.open(conversation)
        else:
            self._conversation.go_to(conversation, answer_id)
