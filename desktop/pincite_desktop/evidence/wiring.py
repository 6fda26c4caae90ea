"""How the viewer works with the rest of the window."""

from collections.abc import Sequence
from textwrap import shorten
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QSplitter

from pincite import Answer, Correction, Document, Evidence, Library
from pincite_desktop.evidence.corrections_dialog import CorrectionsDialog
from pincite_desktop.jobs import Jobs

if TYPE_CHECKING:
    from pincite_desktop.window import Window

ASKED_ABOUT = 200  # characters of a selection that go into the question
MOST_SEARCHED_FOR = 12  # words


class ViewerWiring(QObject):
    def __init__(self, library: Library, jobs: Jobs, window: Window, panes: QSplitter) -> None:
        super().__init__(window)
        self._library, self._jobs, self._window, self._panes = library, jobs, window, panes
        self._evidence: Sequence[Evidence] = ()
        self._said = ""  # in the banner, until the next question
        self.corrections = CorrectionsDialog(library, jobs, window)
        self.corrections.open_wanted.connect(self._show_correction)
        self.corrections.export_wanted.connect(self._export_corrections)
        viewer, cards = window.evidence, window.conversation.card_actions
        viewer.opened.connect(self._opened)
        viewer.whole_window.toggled.connect(self._give_whole_window)
        viewer.passage_actions.ask_wanted.connect(self._ask_about)
        viewer.passage_actions.marked.connect(self._marked)
        viewer.passage_actions.done.connect(cards.done)
        window.conversation.session.changed.connect(self._session_changed)
        window.work.currentChanged.connect(self._choose_answer)
        window.work.grid.table.moved.connect(self._choose_answer)
        window.work.mentions.chosen.connect(self._open)
        window.documents.open_wanted.connect(self._read)
        window.documents.changed.connect(self._documents_changed)

    def focus_pages(self) -> None:
        self._bring_forward()
        self._window.evidence.view.setFocus()

    def toggle_whole_window(self) -> None:
        if self._window.evidence.currentIndex():
            self._bring_forward()
            self._window.evidence.whole_window.click()

    def leave_whole_window(self) -> None:
        self._window.evidence.whole_window.setChecked(False)

    def go_to_page(self) -> None:
        self._bring_forward()
        self._window.evidence.page_box.start_typing()

    def search(self) -> None:
        """For the selected words, if there are a few."""
        work, selected = self._window.work, self._window.evidence.view.selector.text.replace("-\n", "-").split()
        work.setCurrentWidget(work.mentions)
        work.mentions.start_typing(" ".join(selected) if len(selected) <= MOST_SEARCHED_FOR else "")

    def _open(self, passages: Sequence[Evidence], place: int, caption: str) -> None:
        self._bring_forward()
        self._window.evidence.open(passages, place, caption)

    def _bring_forward(self) -> None:
        self._window.tabs.setCurrentWidget(self._window.evidence)

    def _read(self, document: Document) -> None:
        self._bring_forward()
        self._window.evidence.read(document)

    def _documents_changed(self) -> None:
        self._window.evidence.keep_to({row.document.content for row in self._window.documents.rows.rows()})

    def _give_whole_window(self, whole: bool) -> None:
        tabs = self._window.tabs
        tabs.tabBar().setVisible(not whole)
        for place in range(self._panes.count()):
            if (pane := self._panes.widget(place)) and pane is not tabs:
                pane.setVisible(not whole)

    def _opened(self, evidence: Sequence[Evidence]) -> None:
        self._evidence = evidence
        self._choose_answer()

    def _choose_answer(self) -> None:
        self._window.evidence.passage_actions.set_answer(self._answer())

    def _answer(self) -> Answer | None:
        """The grid's current cell; or the one whose evidence is open, or else the latest."""
        work, session = self._window.work, self._window.conversation.session
        if work.currentWidget() is work.grid:
            cell = work.grid.table.current
            return cell.latest if cell and not cell.column.question.is_section else None
        if session.kind != "questions" or session.running:
            return None
        answers = [card.answer for card in self._window.conversation.transcript.cards if card.answer]
        owners = [one for one in answers if self._evidence and self._evidence in (one.evidence, one.nearest)]
        return next(reversed(owners or answers), None)

    def _marked(self, correction: int, question: str) -> None:
        def undo() -> None:
            self._window.notice.hide()
            self._jobs.run(lambda: self._library.corrections.undo(correction))

        self._said = f"This passage now goes first for “{shorten(question, 120)}”."
        self._window.notice.inform(self._said, ("Undo", undo))

    def _session_changed(self) -> None:
        self._choose_answer()
        if self._window.conversation.session.running and self._window.notice.text.text() == self._said:
            self._window.notice.hide()

    def _ask_about(self, passage: Evidence) -> None:
        """Typing replaces the opening words, and Enter asks as it stands."""
        window, opening = self._window, "What is said about"
        self.leave_whole_window()
        box = window.conversation.question
        box.setText(f"{opening} “{shorten(passage.text, ASKED_ABOUT, placeholder='') or passage.text[:ASKED_ABOUT]}”?")
        window.conversation.come_forward()
        box.setSelection(len(opening), -len(opening))
        own = [row for row in window.documents.rows.rows() if row.document.content == passage.content]
        if own and not any(row.ticked for row in own):

            def tick() -> None:
                window.notice.hide()
                window.documents.rows.tick([own[0].document.id], True)

            window.notice.inform(f"{passage.document} is not ticked, so it will not be searched.", ("Tick it", tick))

    def _show_correction(self, correction: Correction) -> None:
        self._open([correction.passage], 0, "Your choice" if correction.verdict == "right" else "Marked as wrong")

    def _export_corrections(self) -> None:
        self.corrections.hide()
        self._window.conversation.card_actions.export("Pincite corrections", self._library.export.corrections, ("csv",))
