"""Rendered pages, fetched one at a time and kept within a budget of bytes."""

from collections import OrderedDict
from collections.abc import Mapping

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from pincite import Library, PinciteError, Word
from pincite_desktop.jobs import Job, Jobs

MAX_BYTES = 160_000_000


class PageImages(QObject):
    arrived = Signal(int)
    failed = Signal(str)

    def __init__(self, library: Library, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._library, self._jobs = library, jobs
        self._content = ""
        self._images: OrderedDict[int, tuple[float, QImage]] = OrderedDict()
        self.words: dict[int, list[Word]] = {}
        self._wanted: Mapping[int, float] = {}
        self._job: Job | None = None

    def use(self, content: str) -> None:
        if self._job:
            self._job.drop()
        self._content, self._job, self._wanted = content, None, {}
        self._images.clear()
        self.words.clear()

    def image(self, page: int) -> QImage | None:
        """Possibly at an earlier scale, which is better than a blank page while zooming."""
        return self._images[page][1] if page in self._images else None

    def want(self, pages: Mapping[int, float]) -> None:
        """Each with its scale, the most urgent first."""
        self._wanted = {page: round(scale, 3) for page, scale in pages.items()}
        for page in pages:
            if page in self._images:
                self._images.move_to_end(page)
        self._fetch_next()

    def _fetch_next(self) -> None:
        due = [(page, scale) for page, scale in self._wanted.items() if self._images.get(page, (None,))[0] != scale]
        if self._job or not due:
            return
        content, pages, (page, scale) = self._content, self._library.pages, due[0]

        def render() -> tuple[QImage, list[Word]]:
            raw = pages.render(content, page, scale)
            image = QImage(raw.pixels, raw.width, raw.height, 3 * raw.width, QImage.Format.Format_RGB888)
            return image.convertToFormat(QImage.Format.Format_RGB32), pages.words(content, page)

        def keep(result: tuple[QImage, list[Word]]) -> None:
            self._images[page], self.words[page] = (scale, result[0]), result[1]
            for old in [old for old in self._images if old not in self._wanted]:
                if sum(image.sizeInBytes() for _, image in self._images.values()) > MAX_BYTES:
                    del self._images[old]
            self._job = None
            self.arrived.emit(page)
            self._fetch_next()

        self._job = self._jobs.run(render, keep, self._fail, "pages")

    def _fail(self, error: PinciteError) -> None:
        self._job, self._wanted = None, {}
        self.failed.emit(str(error))
