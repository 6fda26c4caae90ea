"""Where each page lies in the column. Scene units are the points of an ordinary page."""

from bisect import bisect_right
from collections.abc import Sequence
from statistics import mode

from PySide6.QtCore import QPointF, QRectF

from pincite import Box

GAP = 10.0


class Sheets:
    """A page that is wider than most is drawn smaller, so that none is clipped and scrolling never changes the zoom."""

    def __init__(self, sizes: Sequence[tuple[float, float]] = ()) -> None:
        usual = mode(round(width) for width, _ in sizes) + 1 if sizes else 1
        self._scales = [min(1.0, usual / width) for width, _ in sizes]
        self._areas: list[QRectF] = []
        self._tops: list[float] = []
        top = GAP
        for (width, height), scale in zip(sizes, self._scales, strict=True):
            self._areas.append(QRectF(-width * scale / 2, top, width * scale, height * scale))
            self._tops.append(top)
            top += height * scale + GAP
        self.bounds = QRectF(-usual / 2 - GAP, 0, usual + 2 * GAP, top)

    def __len__(self) -> int:
        return len(self._areas)

    def area(self, page: int) -> QRectF:
        return self._areas[page - 1]

    def scale(self, page: int) -> float:
        return self._scales[page - 1]

    def page_at(self, y: float) -> int:
        return max(1, bisect_right(self._tops, y))

    def level(self, page: int, y: float) -> float:
        """How far down the column that place on a page is."""
        return self._tops[page - 1] + y * self._scales[page - 1]

    def pages_in(self, area: QRectF) -> range:
        return range(self.page_at(area.top()), self.page_at(area.bottom()) + 1) if self._areas else range(0)

    def in_scene(self, page: int, box: Box) -> QRectF:
        corners = (QPointF(*corner) * self.scale(page) + self.area(page).topLeft() for corner in (box[:2], box[2:]))
        return QRectF(*corners)

    def on_page(self, point: QPointF) -> tuple[int, QPointF]:
        page = self.page_at(point.y())
        return page, (point - self.area(page).topLeft()) / self.scale(page)
