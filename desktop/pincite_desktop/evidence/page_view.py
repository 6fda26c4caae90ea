"""A whole document in one scrolling column."""

from collections.abc import Iterable, Sequence
from functools import reduce

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from pincite import Box
from pincite_desktop import theme
from pincite_desktop.evidence.highlight import Highlight
from pincite_desktop.evidence.page_images import PageImages
from pincite_desktop.evidence.selector import Selector
from pincite_desktop.evidence.sheets import GAP, Sheets
from pincite_desktop.widgets import named

MIN_ZOOM, MAX_ZOOM, ZOOM_STEP = 0.25, 5.0, 1.25
LARGEST_UNASKED = 2.0  # a wide screen would otherwise show a few lines
COMFORTABLE_LINE, SMALLEST_LINE = 16.0, 11.0  # a line's height in pixels

Placed = tuple[int, Box]  # a box and its page
Position = tuple[int, float]  # a page, and how far down it the view's top is, in points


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
        self.zoom = 1.0
        self.sheets = Sheets()
        self.selector = Selector(self)
        self._largest_fit: float | None = LARGEST_UNASKED  # None once the user zooms
        self._enlarged: Sequence[Placed] = ()  # the passage that the zoom was chosen for
        self._sent_to: Position | None = None  # until the user scrolls; near the end it may be out of reach
        self._width = 0
        self._is_moving = False

    def set_pages(self, sizes: Sequence[tuple[float, float]]) -> None:
        self.selector.clear()
        self._scene.clear()
        self.layers, self.sheets, self._enlarged, self._sent_to = {}, Sheets(sizes), (), None
        self._scene.setSceneRect(self.sheets.bounds)

    def mark(self, layer: str, boxes: Iterable[Placed], colour: QColor) -> None:
        for item in self.layers.pop(layer, []):
            self._scene.removeItem(item)
        self.layers[layer] = [Highlight(self.sheets.in_scene(*placed), colour) for placed in boxes]
        for item in self.layers[layer]:
            self._scene.addItem(item)

    def reveal(self, page: int, box: Box | None = None) -> None:
        """Scroll a box to the upper part of the view, or else the page's top to the top."""
        self._enlarged = ()
        if box is None:
            self.go_to((page, -GAP / 2))
        else:
            area, zoom = self.sheets.in_scene(page, box), self._page_zoom()
            self._move(zoom, area.center().x(), area.top() - 0.25 * self.viewport().height() / zoom)

    def reveal_readably(self, lines: Sequence[Placed]) -> None:
        """As large as it takes to read them, even if the page's margins must go. The user's own zoom stands."""
        self._enlarged = lines
        areas = [self.sheets.in_scene(*line) for line in lines]
        whole, zoom = reduce(QRectF.united, areas).adjusted(-GAP, -GAP, GAP, GAP), self._page_zoom()
        width, height = self.viewport().width(), self.viewport().height()
        if self._largest_fit:
            longest = max(areas, key=lambda area: area.width() + area.height())  # body text, not its heading
            line = max(1.0, min(longest.width(), longest.height()))
            readable = max(SMALLEST_LINE / line, min(COMFORTABLE_LINE / line, width / whole.width()))
            zoom = min(MAX_ZOOM, max(zoom, readable))
        above = min(0.25 * height / zoom, max(0.0, (height / zoom - whole.height()) / 2))
        x = min(whole.center().x(), whole.left() + width / zoom / 2)  # lines that do not fit show their start
        self._move(zoom, x, areas[0].top() - GAP - above)

    def position(self) -> Position:
        page, point = self.sheets.on_page(self.mapToScene(0, 0))
        return self._sent_to or (page, point.y())

    def go_to(self, position: Position) -> None:
        page, down = min(position[0], len(self.sheets)), position[1]
        self._enlarged = ()
        self._move(self._page_zoom(), 0, self.sheets.level(page, down), sent_to=(page, down))

    def zoom_by(self, steps: float) -> None:
        self._largest_fit, self._enlarged = None, ()
        self._zoom_in_place(min(MAX_ZOOM, max(MIN_ZOOM, self.zoom * ZOOM_STEP**steps)))

    def fit_width(self) -> None:
        self._largest_fit, self._enlarged = MAX_ZOOM, ()
        self._zoom_in_place(self._page_zoom())

    def current_page(self) -> int:
        """At the document's end the page that is meant may not reach the top."""
        bar = self.verticalScrollBar()
        if 0 < bar.maximum() == bar.value():
            return self._sent_to[0] if self._sent_to and self._sent_to[1] < GAP else len(self.sheets)
        return self.sheets.page_at(self.mapToScene(0, self._eye_level()).y())

    def visible_area(self) -> QRectF:
        return self.mapToScene(self.viewport().rect()).boundingRect()

    def drawBackground(self, painter: QPainter, area: QRectF) -> None:  # type: ignore[override]
        painter.fillRect(area, QColor(theme.colours().sunken))
        for page in self.sheets.pages_in(area):
            painter.fillRect(self.sheets.area(page), theme.PAPER)
            if image := self.images.image(page):
                self._draw_page(painter, self.sheets.area(page), image)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if self._is_moving:
            return
        self._sent_to = None
        if self._enlarged and not {page for page, _ in self._enlarged} & {*self.sheets.pages_in(self.visible_area())}:
            self._enlarged = ()  # other pages have other margins
            self._zoom_in_place(self._page_zoom())
        self._request_pages()

    def resizeEvent(self, event: QResizeEvent) -> None:
        seen, is_wider_or_narrower = self.visible_area(), self._width != self.viewport().width()
        self._width = self.viewport().width()
        was_moving, self._is_moving = self._is_moving, True  # a scroll bar may come or go during a move
        super().resizeEvent(event)
        self._is_moving = was_moving
        if self.sheets and is_wider_or_narrower:
            if any(self.sheets.in_scene(*line).intersects(seen) for line in self._enlarged):
                self.reveal_readably(self._enlarged)
            elif self._sent_to:
                self.go_to(self._sent_to)
            else:
                self._move(self._page_zoom(), seen.center().x(), seen.top())
        self._request_pages()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(event.angleDelta().y() / 120)
        else:
            super().wheelEvent(event)

    def _draw_page(self, painter: QPainter, sheet: QRectF, image: QImage) -> None:
        """Pixel for pixel where the scale fits, since resampling by a fraction blurs the text."""
        target, size = painter.transform().mapRect(sheet), image.size().toSizeF() / self.devicePixelRatioF()
        if abs(size.width() - target.width()) < 2:
            target = QRectF(target.topLeft().toPoint(), size)
        painter.save()
        painter.resetTransform()
        painter.drawImage(target, image)
        painter.restore()

    def _page_zoom(self) -> float:
        if self._largest_fit is None:
            return self.zoom
        return min(self._largest_fit, (self.viewport().width() - 2) / self.sheets.bounds.width())

    def _eye_level(self) -> int:
        """In pixels from the top: a third of the way down the view, or down a page where that is shorter."""
        page_height = self.sheets.bounds.height() / max(1, len(self.sheets)) * self.zoom
        return int(min(self.viewport().height(), page_height) / 3)

    def _zoom_in_place(self, zoom: float) -> None:
        eye = self.mapToScene(self.viewport().width() // 2, self._eye_level())
        self._move(zoom, eye.x(), eye.y() - self._eye_level() / zoom)

    def _move(self, zoom: float, middle: float, top: float, sent_to: Position | None = None) -> None:
        self._is_moving, self._sent_to, self.zoom = True, sent_to, max(zoom, 0.01)
        self.setTransform(QTransform.fromScale(self.zoom, self.zoom))
        self.centerOn(QPointF(middle, top))
        self.verticalScrollBar().setValue(round(top * self.zoom))
        self._is_moving = False
        self._request_pages()

    def _request_pages(self) -> None:
        if self.sheets:
            visible, current = self.sheets.pages_in(self.visible_area()), self.current_page()
            ahead = [page for page in (visible[-1] + 1, visible[0] - 1) if 1 <= page <= len(self.sheets)]
            scale = self.zoom * self.devicePixelRatioF()
            self.images.want({page: scale * self.sheets.scale(page) for page in (current, *visible, *ahead)})
            self.page_changed.emit(current)
