"""Small building blocks. Labels made here show text as text, never as markup."""

import re
from collections.abc import Callable
from html import escape

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from pincite_desktop.icons import icon
from pincite_desktop.theme import MEDIUM

Part = QWidget | QLayout | None  # None stretches


def label(text: str = "", role: str = "", scale: float = 1.0, wrap: bool = True) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(1)  # or one long word would widen the pane
    if scale != 1:
        font = made.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        made.setFont(font)
    return made


def named[Widget: QWidget](widget: Widget, name: str) -> Widget:
    """Name a control for screen readers, and leave dropped files to the window."""
    widget.setAccessibleName(name)
    widget.setAcceptDrops(False)
    return widget


def wrappable(text: str) -> str:
    """File names have no spaces to break at."""
    return re.sub(r"\S{16,}", lambda name: re.sub(r"[_.-]|\w{12}", "\\g<0>\u200b", name[0]), text)


def tooltip(text: str) -> str:
    return f"<qt>{escape(text)}</qt>".replace("\n", "<br>")


def button(text: str, on_click: Callable[[], object], role: str = "") -> QPushButton:
    made = QPushButton(text.replace("&", "&&"))
    made.setProperty("role", role)
    made.setAccessibleName(text)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.clicked.connect(lambda: on_click())
    return made


def link_button(text: str, checkable: bool = False) -> QToolButton:
    made = QToolButton()
    made.setText(text)
    made.setAccessibleName(text)
    made.setProperty("role", "link")
    made.setCheckable(checkable)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    return made


def folded(title: str, content: QWidget) -> tuple[QLayout, QWidget]:
    """A link, and what it shows and hides."""
    link = link_button(title, checkable=True)
    link.toggled.connect(content.setVisible)
    content.hide()
    return row(link, None), content


class IconButton(QToolButton):
    def __init__(self, icon_name: str, name: str, on_click: Callable[[], object], checkable: bool = False) -> None:
        super().__init__()
        self._icon_name = icon_name
        self.setIcon(icon(icon_name))
        self.setIconSize(QSize(18, 18))
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setCheckable(checkable)
        self.clicked.connect(lambda: on_click())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.setIcon(icon(self._icon_name))
        super().changeEvent(event)


class OneLine(QLabel):
    """Shortens its text to the room it has."""

    def __init__(self, text: str = "", role: str = "", elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> None:
        super().__init__()
        self._elide = elide
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), self._elide, self.width())
        QPainter(self).drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


def add_command(menu: QMenu, text: str, run: Callable[[], object]) -> None:
    menu.addAction(text.replace("&", "&&")).triggered.connect(lambda: run())


def popup(parent: QWidget, where: QPoint) -> QMenu:
    """An empty menu, which opens there as soon as the caller has filled it."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    QTimer.singleShot(0, menu, lambda: menu.popup(parent.mapToGlobal(where)))
    return menu


def row(*parts: Part, spacing: int = MEDIUM, margin: int = 0) -> QHBoxLayout:
    return _fill(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = MEDIUM, margin: int = 0) -> QVBoxLayout:
    return _fill(QVBoxLayout(), parts, spacing, margin)


def frame(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


def empty_state(title: str, advice: str, *extra: Part, picture: QIcon | None = None) -> QFrame:
    texts = [label(title, "heading", 1.3), label(advice, "muted")]
    if picture:
        texts.insert(0, label())
        texts[0].setPixmap(picture.pixmap(56))
    for text in texts:
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return frame(column(None, *texts, *extra, None, margin=4 * MEDIUM, spacing=12))


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _fill[Box: QBoxLayout](layout: Box, parts: tuple[Part, ...], spacing: int, margin: int) -> Box:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part, int(isinstance(part, OneLine)) if isinstance(layout, QHBoxLayout) else 0)
    return layout
