"""How the files of the inbox and of watched folders looked when they were taken in."""

import hashlib
import os
from collections.abc import Collection
from pathlib import Path

from pincite.store.database import Sqlite

Stamp = str  # a file's size and time of change
_NAMELESS = b"\0"  # begins no path


class SeenFiles:
    def __init__(self, sqlite: Sqlite) -> None:
        self._sqlite = sqlite

    def stamps(self, folder: Path, present: Collection[Path]) -> dict[Path, Stamp]:
        """The file of an erased document is known only while it is `present`."""
        rows = dict(self._sqlite.rows("SELECT path, stamp FROM seen_files WHERE folder = ?", os.fsencode(folder)))
        nameless = {key: stamp for key, stamp in rows.items() if key.startswith(_NAMELESS)}
        seen = {Path(os.fsdecode(key)): stamp for key, stamp in rows.items() if key not in nameless}
        for file in present if nameless else ():
            if stamp := nameless.pop(_digest(file), None):
                seen[file] = stamp
        self._delete(folder, nameless)
        return seen

    def note(self, folder: Path, file: Path, stamp: Stamp) -> None:
        with self._sqlite.transaction() as db:
            self.forget(folder, file)
            db.execute("INSERT INTO seen_files VALUES (?, ?, ?)", [os.fsencode(folder), os.fsencode(file), stamp])

    def forget(self, folder: Path, file: Path) -> None:
        self._delete(folder, [os.fsencode(file), _digest(file)])

    def forget_folder(self, folder: Path) -> None:
        with self._sqlite.transaction() as db:
            db.execute("DELETE FROM seen_files WHERE folder = ?", [os.fsencode(folder)])

    def erase_name(self, file: Path) -> None:
        """The file must not be taken in again as it is, yet its name must go."""
        with self._sqlite.transaction() as db:
            db.execute("UPDATE OR REPLACE seen_files SET path = ? WHERE path = ?", [_digest(file), os.fsencode(file)])

    def _delete(self, folder: Path, keys: Collection[bytes]) -> None:
        if keys:
            with self._sqlite.transaction() as db:
                rows = [(os.fsencode(folder), key) for key in keys]
                db.conn.executemany("DELETE FROM seen_files WHERE folder = ? AND path = ?", rows)


def _digest(file: Path) -> bytes:
    return _NAMELESS + hashlib.sha256(os.fsencode(file)).digest()
