"""SVG icons in the theme's colours."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from pincite_desktop.theme import colours
from pincite_resources import ICONS

PIXELS = 96  # sharp on any screen once scaled down


def icon(name: str, colour: str | None = None) -> QIcon:
    return _icon(name, colour or colours().muted)


def logo() -> QIcon:
    return QIcon(str(ICONS / "pincite.svg"))


@cache
def _icon(name: str, colour: str) -> QIcon:
    """An icon keeps its scaled pictures, so painting it again is cheap."""
    image = QImage(PIXELS, PIXELS, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    painter = QPainter(image)
    QSvgRenderer((ICONS / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())).render(painter)
    painter.end()
    return QIcon(QPixmap.fromImage(image))
