"""Under the table: the current cell's whole answer, and the means to verify or correct it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from pincite import NOTE_CHARACTERS, Answer, Cell, Library, Reaction
from pincite_desktop.conversation.answer_card import AnswerCard
from pincite_desktop.conversation.card_actions import CardActions
from pincite_desktop.jobs import Job, Jobs
from pincite_desktop.theme import LARGE, MEDIUM, SMALL
from pincite_desktop.widgets import clear, column, frame, label, named, row, scrolling

ADVICE = "Click a cell to see its whole answer and its page. Space ticks it as verified, and Enter corrects it."


class CellPanel(QWidget):
    change_wanted = Signal(object)  # work for the store
    finished = Signal()  # with a correction

    def __init__(self, library: Library, jobs: Jobs, actions: CardActions) -> None:
        super().__init__()
        self._library, self._jobs, self._actions = library, jobs, actions
        self._answer: Answer | None = None
        self._loading = Job()
        self.card: AnswerCard | None = None
        self.verified = named(QCheckBox("Verified"), "Verified")
        self.verified.clicked.connect(self._verify)
        self.correction = named(
            QLineEdit(placeholderText="Wrong? Type the right answer, and press Enter"), "Correction"
        )
        self.correction.setMaxLength(NOTE_CHARACTERS)
        self.correction.returnPressed.connect(self._enter_correction)
        self.correction.editingFinished.connect(self.save_typed)
        self._review = frame(row(self.verified, self.correction, spacing=LARGE))
        self._advice, self.warning = label(ADVICE, "muted"), label(role="note")
        self._cards = column()
        whole = named(scrolling(frame(column(self.warning, self._cards, None, spacing=SMALL))), "The cell's answer")
        layout = column(self._advice, self._review, whole, spacing=MEDIUM - 2)
        layout.setContentsMargins(LARGE, MEDIUM, LARGE, 0)
        self.setLayout(layout)
        self.show_cell(None)

    def show_cell(self, cell: Cell | None) -> None:
        """Of a document that was replaced, it shows the new version's answer, and that is what a review is of."""
        answer, review = cell.latest if cell else None, cell.review if cell else None
        if answer != self._answer:
            self.save_typed()
            self._answer = answer
            self.redraw()
        self._advice.setVisible(answer is None)
        self._review.setVisible(answer is not None)
        is_outdated = cell is not None and cell.is_outdated
        self.verified.setChecked(review is not None and not is_outdated)
        self.verified.setEnabled(is_outdated or not (review and review.correction))
        if not self.correction.isModified():
            self.correction.setText(review.correction if review else "")
        self.warning.setText(_warning(cell) if cell and is_outdated else "")
        self.warning.setVisible(is_outdated)

    def redraw(self) -> None:
        self._loading.drop()
        self.card = None
        clear(self._cards)
        if answer := self._answer:
            reactions = partial(self._library.feedback.reactions, answer.conversation)
            self._loading = self._jobs.run(reactions, lambda found: self._show_card(answer, found.get(answer.id)))

    def start_correcting(self) -> None:
        if self._answer:
            self.correction.setFocus()
            self.correction.selectAll()

    def save_typed(self) -> None:
        if self.correction.isModified():
            self._save_correction()

    def _show_card(self, answer: Answer, reaction: Reaction | None) -> None:
        self.card = self._actions.connect_to(AnswerCard(answer.question, reaction, "comparison"))
        self.card.show_answer(answer)
        self.card.rated.connect(self._take_correction)
        self._cards.addWidget(self.card)

    def _take_correction(self, answer: Answer, reaction: Reaction | None) -> None:
        """One that is typed with a dislike is the cell's too."""
        if reaction and reaction.correction.strip():
            self.change_wanted.emit(partial(self._library.grids.correct, answer.id, reaction.correction))

    def _verify(self, is_verified: bool) -> None:
        self._change(self._library.grids.verify if is_verified else self._library.grids.withdraw)

    def _enter_correction(self) -> None:
        if self.correction.text().strip() or self.correction.isModified():
            self._save_correction()
        self.finished.emit()

    def _save_correction(self) -> None:
        grids, text = self._library.grids, self.correction.text().strip()
        self.correction.setModified(False)
        self._change(partial(grids.correct, correction=text) if text else grids.withdraw)

    def _change(self, change: Callable[[int], None]) -> None:
        if self._answer:
            self.change_wanted.emit(partial(change, self._answer.id))


def _warning(cell: Cell) -> str:
    if cell.latest is cell.answer:
        return f"{cell.status}. The document has been replaced since: fill the grid to ask the new one."
    return f"{cell.status}: “{cell.text}”. The new version's answer is below. Verify or correct it again."
