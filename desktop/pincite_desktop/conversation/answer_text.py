"""An answer's sentences with their markers as links. All text is escaped, so it can hold no other markup."""

from collections.abc import Sequence
from html import escape
from itertools import accumulate

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel

from pincite import HELD_BACK, Sentence
from pincite_desktop.theme import colours

FOLD = 600  # characters


class AnswerText(QLabel):
    cited = Signal(int)  # an evidence number
    held_back_opened = Signal(int)  # a place among the sentences

    def __init__(self, unfolded: bool) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.unfolded = unfolded
        self._sentences: Sequence[Sentence] = ()
        self.setMinimumWidth(1)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.linkActivated.connect(self._follow)

    def show_sentences(self, sentences: Sequence[Sentence]) -> None:
        """A long text is folded, so that eleven sections can be taken in at a glance."""
        self._sentences = sentences
        lengths = accumulate(len(sentence.text) for sentence in sentences)
        shown = len(sentences) if self.unfolded else 1 + sum(length <= FOLD for length in lengths)
        lines: list[list[str]] = []
        for place, sentence in enumerate(sentences[:shown]):
            if sentence.starts_line or not lines:
                lines.append([])
            lines[-1].append(_markup(place, sentence))
        if shown < len(sentences):
            style = f"color: {colours().link}; text-decoration: none"
            lines.append([f'<a href="unfold:0" style="{style}">Show the rest</a>'])
        self.setText("".join(f'<p style="margin: 0 0 5px; line-height: 115%">{" ".join(line)}</p>' for line in lines))
        self.setAccessibleName(" ".join(sentence.shown for sentence in sentences[:shown]))
        self.setVisible(bool(sentences))

    def _follow(self, link: str) -> None:
        kind, _, number = link.partition(":")
        if kind == "unfold":
            self.unfolded = True
            self.show_sentences(self._sentences)
        else:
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
