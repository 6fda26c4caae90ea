"""The plots of the statistics pane. Importing pyqtgraph is slow, so this waits until the pane is shown."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from pincite import BANDS, Statistics
from pincite_desktop.theme import LARGE, SMALL, colours
from pincite_desktop.widgets import column, frame, label

HEIGHT = 150
PERCENT_TICKS = [[(share, f"{share:.0%}") for share in (0, 0.5, 1)]]


class Plots(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._layout = column(spacing=12)
        self.drawn: dict[str, Any] = {}  # by title
        self._steps: list[tuple[str, Callable[[Any], None]]] = []
        self.setLayout(self._layout)

    def draw(self, statistics: Statistics) -> None:
        theme = colours()
        names = {"like": "Likes", "dislike": "Dislikes", "copy": "Copies", "view": "Views"}
        reactions = {names[kind]: count for kind, count in statistics.reactions.items()}
        self._steps = [
            ("Answers by band", lambda plot: _bars(plot, statistics.by_band, [theme.of_band(b)[0] for b in BANDS])),
            ("Reactions", lambda plot: _bars(plot, reactions, [theme.link] * len(names))),
            ("Confidence over time", lambda plot: _line(plot, statistics.confidence_over_time)),
            ("Satisfaction over time", lambda plot: _line(plot, statistics.satisfaction_over_time)),
            ("Share liked, against confidence", lambda plot: _reliability(plot, statistics.liked_by_band)),
        ]
        QTimer.singleShot(0, self, self._draw_next)

    def _draw_next(self) -> None:
        """One at a turn of the event loop: all together would stall it."""
        if self._steps:
            title, draw = self._steps.pop(0)
            if title not in self.drawn:
                self.drawn[title] = self._plot(
                    title, axisItems={"bottom": pg.DateAxisItem()} if "time" in title else None
                )
            draw(self.drawn[title])
            QTimer.singleShot(1, self, self._draw_next)

    def _plot(self, title: str, **options: Any) -> Any:
        plot = pg.PlotWidget(enableMenu=False, **options)
        plot.setAccessibleName(title)
        plot.setAcceptDrops(False)
        plot.setFixedHeight(HEIGHT)
        plot.setMouseEnabled(False, False)
        plot.setAntialiasing(True)
        plot.hideButtons()
        plot.wheelEvent = lambda event: event.ignore()  # the pane scrolls instead
        self._layout.addWidget(frame(column(label(title, "heading"), plot, margin=LARGE - SMALL), "card"))
        return plot


def _reset(plot: Any) -> None:
    theme = colours()
    plot.clear()
    plot.setBackground(theme.surface)
    for side in ("left", "bottom"):
        plot.getAxis(side).setPen(theme.border)
        plot.getAxis(side).setTextPen(theme.muted)


def _bars(plot: Any, counts: dict[str, int], brushes: list[str]) -> None:
    """Lying down, so that the names fit at any width."""
    _reset(plot)
    places, most = range(len(counts)), max(1, *counts.values())
    plot.addItem(
        pg.BarGraphItem(
            x0=0, y=list(places), height=0.6, width=list(counts.values()), brushes=brushes, pen=pg.mkPen(None)
        )
    )
    for place, count in zip(places, counts.values(), strict=True):
        number = pg.TextItem(str(count), colours().text, anchor=(0, 0.5))
        number.setPos(count, place)
        plot.addItem(number)
    plot.getAxis("left").setTicks([list(enumerate(counts))])
    plot.getAxis("left").setStyle(tickLength=0)
    plot.hideAxis("bottom")
    plot.invertY()
    plot.setRange(xRange=(0, 1.15 * most), yRange=(-0.5, len(counts) - 0.5), padding=0)
    plot.setAccessibleDescription(", ".join(f"{name} {count}" for name, count in counts.items()))


def _reliability(plot: Any, liked_by_band: dict[str, tuple[float, float]]) -> None:
    """A dot for each band. On the diagonal, confidence and ratings agree."""
    _reset(plot)
    theme = colours()
    plot.plot([0, 1], [0, 1], pen=pg.mkPen(theme.muted, dash=[4, 4]))
    dots = [{"pos": liked_by_band[b.name], "brush": theme.of_band(b)[0]} for b in BANDS if b.name in liked_by_band]
    plot.addItem(pg.ScatterPlotItem(dots, size=10, pen=None))
    for side in ("left", "bottom"):
        plot.getAxis(side).setTicks(PERCENT_TICKS)
    plot.setRange(xRange=(-0.04, 1.06), yRange=(-0.08, 1.08), padding=0)
    plot.setAccessibleDescription(", ".join(f"{name} {liked:.0%} liked" for name, (_, liked) in liked_by_band.items()))


def _line(plot: Any, points: Sequence[tuple[datetime, float]]) -> None:
    _reset(plot)
    colour = colours().link
    times = [time.timestamp() for time, _ in points]
    dots = {"symbol": "o", "symbolSize": 6, "symbolBrush": colour, "symbolPen": None} if len(points) < 200 else {}
    plot.plot(
        times,
        [value for _, value in points],
        pen=pg.mkPen(colour, width=1.5 if dots else 1),
        antialias=True,
        **dots,
    )
    plot.getAxis("left").setTicks(PERCENT_TICKS)
    plot.getAxis("bottom").setStyle(showValues=bool(points))
    plot.setYRange(-0.08, 1.08, padding=0)
    if points:
        plot.setXRange(times[0] - 30, times[-1] + 30)
