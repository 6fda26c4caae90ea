"""The statistics pane: the headline figures above their plots."""

from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from pincite import Library, Statistics
from pincite_desktop.jobs import Jobs
from pincite_desktop.statistics.review_list import ReviewList
from pincite_desktop.theme import MEDIUM
from pincite_desktop.widgets import button, column, frame, label, named, row, scrolling

if TYPE_CHECKING:
    from pincite_desktop.statistics.plots import Plots

FIGURES = (
    "Questions",
    "Refusals",
    "Positive reactions",
    "Satisfaction",
    "Average confidence of answers you rated, copied or opened",
)
CELLS = (0, 0, 1, 2), (0, 2, 1, 2), (0, 4, 1, 2), (1, 0, 1, 3), (1, 3, 1, 3)  # row, column, and their spans
NONE_YET = "–"


class StatisticsPane(QWidget):
    def __init__(self, library: Library, jobs: Jobs) -> None:
        super().__init__()
        self._library, self._jobs = library, jobs
        self.figures = {name: label(NONE_YET, "heading", 1.6) for name in FIGURES}
        self.plots: Plots | None = None
        self._advice = label("Like or dislike answers, and these figures show how well Pincite serves you.", "muted")
        tiles = QGridLayout()
        tiles.setSpacing(MEDIUM)
        for name, cell in zip(FIGURES, CELLS, strict=True):
            tile = column(self.figures[name], label(name, "muted"), None, spacing=0, margin=12)
            tiles.addWidget(frame(tile, "card"), *cell)
        for place in range(6):
            tiles.setColumnStretch(place, 1)
        self.review = ReviewList()
        self._scale = label()
        nudged = row(self._scale, button("Reset", self._reset_scale), margin=12)
        nudged.setStretch(0, 1)
        self._nudged = frame(nudged, "card")
        self._nudged.hide()
        self._content = column(tiles, self._advice, self.review, self._nudged, None, margin=12, spacing=12)
        self.setLayout(column(named(scrolling(frame(self._content)), "Statistics")))

    def warm_up(self) -> None:
        self._jobs.run(_import_plots, lane="long")

    def refresh(self) -> None:
        def load() -> Statistics:
            _import_plots()
            return self._library.feedback.statistics()

        if self.isVisible():
            self._jobs.run(load, self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _reset_scale(self) -> None:
        self._jobs.run(self._library.feedback.reset_scale, lambda _: self.refresh())

    def _show(self, statistics: Statistics) -> None:
        from pincite_desktop.statistics.plots import Plots

        counts = statistics.questions, statistics.refusals, statistics.positive_reactions
        shares = (
            NONE_YET if share is None else f"{share:.0%}"
            for share in (statistics.satisfaction, statistics.average_confidence)
        )
        for figure, text in zip(self.figures.values(), (*(f"{count:,}" for count in counts), *shares), strict=True):
            figure.setText(text)
        self._advice.setVisible(statistics.satisfaction is None)
        self.review.show_entries(statistics.to_review)
        self._scale.setText(f"Your ratings have moved the scale: 80% now shows as {statistics.shown_for_80:.0%}.")
        self._nudged.setVisible(statistics.shown_for_80 != 0.8)
        if self.plots is None:
            self.plots = Plots()
            self._content.insertWidget(4, self.plots)
        self.plots.draw(statistics)


def _import_plots() -> None:
    import_module("pincite_desktop.statistics.plots")
