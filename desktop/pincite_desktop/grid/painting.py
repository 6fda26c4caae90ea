"""How a cell and a header look."""

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTextLayout, QTextOption
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from pincite import Cell
from pincite_desktop.conversation.band_badge import band_icon
from pincite_desktop.grid.model import GridModel, Index
from pincite_desktop.icons import icon
from pincite_desktop.theme import MEDIUM, SMALL, colours

SHAPE = 12  # a band's icon, in pixels
NAME_WIDTH = 9  # in heights of a line, so that it grows with the font
HEADER_LINES = 3


class CellPainter(QStyledItemDelegate):
    def __init__(self, model: GridModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, theme = self._model.cell(index), colours()
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.fillRect(option.rect, QColor(theme.tint if is_selected else theme.surface))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QPen(QColor(theme.link), 2, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(option.rect.adjusted(1, 1, -1, -1))
        area = option.rect.adjusted(MEDIUM - 2, SMALL, 2 - MEDIUM, -SMALL)
        has_foot = bool(cell.pages or cell.status)
        foot = option.fontMetrics.height() + 2 if has_foot else 0
        is_blank = not cell.answer or (cell.answer.refused and not cell.review)
        painter.setFont(option.font)
        painter.setPen(QColor(theme.muted if is_blank else theme.text))
        draw_lines(painter, area.adjusted(0, 0, 0, -foot), self._model.words(cell))
        if has_foot:
            font = painter.font()
            font.setPointSizeF(font.pointSizeF() * 0.88)
            painter.setFont(font)
            _draw_foot(painter, QRect(area.left(), area.bottom() - foot + 1, area.width(), foot), cell)
        painter.restore()


class Header(QHeaderView):
    """It wraps its text, which Qt's own would cut at one line."""

    def sectionSizeFromContents(self, section: int) -> QSize:
        line = self.fontMetrics().lineSpacing()
        return QSize(NAME_WIDTH * line, HEADER_LINES * line + 2 * SMALL + 2)

    def paintSection(self, painter: QPainter, area: QRect, section: int) -> None:
        font = self.font()
        font.setBold(self.orientation() == Qt.Orientation.Horizontal)
        painter.save()
        painter.setFont(font)
        painter.setPen(QColor(colours().border))
        painter.drawLines([area.bottomLeft(), area.bottomRight(), area.topRight(), area.bottomRight()])
        painter.setPen(QColor(colours().text))
        text = self.model().headerData(section, self.orientation())
        draw_lines(painter, area.adjusted(MEDIUM - 2, SMALL, -SMALL, -SMALL), text)
        painter.restore()


def draw_lines(painter: QPainter, area: QRect, text: str) -> None:
    """As many as fit. The last ends in an ellipsis if there is more."""
    text, metrics, option = " ".join(text.split()), painter.fontMetrics(), QTextOption()
    layout = QTextLayout(text, painter.font())
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    last = max(1, area.height() // metrics.lineSpacing()) - 1
    for place in range(last + 1):
        line, top = layout.createLine(), area.top() + place * metrics.lineSpacing()
        if not line.isValid():
            break
        line.setLineWidth(area.width())
        if place < last:
            line.draw(painter, QPointF(area.left(), top))
        else:
            rest = text.encode("utf-16-le")[2 * line.textStart() :].decode("utf-16-le")  # as Qt counts
            shown = metrics.elidedText(rest, Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area.left(), top + metrics.ascent(), shown)
    layout.endLayout()


def _draw_foot(painter: QPainter, area: QRect, cell: Cell) -> None:
    theme, metrics = colours(), painter.fontMetrics()
    if cell.is_outdated:
        word, shape, (ink, fill) = "Earlier version", None, (theme.warning, theme.warning_tint)
    elif cell.review:
        word, shape, (ink, fill) = cell.review.word, icon("tick"), ("white", theme.accent)
    elif cell.band:
        word, shape, (ink, fill) = cell.band.name, band_icon(cell.band), theme.of_band(cell.band)
    else:
        word, shape, (ink, fill) = "", None, (theme.muted, "transparent")
    indent = SMALL + (SHAPE + SMALL if shape else 0)
    chip = QRect(area.left(), area.top(), indent + metrics.horizontalAdvance(word) + SMALL + 2, area.height())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(chip, 5, 5)
    if shape:
        shape.paint(painter, chip.left() + SMALL, chip.center().y() - SHAPE // 2 + 1, SHAPE, SHAPE)
    painter.setPen(QColor(ink))
    painter.drawText(chip.adjusted(indent, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, word)
    if cell.answer and cell.pages:
        first = cell.answer.cited[0].page
        painter.setPen(QColor(theme.muted))
        right = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
        painter.drawText(area, right, f"p. {first}{' +' * (len(cell.pages) > 1)}")
