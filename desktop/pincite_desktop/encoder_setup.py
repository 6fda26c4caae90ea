"""Get the encoders ready in the background, and say in a banner what is missing."""

import gc
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import QObject, Signal

from pincite import (
    OTHER_LANGUAGES_SIZE,
    Document,
    Library,
    PinciteError,
    Progress,
)
from pincite_desktop.banner import Banner
from pincite_desktop.jobs import Job, Jobs

Work = Callable[[Callable[[Progress], None], Event], None]


class _Setup(QObject):
    """Runs a download that the user asked for, in a banner."""

    def __init__(self, library: Library, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._library, self._jobs = library, jobs
        self._job: Job | None = None
        self.banner = Banner()

    def _install(self, work: Work) -> None:
        job = self._job = Job()
        self.banner.progress(Progress("Setting up the models"))
        report = self._jobs.relay(job, self._show)
        self._jobs.run(lambda: work(report, job.stop), self._ready, partial(self._failed, work), "long", job)

    def _show(self, progress: Progress) -> None:
        self.banner.progress(progress, ("Cancel", self._end))

    def _end(self) -> None:
        if self._job:
            self._job.drop()
        self._job = None
        self.banner.hide()

    def _ready(self, _: None) -> None:
        self._end()

    def _failed(self, work: Work, error: PinciteError) -> None:
        self._job = None
        self.banner.warn(str(error), ("Try again", partial(self._install, work)))


class EncoderSetup(_Setup):
    finished = Signal(bool)  # whether the encoders are ready

    def start(self) -> None:
        job = Job()

        def prepare() -> int:
            self._library.install_encoders(self._jobs.relay(job, self._show_start), job.stop)
            self._library.warm_up()
            gc.freeze()  # the engines' objects would make each full collection stall the window
            return self._library.encoders.megabytes_missing()

        self._jobs.run(prepare, self._started, self._not_started, "long", job)

    def _show_start(self, progress: Progress) -> None:
        self.banner.progress(replace(progress, label=f"Setting up search, once only. {progress.label}"))

    def _started(self, megabytes_missing: int) -> None:
        self.banner.hide()
        if megabytes_missing and self._job is None:
            self.banner.inform(
                "To read closely and to check written answers, Pincite needs one more download from huggingface.co. "
                "Until then, answers are quoted and Fair at best. Your documents stay on this computer.",
                (f"Download ({megabytes_missing} MB)", partial(self._install, self._library.encoders.install_optional)),
            )
        self.finished.emit(True)

    def _not_started(self, error: PinciteError) -> None:
        self.banner.warn(str(error), ("Try again", self.start))
        self.finished.emit(False)


class LanguageSetup(_Setup):
    """The model for other languages is large, so it is downloaded only when the user says so."""

    finished = Signal()

    def offer(self, document: Document) -> None:
        if self._job is None:
            self.banner.inform(
                f"{document.name} has text that is not in English, and is searched by keyword only. Searching it by "
                "meaning takes one more model, from huggingface.co. Your documents stay on this computer.",
                (f"Download ({OTHER_LANGUAGES_SIZE})", self._download),
            )

    def import_folder(self, folder: str) -> None:
        self._install(lambda report, _: self._library.encoders.install_from(Path(folder), report))

    def _download(self) -> None:
        self._install(lambda report, stop: self._library.install_encoders(report, stop, "other"))

    def _ready(self, _: None) -> None:
        self._end()
        self.finished.emit()
