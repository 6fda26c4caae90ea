"""SVG icons in the theme's colours."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from pincite_desktop.theme import colours
from pincite_resources import ICONS

PIXELS = 96  # sharp on any screen once scaled down


def icon(name: str, colour: str | None = None) -> QIcon:
    return QIcon(QPixmap.fromImage(_image(name, colour or colours().muted)))


def logo() -> QIcon:
    return QIcon(str(ICONS / "pincite.svg"))


@cache
def _image(name: str, colour: str) -> QImage:
    image = QImage(PIXELS, PIXELS, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    painter = QPainter(image)
    QSvgRenderer((ICONS / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())).render(painter)
    painter.end()
    return image
