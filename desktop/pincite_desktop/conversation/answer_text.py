"""An answer's sentences with their markers as links. All text is escaped, so it can hold no other markup."""

import re
from collections.abc import Sequence
from html import escape
from itertools import accumulate

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QLabel

from pincite import HELD_BACK, Sentence
from pincite_desktop.theme import colours

FOLD, LATE_FOLD = 600, 8000  # characters; laying out many more would stall the window
NARROWEST = 120  # pixels; layouts ask about fewer only in passing, and that is the slowest to work out


class AnswerText(QLabel):
    cited = Signal(int)  # an evidence number
    held_back_opened = Signal(int)  # a place among the sentences

    def __init__(self, fold: int = FOLD) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self._fold, self._is_unfolded = fold, False
        self._sentences: Sequence[Sentence] = ()
        self._short: str | None = None
        self._heights: dict[int, int] = {}  # by width
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.linkActivated.connect(self._follow)

    def show_sentences(self, sentences: Sequence[Sentence], short: str | None = None) -> None:
        """A long text is folded, so that eleven sections can be taken in at a glance."""
        self._sentences, self._short = sentences, short
        settling = next((one for one in sentences if short and short in one.text and not one.held_back), None)
        lengths = accumulate(len(sentence.text) for sentence in sentences)
        # A source that says otherwise comes last, and must be seen.
        is_whole = self._is_unfolded or any(sentence.says_otherwise for sentence in sentences)
        shown = len(sentences) if is_whole else 1 + sum(length <= self._fold for length in lengths)
        lines: list[list[str]] = []
        for place, sentence in enumerate(sentences[:shown]):
            if sentence.starts_line or not lines:
                lines.append([])
            lines[-1].append(_markup(place, sentence, short if sentence is settling else None))
        if shown < len(sentences):
            style = f"color: {colours().link}; text-decoration: none"
            lines.append([f'<a href="unfold:0" style="{style}">Show the rest</a>'])
        self._heights.clear()
        self.setText("".join(f'<p style="margin: 0 0 5px; line-height: 115%">{" ".join(line)}</p>' for line in lines))
        self.setAccessibleName(" ".join(sentence.shown for sentence in sentences[:shown]))
        self.setVisible(bool(sentences))

    def sizeHint(self) -> QSize:
        """QLabel lays its whole text out several times to guess a width. The card decides that anyway."""
        return QSize(1, 1)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def heightForWidth(self, width: int) -> int:
        """Each change anywhere in the conversation asks again."""
        if width < NARROWEST:
            return 1
        if width not in self._heights:
            self._heights[width] = super().heightForWidth(width)
        return self._heights[width]

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._heights.clear()
        super().changeEvent(event)

    def _follow(self, link: str) -> None:
        kind, _, number = link.partition(":")
        if kind == "unfold":
            self._is_unfolded = True
            self.show_sentences(self._sentences, self._short)
        else:
            (self.cited if kind == "cite" else self.held_back_opened).emit(int(number))


def _markup(place: int, sentence: Sentence, short: str | None) -> str:
    theme = colours()
    if sentence.held_back:
        style = f"color: {theme.warning}; background: {theme.warning_tint}; text-decoration: none"
        body = f'<a href="held:{place}" style="{style}">{escape(HELD_BACK)}</a>'
    elif sentence.is_label:
        body = f'<span style="color: {theme.muted}; font-weight: 600">{escape(sentence.text)}</span>'
    else:
        style = f"color: {theme.link}; font-weight: 600; text-decoration: none"
        markers = "".join(f'<a href="cite:{n}" style="{style}">[{n}]</a>' for n in sentence.cites)
        body = _with_bold(sentence.text, short).replace("\n", "<br>") + (f"&nbsp;{markers}" if markers else "")
    return f"{escape(sentence.marker)} {body}".strip()


def _with_bold(text: str, short: str | None) -> str:
    """As whole words where it stands so, lest the 5 of "25 mg" be marked for a 5 further on."""
    found = short and (re.search(rf"(?<![\w.]){re.escape(short)}(?!\w)", text) or re.search(re.escape(short), text))
    if not found:
        return escape(text)
    return f"{escape(text[: found.start()])}<b>{escape(found[0])}</b>{escape(text[found.end() :])}"
