"""One kept item in full, with the user's note."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from pincite import Item
from pincite_desktop.conversation.answer_text import AnswerText
from pincite_desktop.conversation.band_badge import BandBadge
from pincite_desktop.conversation.evidence_card import EvidenceCard
from pincite_desktop.theme import LARGE
from pincite_desktop.widgets import clear, column, frame, label, named, row, scrolling

TYPING_PAUSE_MS = 500
SOURCES_SHOWN = 5  # the markers reach the rest


class ItemPanel(QWidget):
    evidence_opened = Signal(int)  # a place in the item's evidence
    noted = Signal(int, str)  # the item's id, and its note

    def __init__(self) -> None:
        super().__init__()
        self._item: Item | None = None
        self._body = column()
        self.note = named(
            QPlainTextEdit(placeholderText="Your note. It goes into the pack.", tabChangesFocus=True), "Note"
        )
        self.note.setFixedHeight(6 * self.fontMetrics().lineSpacing())
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.save_note)
        self.note.textChanged.connect(self._pause.start)
        self.setLayout(column(named(scrolling(frame(column(self._body, None))), "The kept item"), self.note))

    def show_item(self, item: Item | None) -> None:
        is_same = item is not None and self._item is not None and item.id == self._item.id
        if not (is_same and (self.note.hasFocus() or self.note.document().isModified())):  # it is being typed
            self.save_note()
            self.note.setPlainText(item.note if item else "")
            self.note.document().setModified(False)
        self._item = item
        clear(self._body)
        if item:
            self._body.addWidget(self._card(item))

    def save_note(self) -> None:
        if self._item and self.note.document().isModified():
            self.note.document().setModified(False)
            self.noted.emit(self._item.id, self.note.toPlainText())

    def hideEvent(self, event: QHideEvent) -> None:
        self.save_note()

    def _card(self, item: Item) -> QWidget:
        answer, text = item.answer, AnswerText()
        layout = column(label(item.title, "heading", 1.05), margin=LARGE - 4)
        card = frame(layout, "card")  # first, or the text would show as a window of its own
        if item.warning:
            layout.addWidget(label(item.warning, "note"))
        if item.review:
            layout.addWidget(label(item.review.remark, "own"))
        if item.objection:
            layout.addWidget(label(f"Correction: {item.objection}", "own"))
        if answer.preface:
            layout.addWidget(label(answer.preface, "note"))
        layout.addWidget(text)
        text.show_sentences(answer.sentences, answer.short)
        text.cited.connect(lambda n: self.evidence_opened.emit(n - 1))
        for note in answer.notes:
            layout.addWidget(label(note, "note"))
        if answer.band and answer.confidence is not None:
            layout.addLayout(row(BandBadge(answer.band, answer.confidence), None))
        for place, evidence in enumerate(answer.cited[:SOURCES_SHOWN] if answer.question else ()):
            source = EvidenceCard(evidence)
            source.clicked.connect(lambda _=False, place=place: self.evidence_opened.emit(place))
            layout.addWidget(source)
        return card
