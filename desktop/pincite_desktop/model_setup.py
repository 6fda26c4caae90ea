"""Get Ollama and its model ready in the background, and say in a banner what is missing."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from pincite import (
    SUGGESTED_MODEL,
    SUGGESTED_MODEL_SIZE,
    Library,
    ModelStatus,
    PinciteError,
    Progress,
)
from pincite_desktop.banner import Banner
from pincite_desktop.jobs import Job, Jobs

RETRY_MS = 15_000  # while Ollama is not ready
KEEP_LOADED_MS = 600_000
MEANWHILE = "Until then, answers are quotes from your documents."


class ModelSetup(QObject):
    changed = Signal(str)  # a line for the status bar

    def __init__(self, library: Library, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._library, self._jobs = library, jobs
        self.banner = Banner()
        self.status: ModelStatus | None = None
        self._job = Job()
        self._pulling = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.check)

    def check(self) -> None:
        if self._pulling:
            return
        job = self._supersede()
        if self._library.settings.use_model:
            self._jobs.run(lambda: self._library.model_status(job.stop), self._show, self._failed, "long", job)
        else:
            self.status = None
            self.banner.hide()
            self.changed.emit("Answers are quotes: the model is turned off")

    def import_file(self, file: str) -> None:
        job, self._pulling = self._supersede(), True

        def work() -> None:
            name = self._library.import_model(file, job.stop)
            self._library.save_settings(replace(self._library.settings, model=name, use_model=True))

        def failed(error: PinciteError) -> None:
            self._pulling = False
            self.banner.warn(f"The model could not be imported. {error}")

        self.banner.progress(Progress(f"Importing {Path(file).name}"), ("Cancel", self._check_again))
        self._jobs.run(work, lambda _: self._check_again(), failed, "long", job)

    def _supersede(self) -> Job:
        self._timer.stop()
        self._job.drop()
        self._job = Job()
        return self._job

    def _show(self, status: ModelStatus) -> None:
        before, self.status = self.status, status
        if status != before:  # a dismissed banner stays away until something changes
            self._advise(status)
        self._timer.start(KEEP_LOADED_MS if status.model else RETRY_MS)
        self.changed.emit(f"Model: {status.model.name}" if status.model else "No model: answers are quotes")
        if status.model:
            stop = self._job.stop
            self._jobs.run(lambda: self._library.load_model(stop), None, self._failed, "long", self._job)

    def _advise(self, status: ModelStatus) -> None:
        notices = " ".join(status.notices)
        if status.state == "no_model":
            offer = f"Download {SUGGESTED_MODEL} ({SUGGESTED_MODEL_SIZE})"
            self.banner.inform(f"Ollama has no model that can chat yet. {MEANWHILE} {notices}", (offer, self._pull))
        elif status.state != "ready":
            self.banner.warn(f"{status.next_step} {MEANWHILE} {notices}", ("Check again", self._check_again))
        elif notices:
            self.banner.warn(notices)
        else:
            self.banner.hide()

    def _check_again(self) -> None:
        self.status, self._pulling = None, False
        self.banner.progress(Progress("Looking for Ollama"))
        self.check()

    def _pull(self) -> None:
        job, self._pulling = self._supersede(), True

        def show(progress: Progress) -> None:
            self.banner.progress(progress, ("Cancel", self._check_again))

        show(Progress(f"Downloading {SUGGESTED_MODEL}"))
        report = self._jobs.relay(job, show)
        self._jobs.run(
            lambda: self._library.pull_model(SUGGESTED_MODEL, report, job.stop),
            lambda _: self._check_again(),
            self._pull_failed,
            "long",
            job,
        )

    def _pull_failed(self, error: PinciteError) -> None:
        self._pulling = False
        self.banner.warn(f"The model could not be downloaded. {error}", ("Try again", self._pull))

    def _failed(self, error: PinciteError) -> None:
        self.banner.warn(f"{error} {MEANWHILE}", ("Check again", self._check_again))
