"""What a dislike can carry: a reason, the right answer, and the passages that are wrong."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QLineEdit

from pincite import DISLIKE_REASONS, Evidence, Reaction
from pincite_desktop.widgets import OneLine, column, label, named, row, tooltip

MOST_OFFERED = 6
ADVICE = (
    "When this question comes again, your note is shown and a wrong passage is left out. "
    "To put the right one first, open it and click “This is the answer”."
)


class DislikeForm(QFrame):
    changed = Signal(object)

    def __init__(self, reaction: Reaction | None, cited: Sequence[Evidence] = ()) -> None:
        super().__init__()
        self.setProperty("role", "inset")
        self.reason = named(QComboBox(), "Reason")
        self.reason.addItems(["Choose a reason", *DISLIKE_REASONS])
        self.correction = named(QLineEdit(placeholderText="The right answer, if you know it"), "Correction")
        if reaction:
            self.reason.setCurrentText(reaction.reason)
            self.correction.setText(reaction.correction)
        # Stored as it is typed, so there is no button to forget.
        self.reason.activated.connect(self._report)
        self.correction.textEdited.connect(self._report)
        layout = column(row(label("What was wrong?", "heading"), self.reason), self.correction, margin=12)
        self._wrong: dict[int, QCheckBox] = {}
        for entry in cited[:MOST_OFFERED]:
            box = self._wrong[entry.n] = QCheckBox(f"[{entry.n}] is the wrong passage")
            box.setChecked(reaction is not None and entry.n in reaction.wrong)
            box.setToolTip(tooltip(entry.text))
            box.clicked.connect(self._report)
            layout.addLayout(row(box, OneLine(entry.source, "muted", Qt.TextElideMode.ElideMiddle)))
        layout.addWidget(label(ADVICE, "muted"))
        self.setLayout(layout)

    def reaction(self) -> Reaction:
        reason = self.reason.currentText() if self.reason.currentIndex() else ""
        wrong = tuple(n for n, box in self._wrong.items() if box.isChecked())
        return Reaction("dislike", reason, self.correction.text(), wrong)

    def _report(self) -> None:
        self.changed.emit(self.reaction())
