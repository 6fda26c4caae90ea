"""The inbox and watched folders. They are polled, which also catches what happened while Pincite was closed."""

import os
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pincite.errors import UsageError
from pincite.indexing.discovery import files_under
from pincite.store.collections import DEFAULT_COLLECTION
from pincite.store.document import Document
from pincite.store.files import content_hash
from pincite.store.seen import Stamp
from pincite.store.store import Store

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
                self._store.seen.forget_folder(path)
            db.table("watched").upsert(row, pk="path")

    def unwatch(self, folder: str | os.PathLike[str]) -> None:
        """Its documents stay in the library."""
        path = Path(folder).expanduser().resolve()
        with self._sqlite.transaction() as db:
            if not db.execute("DELETE FROM watched WHERE path = ?", [os.fsencode(path)]).rowcount:
                raise UsageError(f"{path} is not being watched.")
            self._store.seen.forget_folder(path)

    def watched(self) -> list[Watched]:
        rows = self._sqlite.rows("SELECT path, name, device FROM watched JOIN collections ON id = collection_id")
        folders = ((Path(os.fsdecode(path)), name, device) for path, name, device in rows)
        return [Watched(path, name, _is_reachable(path, device)) for path, name, device in folders]

    def scan(self) -> tuple[list[int], list[Document]]:
        """Act on the changes that have settled. Returns the entries to read, and what went to the removed list."""
        with self._lock:
            before, self._unsettled = self._unsettled, {}
            added, gone = list[int](), list[Document]()
            for folder in (Watched(self.inbox, DEFAULT_COLLECTION, True), *self.watched()):
                changes = self._changes(folder.path) if folder.reachable else {}
                self._unsettled |= {file: stamp for file, stamp in changes.items() if before.get(file) != stamp}
                if settled := {file: stamp for file, stamp in changes.items() if before.get(file) == stamp}:
                    self._apply(folder, settled, added, gone)
            return added, gone

    def _changes(self, folder: Path) -> dict[Path, Stamp]:
        present = files_under(folder)
        seen = self._store.seen.stamps(folder, present)
        now = {file: _stamp(file) for file in {*present, *seen}}
        return {file: stamp for file, stamp in now.items() if stamp is not None and stamp != seen.get(file, GONE)}

    def _apply(self, folder: Watched, settled: dict[Path, Stamp], added: list[int], gone: list[Document]) -> None:
        store, is_inbox = self._store, folder.path == self.inbox
        displaced = [one for file in settled for one in self._displaced_by(file)] if is_inbox else []
        with self._sqlite.transaction():
            for document in displaced:
                store.catalog.set_aside(document)
            for file, stamp in settled.items():
                mirrors = store.catalog.mirroring(file)
                if stamp == GONE:
                    gone += [document for document in store.catalog.at(file) if document.id in mirrors]
                    for entry in mirrors:
                        store.catalog.retire(entry)
                    store.seen.forget(folder.path, file)
                else:
                    # The user may have moved it to another collection.
                    collection = (
                        None if is_inbox or mirrors else store.removed.last_collection(file) or folder.collection
                    )
                    added += store.catalog.enqueue([file], collection, mirrored=not is_inbox)
                    store.seen.note(folder.path, file, stamp)

    def _displaced_by(self, file: Path) -> list[Document]:
        """A scanner calls every file "scan.pdf", so in the inbox a name used again is another document."""
        held, content = [document for document in self._store.catalog.at(file) if document.content], None
        if not held or not file.exists():
            return []
        with suppress(OSError):  # reading it properly will give the reason
            content = content_hash(file)
        return [document for document in held if document.content != content]


def _stamp(file: Path) -> Stamp | None:
    """None where the system cannot tell, which is not the same as gone."""
    try:
        status = file.stat()
    except FileNotFoundError, NotADirectoryError:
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
