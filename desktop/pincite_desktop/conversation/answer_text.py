"""An answer's sentences with their markers as links. All text is escaped, so it can hold no other markup."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel

from pincite import HELD_BACK, Sentence
from pincite_desktop.theme import colours


class AnswerText(QLabel):
    cited = Signal(int)  # an evidence number
    held_back_opened = Signal(int)  # a place among the sentences

    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.setMinimumWidth(1)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.linkActivated.connect(self._follow)

    def show_sentences(self, sentences: Sequence[Sentence]) -> None:
        lines: list[list[str]] = []
        for place, sentence in enumerate(sentences):
            if sentence.starts_line or not lines:
                lines.append([])
            lines[-1].append(_markup(place, sentence))
        self.setText("".join(f'<p style="margin: 0 0 5px; line-height: 115%">{" ".join(line)}</p>' for line in lines))
        self.setVisible(bool(sentences))

    def _follow(self, link: str) -> None:
        kind, _, number = link.partition(":")
        (self.cited if kind == "cite" else self.held_back_opened).emit(int(number))


def _markup(place: int, sentence: Sentence) -> str:
    theme = colours()
    if sentence.held_back:
        style = f"color: {theme.warning}; background: {theme.warning_tint}; text-decoration: none"
        body = f'<a href="held:{place}" style="{style}">{escape(HELD_BACK)}</a>'
    else:
        style = f"color: {theme.link}; font-weight: 600; text-decoration: none"
        markers = "".join(f'<a href="cite:{n}" style="{style}">[{n}]</a>' for n in sentence.cites)
        body = escape(sentence.text).replace("\n", "<br>") + (f"&nbsp;{markers}" if markers else "")
    return f"{escape(sentence.marker)} {body}".strip()
