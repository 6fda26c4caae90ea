"""The scrolling list of answer cards."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from pincite_desktop.conversation.answer_card import AnswerCard
from pincite_desktop.theme import LARGE
from pincite_desktop.widgets import clear, column, frame, link_button


class Transcript(QScrollArea):
    earlier_wanted = Signal()

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Questions and answers")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.cards: list[AnswerCard] = []
        self._list = column(spacing=LARGE + 4)
        self._earlier = link_button("Show earlier answers")
        self._earlier.clicked.connect(self._show_earlier)
        self._earlier.hide()
        content = frame(column(self._earlier, self._list, None, margin=LARGE))
        content.setMinimumHeight(1)  # or it is as tall as its text would be at the least width, with nothing below
        self.setWidget(content)
        self._following = False
        self.wanted: int | None = None  # the answer to keep in view; None for the newest
        self.verticalScrollBar().rangeChanged.connect(lambda: QTimer.singleShot(0, self, self._follow))
        self.verticalScrollBar().actionTriggered.connect(self.let_go)

    @property
    def is_empty(self) -> bool:
        return not self._list.count()

    def append(self, card: QWidget, follow: bool = True) -> None:
        if isinstance(card, AnswerCard):
            self.cards.append(card)
        self._list.addWidget(card)
        self._following, self.wanted = follow or self.wanted is not None, None if follow else self.wanted

    def redraw(self) -> None:
        """Cards hold the colours of the theme that they were made in."""
        for card in self.cards:
            if card.answer and card.answer.id:
                card.show_answer(card.answer)

    def prepend(self, card: AnswerCard) -> None:
        self.cards.insert(0, card)
        self._list.insertWidget(0, card)

    def remove(self, card: AnswerCard) -> None:
        self.cards.remove(card)
        self._list.removeWidget(card)
        card.hide()
        card.deleteLater()

    def clear(self) -> None:
        self.cards.clear()
        clear(self._list)
        self._earlier.hide()
        self.follow(None)

    def follow(self, answer_id: int | None) -> None:
        self._following, self.wanted = True, answer_id
        self._follow()

    def let_go(self) -> None:
        """Once the reader scrolls, the position is theirs until the next question."""
        self._following = False

    def offer_earlier(self, count: int) -> None:
        self._earlier.setVisible(count > 0)

    def _show_earlier(self) -> None:
        self.follow(self.cards[0].answer.id if self.cards[0].answer else None)
        self.earlier_wanted.emit()

    def _follow(self) -> None:
        """Keep the question in view, with as much of its answer as fits."""
        items = map(self._list.itemAt, range(self._list.count()))
        shown = [item.widget() for item in items if item]
        wanted = [card for card in self.cards if card.answer and card.answer.id == self.wanted] or shown
        if self._following and wanted and (card := wanted[-1]):
            self.verticalScrollBar().setValue(card.y() - LARGE)
