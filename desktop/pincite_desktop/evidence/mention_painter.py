"""How a mention looks in the list."""

from collections.abc import Callable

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
        text, metrics, bold = mention.passage.text.replace("\n", " "), option.fontMetrics, in_bold(option.font)
        before, phrase, after = text[: mention.start], text[mention.start : mention.end], text[mention.end :]
        area = option.rect.adjusted(theme.SMALL, 0, -theme.SMALL, 0)
        page_width = metrics.horizontalAdvance("p. 0000")
        room = area.width() - page_width - QFontMetrics(bold).horizontalAdvance(phrase)
        room_before = max(room // 2, room - metrics.horizontalAdvance(after))
        before = metrics.elidedText(before, Qt.TextElideMode.ElideLeft, room_before)
        after = metrics.elidedText(after, Qt.TextElideMode.ElideRight, room - metrics.horizontalAdvance(before))
        painter.save()
        for words, font, colour, width in (
            (f"p. {mention.passage.page}", option.font, colours.muted, page_width),
            (before, option.font, colours.text, 0),
            (phrase, bold, colours.link, 0),
            (after, option.font, colours.text, 0),
        ):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, words)
            area.setLeft(area.left() + (width or painter.fontMetrics().horizontalAdvance(words)))
        painter.restore()


def in_bold(font: QFont) -> QFont:
    bold = QFont(font)
    bold.setBold(True)
    return bold
