"""What the buttons and links of an answer card do."""

from collections.abc import Callable, Sequence
from dataclasses import astuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from pincite import Answer, Evidence, Library, Reaction
from pincite_desktop import dialogs
from pincite_desktop.conversation.answer_card import AnswerCard
from pincite_desktop.jobs import Jobs

FORMATS = ("pdf", "md", "csv")


class CardActions(QObject):
    evidence_opened = Signal(object, int)
    feedback_stored = Signal()
    keep_wanted = Signal(object)  # an answer
    done = Signal(str)  # a line for the status bar

    def __init__(self, library: Library, jobs: Jobs, pane: QWidget) -> None:
        super().__init__(pane)
        self._library, self._jobs, self._pane = library, jobs, pane

    def connect_to(self, card: AnswerCard) -> AnswerCard:
        def open_evidence(evidence: Sequence[Evidence], place: int) -> None:
            self.evidence_opened.emit(evidence, place)
            card.viewed = True
            self.store_view(card)

        card.evidence_opened.connect(open_evidence)
        card.rated.connect(self._store_reaction)
        card.kept.connect(self.keep_wanted)
        card.copied.connect(self._copy)
        card.exported.connect(lambda a: self.export(a.question, lambda file: self._library.export.answer(a.id, file)))
        return card

    def store_view(self, card: AnswerCard) -> None:
        """A draft has no id yet, so its view is stored once it is an answer."""
        if card.viewed and (answer := card.answer) and answer.id:
            self._store(lambda: self._library.feedback.record(answer.id, "view"))

    def export(self, name: str, write: Callable[[str], None], formats: tuple[str, ...] = FORMATS) -> None:
        def start(file: str) -> None:
            self.done.emit("Exporting…")
            self._jobs.run(lambda: write(file), lambda _: self.done.emit(f"Exported to {file}"), lane="long")

        dialogs.ask_export_file(self._pane, name, formats, start)

    def _copy(self, answer: Answer) -> None:
        QGuiApplication.clipboard().setText(answer.with_citations())
        self.done.emit("Copied with citations")
        self._store(lambda: self._library.feedback.record(answer.id, "copy"))

    def _store_reaction(self, answer: Answer, reaction: Reaction | None) -> None:
        self._store(lambda: self._library.feedback.rate(answer.id, *(astuple(reaction) if reaction else [None])))

    def _store(self, feedback: Callable[[], None]) -> None:
        self._jobs.run(feedback, lambda _: self.feedback_stored.emit())
