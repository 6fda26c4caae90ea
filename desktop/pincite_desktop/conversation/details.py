"""What opens under an answer: why it has its score, and a sentence that was held back."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from pincite import SCORE_MEANINGS, Answer, Sentence
from pincite_desktop.theme import LARGE, SMALL
from pincite_desktop.widgets import column, folded, frame, label

MARGIN = 12
PLAIN_NAMES = {
    "similarity": "Close in meaning",
    "relevance": "On the point",
    "match": "Close in meaning",
    "coverage": "Amount used",
    "support": "Backed by sources",
    "confidence": "Likely right",
}


def score_details(answer: Answer) -> QFrame:
    assert answer.confidence is not None
    in_ten = round(answer.confidence * 10 - 0.01)
    odds = f"Of answers shown at {answer.confidence:.0%}, about {in_ten} in 10 are right and whole."
    table = QGridLayout()
    table.setHorizontalSpacing(LARGE)
    table.setVerticalSpacing(SMALL)
    table.setColumnStretch(2, 1)
    table.setContentsMargins(0, 0, 0, 0)
    for place, (name, meaning) in enumerate(SCORE_MEANINGS.items()):
        value = getattr(answer.scores, name)
        cells = (
            label(f"{PLAIN_NAMES[name]}\n({name})", wrap=False),
            label("–" if value is None else f"{value:.2f}", "heading", wrap=False),
            label(meaning, "muted"),
        )
        for position, cell in enumerate(cells):
            cell.setAlignment(Qt.AlignmentFlag.AlignTop)
            table.addWidget(cell, place, position)
    reasons = label(" ".join([odds, *answer.reasons]))
    return frame(column(reasons, *folded("Advanced", frame(table)), margin=MARGIN), "inset")


def held_back_details(sentences: Sequence[Sentence]) -> QFrame:
    layout = column(margin=MARGIN, spacing=SMALL)
    for sentence in sentences:
        layout.addWidget(label(f"Held back. {sentence.reason}", "heading"))
        layout.addWidget(label(f"The model wrote: “{sentence.text}”", "muted"))
        if sentence.nearest:
            layout.addWidget(label(f"Nearest in source {sentence.cites[0]}: “{sentence.nearest}”"))
    return frame(layout, "inset")
