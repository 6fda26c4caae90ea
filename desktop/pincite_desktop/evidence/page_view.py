"""A whole document in one scrolling column. Scene units are PDF points."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QImage,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from pincite import Box, line_boxes
from pincite_desktop import theme
from pincite_desktop.evidence import selection
from pincite_desktop.evidence.highlight import Highlight
from pincite_desktop.evidence.page_images import PageImages
from pincite_desktop.widgets import named

GAP = 10.0
MIN_ZOOM, MAX_ZOOM, ZOOM_STEP = 0.25, 5.0, 1.25

Placed = tuple[int, Box]  # a box and its page


class PageView(QGraphicsView):
    page_changed = Signal(int)

    def __init__(self, images: PageImages) -> None:
        super().__init__()
        self._scene = QGraphicsScene(self)
        self.setScene(self._scene)
        named(self, "Document pages")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or fitting the width would flicker
        self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        self.images = images
        images.arrived.connect(lambda: self.viewport().update())
        self.layers: dict[str, list[Highlight]] = {}
        self.selected_text = ""
        self.zoom = 1.0
        self._pages: list[QRectF] = []
        self._fitted_width: float | None = 1.0  # the page width that fills the view; None once the user zooms
        self._anchor: selection.Place | None = None

    def set_pages(self, sizes: Sequence[tuple[float, float]]) -> None:
        self._scene.clear()
        self.layers, self._pages, self.selected_text, top = {}, [], "", GAP
        for width, height in sizes:
            self._pages.append(QRectF(-width / 2, top, width, height))
            top += height + GAP
        widest = max((width for width, _ in sizes), default=0) + 2 * GAP
        self._scene.setSceneRect(-widest / 2, 0, widest, top)

    def mark(self, layer: str, boxes: Iterable[Placed], colour: QColor) -> None:
        for item in self.layers.pop(layer, []):
            self._scene.removeItem(item)
        self.layers[layer] = [Highlight(self._in_scene(*placed), colour) for placed in boxes]
        for item in self.layers[layer]:
            self._scene.addItem(item)

    def reveal(self, page: int, box: Box | None = None) -> None:
        """Scroll a box to the upper part of the view, or else the page's top to the top."""
        sheet = self._pages[page - 1]
        if self._fitted_width:
            self._fit(sheet.width())
        height = self.viewport().height() / self.zoom
        target = self._in_scene(page, box) if box else sheet
        x = 0 if self._fitted_width else target.center().x()
        self.centerOn(x, target.top() + (0.25 * height if box else 0.5 * height - GAP))
        self._request_pages()

    def zoom_by(self, steps: float) -> None:
        self._fitted_width = None
        self._set_zoom(self.zoom * ZOOM_STEP**steps)

    def fit_width(self) -> None:
        if self._pages:
            self._fit(self._pages[self.current_page() - 1].width())

    def current_page(self) -> int:
        return self._page_at(self.mapToScene(0, self.viewport().height() // 3).y())

    def drawBackground(self, painter: QPainter, area: QRectF) -> None:  # type: ignore[override]
        painter.fillRect(area, QColor(theme.colours().sunken))
        for page in self._pages_in(area):
            painter.fillRect(self._pages[page - 1], theme.PAPER)
            if image := self.images.image(page):
                self._draw_page(painter, self._pages[page - 1], image)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._request_pages()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted_width and self._pages:
            self._fit(self._fitted_width)
        self._request_pages()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(event.angleDelta().y() / 120)
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._anchor = self._word_at(event)
            self._select(None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and (place := self._word_at(event)):
            self._select(place)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._anchor = self._word_at(event)
        self._select(self._anchor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy) and self.selected_text:
            QGuiApplication.clipboard().setText(self.selected_text)
        else:
            super().keyPressEvent(event)

    def _draw_page(self, painter: QPainter, sheet: QRectF, image: QImage) -> None:
        """Pixel for pixel where the scale fits, since resampling by a fraction blurs the text."""
        target, size = painter.transform().mapRect(sheet), image.size().toSizeF() / self.devicePixelRatioF()
        if abs(size.width() - target.width()) < 2:
            target = QRectF(target.topLeft().toPoint(), size)
        painter.save()
        painter.resetTransform()
        painter.drawImage(target, image)
        painter.restore()

    def _select(self, end: selection.Place | None) -> None:
        chosen = selection.words_between(self.images.words, self._anchor, end) if self._anchor and end else {}
        self.selected_text = selection.as_text(chosen)
        self.mark(
            "selected",
            [(page, box) for page, words in chosen.items() for box in line_boxes(words)],
            theme.SELECTED,
        )

    def _word_at(self, event: QMouseEvent) -> selection.Place | None:
        point = self.mapToScene(event.position().toPoint())
        page = self._page_at(point.y())
        if not (words := self.images.words.get(page)):
            return None
        point -= self._pages[page - 1].topLeft()
        return page, selection.nearest_word(words, point.x(), point.y())

    def _fit(self, page_width: float) -> None:
        self._fitted_width = page_width
        self._set_zoom((self.viewport().width() - 2) / (page_width + 2 * GAP))

    def _set_zoom(self, zoom: float) -> None:
        self.zoom = min(MAX_ZOOM, max(MIN_ZOOM, zoom))
        self.setTransform(QTransform.fromScale(self.zoom, self.zoom))
        self._request_pages()

    def _request_pages(self) -> None:
        if self._pages:
            visible = self._pages_in(self.mapToScene(self.viewport().rect()).boundingRect())
            ahead = [page for page in (visible[-1] + 1, visible[0] - 1) if 1 <= page <= len(self._pages)]
            current = self.current_page()
            self.images.want([current, *visible, *ahead], self.zoom * self.devicePixelRatioF())
            self.page_changed.emit(current)

    def _pages_in(self, area: QRectF) -> range:
        return range(self._page_at(area.top()), self._page_at(area.bottom()) + 1) if self._pages else range(0)

    def _page_at(self, y: float) -> int:
        return max(1, bisect_right(self._pages, y, key=QRectF.top))

    def _in_scene(self, page: int, box: Box) -> QRectF:
        return QRectF(QPointF(*box[:2]), QPointF(*box[2:])).translated(self._pages[page - 1].topLeft())
