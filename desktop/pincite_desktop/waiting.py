"""Long work that must end before the main window can open: an upgrade, a restore, a rebuild."""

from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QDialog, QProgressBar

from pincite import Progress
from pincite_desktop.jobs import Job, Jobs
from pincite_desktop.theme import LARGE, SMALL
from pincite_desktop.widgets import column, label


class Waiting(QDialog):
    """It appears with the first word of progress, so quick work shows nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Pincite")
        self.setFixedWidth(440)
        self.text, self._bar = label(role="heading", scale=1.15), QProgressBar(textVisible=False)
        advice = label("Pincite opens when this is done.", "muted")
        self.setLayout(column(self.text, self._bar, advice, margin=LARGE + SMALL, spacing=12))

    def show_progress(self, progress: Progress) -> None:
        self.text.setText(f"{progress.label}…")
        self._bar.setRange(0, 1000 if progress.total else 0)
        self._bar.setValue(1000 * progress.done // max(1, progress.total))
        self.show()

    def reject(self) -> None:
        """The work cannot be given up halfway."""


def wait_for[Result](work: Callable[[Callable[[Progress], None]], Result]) -> Result:
    """Returns what `work` does, or raises what it does. Events are handled meanwhile."""
    dialog, loop, job = Waiting(), QEventLoop(), Job()
    jobs, outcome = Jobs(dialog), Future[Result]()

    def attempt() -> None:
        try:
            outcome.set_result(work(report))
        except Exception as error:  # raised again below, with its traceback
            outcome.set_exception(error)

    report = jobs.relay(job, dialog.show_progress)
    jobs.run(attempt, lambda _: loop.quit(), job=job)
    loop.exec()
    jobs.close()
    dialog.hide()
    dialog.deleteLater()
    return outcome.result()
