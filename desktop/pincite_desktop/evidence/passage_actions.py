"""What can be done with the selected words, or else with the open passage."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from pincite import Answer, Evidence, Library
from pincite_desktop.evidence.page_view import PageView
from pincite_desktop.evidence.trail import Visit
from pincite_desktop.jobs import Jobs
from pincite_desktop.widgets import IconButton, OneLine, add_command, column, link_button, popup, row, tooltip

HOW_TO_SELECT = "Select text to use it. By keyboard: Ctrl+arrows, then Shift+arrows"


class PassageActions(QWidget):
    ask_wanted = Signal(object)  # each carries an Evidence
    keep_wanted = Signal(object)
    marked = Signal(int, str)  # a correction, and its question
    done = Signal(str)  # a line for the status bar

    def __init__(self, library: Library, jobs: Jobs, view: PageView) -> None:
        super().__init__()
        self._library, self._jobs, self._view = library, jobs, view
        self._visit: Visit | None = None
        self._answer: Answer | None = None
        self._choose, self._question = link_button("This is the answer"), OneLine(role="muted")
        ask, keep = link_button("Ask about it"), link_button("Keep")
        for control, run in ((self._choose, self.choose), (ask, self.ask), (keep, self.keep)):
            control.clicked.connect(run)
        self._others = [ask, keep, IconButton("copy", "Copy with its citation", self.copy)]
        self._hint = OneLine(HOW_TO_SELECT, "muted")
        self.setLayout(column(self._hint, row(self._choose, self._question, None, *self._others, spacing=2), spacing=2))
        view.selector.changed.connect(self._update)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._open_menu)

    def use(self, visit: Visit | None) -> None:
        self._visit = visit
        self._update()

    def set_answer(self, answer: Answer | None) -> None:
        """The one that “This is the answer” corrects."""
        self._answer = answer
        self._update()

    def choose(self) -> None:
        if answer := self._answer:
            mark = partial(self._library.corrections.mark, answer)
            question = answer.in_full or answer.question
            self._with_passage(
                lambda passage: self._jobs.run(lambda: mark(passage), lambda made: self.marked.emit(made, question)),
                whole=True,
            )
        else:
            self.done.emit("Ask a question first.")

    def ask(self) -> None:
        self._with_passage(self.ask_wanted.emit)

    def keep(self) -> None:
        self._with_passage(self.keep_wanted.emit)

    def copy(self) -> None:
        def cite(passage: Evidence) -> None:
            QGuiApplication.clipboard().setText(f"“{passage.text}” ({passage.full_source})")
            self.done.emit("Copied with its citation")

        self._with_passage(cite)

    def _with_passage(self, use: Callable[[Evidence], object], whole: bool = False) -> None:
        visit, words = self._visit, self._view.selector.words
        if visit and words:
            read = partial(
                self._library.reading.passage, visit.content, words, whole=whole, collection=visit.collection
            )
            self._jobs.run(read, use)
        elif visit and visit.passage:
            use(visit.passage)
        else:
            self.done.emit("Select some text on a page first.")

    def _update(self) -> None:
        has_passage = bool(self._visit and self._visit.passage)
        count = sum(map(len, self._view.selector.words.values()))
        for control in (self._choose, *self._others):
            control.setEnabled(has_passage or count > 0)
        self._hint.setText(f"Selected: {' '.join(self._view.selector.text.split())}" if count else HOW_TO_SELECT)
        self._hint.setVisible(count > 0 or not has_passage)
        question = f"to “{self._answer.in_full or self._answer.question}”" if self._answer else ""
        self._question.setText(question)
        for part in (self._choose, self._question):
            part.setVisible(self._answer is not None)
            part.setToolTip(tooltip(f"This is the answer {question}. It goes first when that is asked again."))

    def _open_menu(self, where: QPoint) -> None:
        if self._others[0].isEnabled():
            menu, text = popup(self._view.viewport(), where), self._view.selector.text
            if text:
                add_command(menu, "Copy", partial(QGuiApplication.clipboard().setText, text))
            add_command(menu, "Copy with its citation", self.copy)
            add_command(menu, "Ask about it", self.ask)
            add_command(menu, "Keep", self.keep)
            if self._answer:
                add_command(menu, "This is the answer", self.choose)
