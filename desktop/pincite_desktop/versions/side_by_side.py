"""Two documents that scroll together, with the same text level in both."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from pincite import Box, Change, Library, Profile, Redline
from pincite_desktop import theme
from pincite_desktop.evidence.page_images import PageImages
from pincite_desktop.evidence.page_view import PageView
from pincite_desktop.jobs import Job, Jobs
from pincite_desktop.versions.preparing import Marked, Prepared
from pincite_desktop.widgets import named, row

READING_LINE = 0.25  # of the view's height, where `reveal` puts things

Boxes = dict[str, list[tuple[int, Box]]]  # by tone


class MarkedPages(PageView):
    """One side. A page's changes are located when it is first drawn."""

    def __init__(self, library: Library, jobs: Jobs, parent: QWidget, name: str) -> None:
        super().__init__(PageImages(library, jobs, parent))
        named(self, name)
        self._library, self._jobs = library, jobs
        self._content, self._job = "", Job()
        self._waiting: Marked = {}
        self.images.arrived.connect(self._locate)

    def show_document(self, content: str, profile: Profile, marked: Marked) -> None:
        self.forget()
        self._content, self._waiting, self._job = content, marked, Job()
        self.images.use(content)
        self.set_pages(profile.sizes)
        self.reveal(1)

    def forget(self) -> None:
        self._job.drop()
        self.images.use("")

    @property
    def level(self) -> float:
        return self.mapToScene(0, round(self.viewport().height() * READING_LINE)).y()

    def go_to_level(self, level: float) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + round((level - self.level) * self.zoom))

    def _locate(self, page: int) -> None:
        content, marks, pages = self._content, self._waiting.pop(page, []), self._library.pages

        def locate() -> Boxes:
            boxes: Boxes = {}
            for tone, mark in marks:
                boxes.setdefault(tone, []).extend((page, box) for box in pages.highlights(content, [mark])[page])
            return boxes

        def draw(boxes: Boxes) -> None:
            for tone, own in boxes.items():
                self.mark(f"{tone} {page}", own, theme.REDLINE[tone])

        if marks:
            self._jobs.run(locate, draw, lane="pages", job=self._job)


class SideBySide(QWidget):
    def __init__(self, library: Library, jobs: Jobs) -> None:
        super().__init__()
        self.old = MarkedPages(library, jobs, self, "Pages of the earlier version")
        self.new = MarkedPages(library, jobs, self, "Pages of the later version")
        self._levels: dict[MarkedPages, list[float]] = {}
        self._is_moving = False
        for leader, follower in ((self.old, self.new), (self.new, self.old)):
            leader.verticalScrollBar().valueChanged.connect(partial(self._follow, leader, follower))
        self.setLayout(row(self.old, self.new, spacing=theme.SMALL))

    def show_redline(self, redline: Redline, sides: Sequence[Prepared]) -> None:
        self._levels = {}
        views = self.old, self.new
        for view, compared, side in zip(views, (redline.old, redline.new), sides, strict=True):
            view.show_document(compared.content, side.profile, side.marked)
        self._levels = {view: side.levels for view, side in zip(views, sides, strict=True)}

    def reveal(self, change: Change) -> None:
        """Where one side lacks it, that side follows the other."""
        self._is_moving = bool(change.old and change.new)
        for view, side in ((self.old, change.old), (self.new, change.new)):
            marks = side.marks() if side else []
            view.mark("current", [(mark.page, _margin_bar(mark.box)) for mark in marks], QColor(theme.LIGHT.accent))
            if marks:
                view.reveal(marks[0].page, marks[0].box)
        self._is_moving = False

    def _follow(self, leader: MarkedPages, follower: MarkedPages, _: int) -> None:
        if self._is_moving or not self._levels:
            return
        ours, theirs = self._levels[leader], self._levels[follower]
        at = min(max(1, bisect_right(ours, leader.level)), len(ours) - 1)
        share = (leader.level - ours[at - 1]) / max(1.0, ours[at] - ours[at - 1])
        self._is_moving = True
        follower.go_to_level(theirs[at - 1] + share * (theirs[at] - theirs[at - 1]))
        self._is_moving = False


def _margin_bar(line: Box) -> Box:
    return 6, line[1] - 1, 10, line[3] + 1
