"""A library has one window. A second start leaves its files for the first, and ends."""

import json
import uuid
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock, Timeout
from PySide6.QtCore import QFileSystemWatcher, QObject, Signal


class Handover(QObject):
    """Through files in the library's folder, which only its owner can read or write."""

    received = Signal(list)

    def __init__(self, home: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = home / "handover"
        for folder in (home, self._folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = FileLock(home / "window.lock", mode=0o600)  # the system lets go of it when its process ends
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self._collect)

    def is_first(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        return True

    def send(self, files: Sequence[Path]) -> None:
        draft = self._folder / f"{uuid.uuid4()}.draft"
        draft.write_text(json.dumps([str(file.absolute()) for file in files]))
        draft.rename(draft.with_suffix(".json"))

    def listen(self) -> None:
        self._watcher.addPath(str(self._folder))
        self._collect()

    def pause(self) -> None:
        """Files wait for the next `listen`."""
        self._watcher.removePath(str(self._folder))

    def release(self) -> None:
        self._lock.release()

    def _collect(self) -> None:
        for note in self._folder.glob("*.json"):
            files = note.read_text()
            note.unlink()
            self.received.emit(list(map(Path, json.loads(files or "[]"))))
