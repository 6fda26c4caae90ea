"""A library has one window. A second start leaves its files for the first, and ends."""

import json
import uuid
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, Signal


class Handover(QObject):
    """Through files in the library's folder, which only its owner can read or write."""

    received = Signal(list)

    def __init__(self, home: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = home / "handover"
        self._folder.mkdir(mode=0o700, exist_ok=True)
        self._lock = QLockFile(str(home / "window.lock"))
        self._lock.setStaleLockTime(0)  # it is stale when its process is gone, and never by age

    def is_first(self) -> bool:
        return self._lock.tryLock(0)

    def send(self, files: Sequence[Path]) -> None:
        draft = self._folder / f"{uuid.uuid4()}.draft"
        draft.write_text(json.dumps([str(file.absolute()) for file in files]))
        draft.rename(draft.with_suffix(".json"))

    def listen(self) -> None:
        QFileSystemWatcher([str(self._folder)], self).directoryChanged.connect(self._collect)
        self._collect()

    def release(self) -> None:
        self._lock.unlock()

    def _collect(self) -> None:
        for note in self._folder.glob("*.json"):
            files = note.read_text()
            note.unlink()
            self.received.emit(list(map(Path, json.loads(files or "[]"))))
