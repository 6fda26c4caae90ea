"""A box drawn as a marker pen would: the paper takes its colour and the ink stays black."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget


class Highlight(QGraphicsRectItem):
    def __init__(self, area: QRectF, colour: QColor) -> None:
        super().__init__(area)
        self._colour = colour

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Darken)
        painter.fillRect(self.rect(), self._colour)
