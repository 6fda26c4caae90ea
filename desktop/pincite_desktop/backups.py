"""Back the library up, and choose a backup to restore."""

from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from pincite import Library, Progress
from pincite_desktop import dialogs
from pincite_desktop.banner import Banner
from pincite_desktop.jobs import Job, Jobs

BACKUPS = "Pincite backup (*.zip)"
REPLACES = "It replaces all the documents, conversations and ratings that the library holds now. Pincite opens again."


class Backups(QObject):
    restore_wanted = Signal(object)  # the library must be closed for it, so the application does it

    def __init__(self, library: Library, jobs: Jobs, notice: Banner, window: QWidget) -> None:
        super().__init__(window)
        self._library, self._jobs, self._notice, self._window = library, jobs, notice, window

    def back_up(self) -> None:
        def write(file: str) -> None:
            done = f"The library is backed up to {file}. It is not encrypted, so keep it safe."
            self._notice.progress(Progress("Backing up"))
            job = Job()
            work = partial(self._library.back_up, file, self._jobs.relay(job, self._notice.progress))
            self._jobs.run(work, lambda _: self._notice.inform(done), lane="long", job=job)

        dialogs.ask_export_file(self._window, f"Pincite backup {date.today()}", ("zip",), write)

    def restore(self) -> None:
        def confirm(file: str) -> None:
            question = f"Restore {Path(file).name}?"
            dialogs.confirm(self._window, question, REPLACES, "Restore", lambda: self.restore_wanted.emit(Path(file)))

        dialogs.ask_file(self._window, "Restore a backup", BACKUPS, confirm)
