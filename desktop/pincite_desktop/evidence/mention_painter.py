"""How a mention looks in the list."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from pincite import Mention
from pincite_desktop import theme

Index = QModelIndex | QPersistentModelIndex


class MentionPainter(QStyledItemDelegate):
    """The page, then as much of the sentence as fits around the phrase."""

    def __init__(self, mention_at: Callable[[Index], Mention | None], parent: QWidget) -> None:
        super().__init__(parent)
        self._mention_at = mention_at

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        mention, colours = self._mention_at(index), theme.colours()
        if mention is None:
            super().paint(painter, option, index)
            return
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            painter.fillRect(option.rect.adjusted(-option.rect.left(), 0, 0, 0), QColor(colours.tint))
        area = option.rect.adjusted(theme.SMALL, 0, -theme.SMALL, 0)
        fonts = option.font, option.font, in_bold(option.font), option.font
        inks = colours.muted, colours.text, colours.link, colours.text
        pieces = _pieces(mention, area.width(), option.font.toString())
        painter.save()
        for (words, left), font, ink in zip(pieces, fonts, inks, strict=True):
            painter.setFont(font)
            painter.setPen(QColor(ink))
            painter.drawText(area.adjusted(left, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, words)
        painter.restore()


@lru_cache(maxsize=200)  # a search that is under way has the list painted again and again
def _pieces(mention: Mention, width: int, font_name: str) -> list[tuple[str, int]]:
    """The page, the words before the phrase, the phrase and those after it, each with its distance from the left."""
    font = QFont()
    font.fromString(font_name)
    text, metrics = mention.passage.text.replace("\n", " "), QFontMetrics(font)
    before, phrase, after = text[: mention.start], text[mention.start : mention.end], text[mention.end :]
    page_width = metrics.horizontalAdvance("p. 0000")
    phrase_width = QFontMetrics(in_bold(font)).horizontalAdvance(phrase)
    room = width - page_width - phrase_width
    room_before = max(room // 2, room - metrics.horizontalAdvance(after))
    before = metrics.elidedText(before, Qt.TextElideMode.ElideLeft, room_before)
    before_width = metrics.horizontalAdvance(before)
    after = metrics.elidedText(after, Qt.TextElideMode.ElideRight, room - before_width)
    lefts = accumulate((0, page_width, before_width, phrase_width))
    return list(zip((f"p. {mention.passage.page}", before, phrase, after), lefts, strict=True))


def in_bold(font: QFont) -> QFont:
    bold = QFont(font)
    bold.setBold(True)
    return bold
