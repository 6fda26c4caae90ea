"""What a dislike can carry: a reason, and the right answer."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit

from pincite import DISLIKE_REASONS, Reaction
from pincite_desktop.widgets import column, label, named, row


class DislikeForm(QFrame):
    changed = Signal(object)

    def __init__(self, reaction: Reaction | None) -> None:
        super().__init__()
        self.setProperty("role", "inset")
        self.reason = named(QComboBox(), "Reason")
        self.reason.addItems(["Choose a reason", *DISLIKE_REASONS])
        self.correction = named(QLineEdit(placeholderText="The right answer, if you know it"), "Correction")
        if reaction:
            self.reason.setCurrentText(reaction.reason)
            self.correction.setText(reaction.correction)
        # Stored as it is typed, so there is no button to forget.
        self.reason.activated.connect(lambda: self.changed.emit(self.reaction()))
        self.correction.textEdited.connect(lambda: self.changed.emit(self.reaction()))
        advice = label("Your correction is shown as your own note when this question comes again.", "muted")
        self.setLayout(
            column(row(label("What was wrong?", "heading"), self.reason), self.correction, advice, margin=12)
        )

    def reaction(self) -> Reaction:
        reason = self.reason.currentText() if self.reason.currentIndex() else ""
        return Reaction("dislike", reason, self.correction.text())
