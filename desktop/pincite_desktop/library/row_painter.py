"""Draws a document's row, and handles its tick box and its buttons."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from pincite_desktop.icons import icon
from pincite_desktop.library.rows import DocumentRows, Heading, Index, Row
from pincite_desktop.theme import MEDIUM, SMALL, colours

BOX = 16
TEXT_LEFT = MEDIUM + BOX + MEDIUM
WRAPPED = Qt.TextFlag.TextWordWrap


def cross_area(row: QRect) -> QRect:
    return QRect(row.right() - BOX - 2 * MEDIUM, row.top(), BOX + 2 * MEDIUM, BOX + 2 * MEDIUM + 2)


def sections_area(row: QRect) -> QRect:
    return cross_area(row).translated(-BOX - MEDIUM, 0)


def _offers_sections(row: Row | Heading) -> bool:
    return isinstance(row, Row) and row.document.content is not None


class RowPainter(QStyledItemDelegate):
    opened = Signal()
    crossed = Signal(object)
    sections_clicked = Signal(object)
    unlock_clicked = Signal(object)
    retry_clicked = Signal(object)

    def __init__(self, rows: DocumentRows, view: QListView) -> None:
        super().__init__(view)
        self._rows, self._view = rows, view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row, metrics = self._rows.row_at(index.row()), self._view.fontMetrics()
        room = QRect(0, 0, self._view.viewport().width() - TEXT_LEFT - MEDIUM, 1000)
        text = row.problem or row.status
        details = metrics.boundingRect(room, WRAPPED, text).height() if text else 0
        return QSize(1, metrics.height() + details + 2 * MEDIUM + SMALL)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, area, theme = self._rows.row_at(index.row()), option.rect, colours()
        is_active = bool(option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_active:
            _rounded(painter, area, theme.tint, 7)
        elif isinstance(row, Heading):
            _rounded(painter, area.adjusted(0, 2, 0, -2), theme.sunken, 7)
        if isinstance(row, Heading) or row.document.state != "failed":
            self._paint_tick(painter, QRect(area.left() + MEDIUM, area.top() + MEDIUM + 1, BOX, BOX), row)

        text = area.adjusted(TEXT_LEFT, MEDIUM, -MEDIUM, -MEDIUM)
        metrics = self._view.fontMetrics()
        has_cross = is_active or row.progress is not None or row.problem is not None
        has_sections = is_active and _offers_sections(row)
        room = text.width() - (has_cross + has_sections) * (BOX + MEDIUM)
        font = painter.font()
        font.setBold(isinstance(row, Heading))
        painter.setFont(font)
        painter.setPen(QColor(theme.text))
        name = painter.fontMetrics().elidedText(row.name, Qt.TextElideMode.ElideMiddle, room)
        painter.drawText(text, Qt.TextFlag.TextSingleLine, name)
        painter.setFont(self._view.font())
        if has_sections:
            icon("sections", theme.link).paint(painter, sections_area(area).adjusted(MEDIUM, MEDIUM, -MEDIUM, -MEDIUM))
        painter.setPen(QColor(theme.danger if row.problem else theme.muted))
        painter.drawText(text.adjusted(0, metrics.height() + 1, 0, 0), WRAPPED, row.problem or row.status)
        if has_cross:
            icon("close").paint(painter, cross_area(area).adjusted(MEDIUM, MEDIUM, -MEDIUM, -MEDIUM))
        if row.progress is not None:
            track = QRect(text.left(), area.bottom() - 6, text.width(), 3)
            _rounded(painter, track, theme.border, 1.5)
            _rounded(painter, track.adjusted(0, 0, -round(track.width() * (1 - row.progress)), 0), theme.link, 1.5)
        painter.restore()

    def editorEvent(self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index) -> bool:
        row = self._rows.row_at(index.row())
        clicked = (
            isinstance(event, QMouseEvent)
            and event.type() == QEvent.Type.MouseButtonRelease
            and event.button() == Qt.MouseButton.LeftButton
        )
        where = event.position().toPoint() if isinstance(event, QMouseEvent) else QPoint()
        on_name = where.x() >= option.rect.left() + TEXT_LEFT - SMALL
        if event.type() == QEvent.Type.MouseButtonDblClick:
            if on_name and where.x() < sections_area(option.rect).left():
                self.opened.emit()
        elif clicked and _offers_sections(row) and sections_area(option.rect).adjusted(0, 0, -SMALL, 0).contains(where):
            self.sections_clicked.emit(row)
        elif clicked and cross_area(option.rect).contains(where):
            self.crossed.emit(row)
        elif clicked or (isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space):
            if isinstance(row, Row) and row.document.is_locked:
                self.unlock_clicked.emit(row)
            elif isinstance(row, Row) and row.is_stalled and (on_name or row.document.state == "failed"):
                self.retry_clicked.emit(row)
            elif not on_name:
                self._rows.tick(row.ids, not row.ticked)
        else:
            return False
        return True

    def helpEvent(self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index) -> bool:
        if (
            index.isValid()
            and _offers_sections(self._rows.row_at(index.row()))
            and sections_area(option.rect).contains(event.pos())
        ):
            QToolTip.showText(event.globalPos(), "Key sections", view)
            return True
        return super().helpEvent(event, view, option, index)

    def _paint_tick(self, painter: QPainter, box: QRect, row: Row | Heading) -> None:
        theme = colours()
        _rounded(painter, box, theme.accent if row.ticked else theme.muted, 4)
        if row.ticked:
            icon("tick").paint(painter, box.adjusted(1, 1, -1, -1))
        else:
            _rounded(painter, box.adjusted(1, 1, -1, -1), theme.surface, 3)


def _rounded(painter: QPainter, area: QRect, colour: str, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(area, radius, radius)
