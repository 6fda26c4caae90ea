"""One SQLite file, with a connection for each thread."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlite_utils import Database

from pincite import held_files
from pincite.errors import DamagedLibraryError, PinciteError, StorageError
from pincite.progress import OnProgress, Progress, ignore
from pincite.store.schema import migrations

DAMAGED = "damaged.db"  # a database that was given up for a rebuild


class Sqlite:
    def __init__(self, file: Path, may_create: bool = True, on_progress: OnProgress = ignore) -> None:
        self._file = file
        self._before_upgrade = file.with_name("before-upgrade.db")
        self._connections: dict[threading.Thread, Database] = {}
        # A transaction that reads first fails at once if another has written meanwhile, so writers queue here.
        self._thread_lock = threading.RLock()
        self._process_lock = FileLock(file.with_suffix(".lock"), mode=0o600)
        try:
            applied = self._applied() if file.exists() and file.stat().st_size else set()
            if not applied and not may_create:
                raise self._damaged("has lost its database")
            if applied != _known():
                self._upgrade(on_progress)
        except PinciteError:
            self.close()
            raise

    def rows(self, sql: str, *parameters: Any) -> list[Any]:
        with self._explained():
            return self._db.execute(sql, parameters).fetchall()

    def value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[Database]:
        with self.writing(), self._db.atomic() as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keeps every other writer out, in this process and in others."""
        with self._explained(), self._thread_lock, self._process_lock:
            yield

    def check(self) -> None:
        """Reads all of the file."""
        if self.value("PRAGMA integrity_check(1)") != "ok":
            raise self._damaged()

    def copy_to(self, file: Path) -> None:
        """As it is at one moment. Writers go on meanwhile."""
        with self._explained(), closing(sqlite3.connect(file)) as copy:
            file.chmod(0o600)
            self._db.conn.backup(copy)

    def erase_traces(self) -> bool:
        """The write-ahead log, and databases that were set aside, still hold what was deleted. False if in use."""
        with self.writing():
            set_aside = (self._before_upgrade, *self._file.parent.glob(f"{DAMAGED}*"))
            are_gone = [held_files.delete(earlier) for earlier in set_aside]
            is_busy = self.value("PRAGMA wal_checkpoint(TRUNCATE)")
            return all(are_gone) and not is_busy

    def close(self) -> None:
        while self._connections:
            self._connections.popitem()[1].close()

    def _applied(self) -> set[str]:
        is_new = not self.value("SELECT 1 FROM sqlite_master WHERE name = '_sqlite_migrations'")
        applied = set() if is_new else {name for (name,) in self.rows("SELECT name FROM _sqlite_migrations")}
        if applied - _known():
            raise PinciteError("This library was saved by a newer Pincite.", "Update Pincite to open it.")
        return applied

    def _upgrade(self, on_progress: OnProgress) -> None:
        with self.writing():
            if set() < self._applied() < _known():
                on_progress(Progress("Upgrading the library"))
                self.copy_to(self._before_upgrade)
            self._file.chmod(0o600)
            self._db.enable_wal()
            migrations.apply(self._db)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError, sqlite3.ProgrammingError:
            raise
        except (sqlite3.DatabaseError, OSError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 255
            if code == sqlite3.SQLITE_ERROR:  # a bug in a query
                raise
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self._damaged() from error
            unwritable = f"The library in {self._file.parent} cannot be written"
            if code == sqlite3.SQLITE_FULL:
                raise StorageError(f"{unwritable}: the disk is full.", "Free some space and try again.") from error
            remedy = held_files.remedy_for(error) or "Check that the disk has room and is not read-only."
            raise StorageError(f"{unwritable} ({error}).", remedy) from error

    def _damaged(self, how: str = "is damaged") -> DamagedLibraryError:
        return DamagedLibraryError(f"The library in {self._file.parent} {how}.", DamagedLibraryError.REMEDY)

    def _close_those_of_ended_threads(self) -> None:
        """Left to the garbage collector, they would keep the file open after `close`."""
        for thread in list(self._connections):
            if not thread.is_alive() and (db := self._connections.pop(thread, None)):
                db.close()

    @property
    def _db(self) -> Database:
        thread = threading.current_thread()
        if thread not in self._connections:
            self._close_those_of_ended_threads()
            db = Database(sqlite3.connect(self._file, timeout=30, check_same_thread=False), execute_plugins=False)
            self._connections[thread] = db
            # FULL, so that what was acknowledged also survives a power cut.
            for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = FULL", "temp_store = MEMORY"):
                db.execute(f"PRAGMA {pragma}").fetchall()
        return self._connections[thread]


def _known() -> set[str]:
    return {migration.name for migration in migrations._migrations}
