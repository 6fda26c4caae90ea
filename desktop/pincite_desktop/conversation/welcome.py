"""What the conversation pane offers before there is a conversation."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from pincite_desktop.icons import logo
from pincite_desktop.theme import SMALL
from pincite_desktop.widgets import button, column, empty_state, label, row
from pincite_resources import SAMPLE_QUESTIONS


class Welcome(QStackedWidget):
    add_wanted = Signal()
    sample_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        choices = row(
            None,
            button("Add documents…", self.add_wanted.emit, "primary"),
            button("Try the sample", self.sample_wanted.emit),
            None,
        )
        advice = (
            "Drop PDFs, Word files or scans on this window and ask a question. Every answer points to its page, and "
            "nothing leaves this computer. The sample is a short fictional trial protocol."
        )
        self.addWidget(empty_state("Ask your documents", advice, choices, picture=logo()))
        self.addWidget(
            empty_state(
                "Ask a question",
                "The answer comes from the ticked documents only. If they do not cover it, Pincite says so.",
            )
        )

    def set_has_documents(self, has_documents: bool) -> None:
        self.setCurrentIndex(int(has_documents))


class Suggestions(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._buttons = {text: button(text, partial(self.chosen.emit, text), "suggestion") for text in SAMPLE_QUESTIONS}
        for suggestion in self._buttons.values():
            suggestion.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(label("Try on the sample", "muted"), *self._buttons.values(), spacing=SMALL))
        self.hide()

    def offer(self, has_sample: bool, asked: Collection[str]) -> None:
        """All at first; then the next one, until the user asks a question of their own."""
        left = [text for text in SAMPLE_QUESTIONS if text not in asked][: 1 if asked else None]
        for text, suggestion in self._buttons.items():
            suggestion.setVisible(text in left)
        self.setVisible(has_sample and bool(left) and set(asked) <= set(SAMPLE_QUESTIONS))
