"""The inbox and watched folders. They are polled, which also catches what happened while Pincite was closed."""

import os
import threading
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pincite.errors import UsageError
from pincite.indexing.discovery import files_under
from pincite.store.collections import DEFAULT_COLLECTION
from pincite.store.store import Store

Stamp = str  # a file's size and time of change
GONE: Stamp = ""


@dataclass(frozen=True)
class Watched:
    path: Path
    collection: str
    reachable: bool


class Folders:
    def __init__(self, store: Store, inbox: Path) -> None:
        self._store, self._sqlite = store, store.sqlite
        self.inbox = inbox
        self._unsettled: dict[Path, Stamp] = {}  # changes seen once; they count when seen again unchanged
        self._lock = threading.Lock()
        inbox.mkdir(mode=0o700, exist_ok=True)

    @property
    def settling(self) -> bool:
        return bool(self._unsettled)

    def watch(self, folder: str | os.PathLike[str], collection: str | None = None) -> None:
        """Into the collection of the folder's name, unless another is given."""
        path = Path(folder).expanduser().resolve()
        if not path.is_dir() or path.is_relative_to(self.inbox.parent):
            raise UsageError(f"{path} is not a folder that can be watched.")
        with self._sqlite.transaction() as db:
            collection_id = self._store.collections.create(collection or path.name or DEFAULT_COLLECTION)
            row = {"path": os.fsencode(path), "collection_id": collection_id, "device": str(path.stat().st_dev)}
            if not self._sqlite.value("SELECT 1 FROM watched WHERE path = ?", row["path"]):
                db.execute("DELETE FROM seen_files WHERE folder = ?", [row["path"]])
            db.table("watched").upsert(row, pk="path")

    def unwatch(self, folder: str | os.PathLike[str]) -> None:
        """Its documents stay in the library."""
        path = Path(folder).expanduser().resolve()
        with self._sqlite.transaction() as db:
            if not db.execute("DELETE FROM watched WHERE path = ?", [os.fsencode(path)]).rowcount:
                raise UsageError(f"{path} is not being watched.")

    def watched(self) -> list[Watched]:
        rows = self._sqlite.rows("SELECT path, name, device FROM watched JOIN collections ON id = collection_id")
        folders = ((Path(os.fsdecode(path)), name, device) for path, name, device in rows)
        return [Watched(path, name, _is_reachable(path, device)) for path, name, device in folders]

    def scan(self) -> tuple[list[int], list[int]]:
        """Enqueue the files that have settled. Returns their entries, and those whose file is gone."""
        with self._lock:
            before, self._unsettled = self._unsettled, {}
            added, gone = list[int](), list[int]()
            for folder in (Watched(self.inbox, DEFAULT_COLLECTION, True), *self.watched()):
                changes = self._changes(folder.path) if folder.reachable else {}
                self._unsettled |= {file: stamp for file, stamp in changes.items() if before.get(file) != stamp}
                if settled := {file: stamp for file, stamp in changes.items() if before.get(file) == stamp}:
                    self._apply(folder, settled, added, gone)
            return added, gone

    def _changes(self, folder: Path) -> dict[Path, Stamp]:
        rows = self._sqlite.rows("SELECT path, stamp FROM seen_files WHERE folder = ?", os.fsencode(folder))
        seen = {Path(os.fsdecode(path)): stamp for path, stamp in rows}
        now = {file: _stamp(file) for file in {*files_under(folder), *seen}}
        return {file: stamp for file, stamp in now.items() if stamp is not None and stamp != seen.get(file, GONE)}

    def _apply(self, folder: Watched, settled: dict[Path, Stamp], added: list[int], gone: list[int]) -> None:
        catalog, is_inbox = self._store.catalog, folder.path == self.inbox
        with self._sqlite.transaction() as db:
            for file, stamp in settled.items():
                key, mirrors = {"folder": os.fsencode(folder.path), "path": os.fsencode(file)}, catalog.mirroring(file)
                if stamp != GONE:
                    collection = None if is_inbox or mirrors else folder.collection  # the user may have moved it
                    added += catalog.enqueue([file], collection, mirrored=not is_inbox)
                    db.table("seen_files").upsert({**key, "stamp": stamp}, pk=("folder", "path"))
                elif mirrors:
                    gone += mirrors  # it stays seen until they are deleted
                else:
                    db.execute("DELETE FROM seen_files WHERE folder = :folder AND path = :path", key)
                    if is_inbox:  # its document stays, and tomorrow's "scan.pdf" must not replace it
                        catalog.repath(file, file.parent / f"{datetime.now():%Y-%m-%d %H.%M.%S}" / file.name)


def _stamp(file: Path) -> Stamp | None:
    """None where the system cannot tell, which is not the same as gone."""
    try:
        status = file.stat()
    except (FileNotFoundError, NotADirectoryError):
        return GONE
    except OSError:
        return None
    return f"{status.st_size}:{status.st_mtime_ns}"


def _is_reachable(folder: Path, device: str) -> bool:
    """An unplugged drive can leave its mount point behind: empty, and on another device."""
    try:
        return any(folder.iterdir()) or str(folder.stat().st_dev) == device
    except OSError:
        return False
