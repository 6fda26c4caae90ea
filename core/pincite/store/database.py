"""One SQLite file, with a connection for each thread."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlite_utils import Database

from pincite.errors import PinciteError
from pincite.store.schema import migrations


class Sqlite:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._connections: dict[threading.Thread, Database] = {}
        # A transaction that reads first fails at once if another has written meanwhile, so writers queue here.
        self._thread_lock = threading.RLock()
        self._process_lock = FileLock(file.with_suffix(".lock"))
        with self._writing():
            known = {migration.name for migration in migrations._migrations}
            if any(applied.name not in known for applied in migrations.applied(self._db)):
                raise PinciteError("This library was saved by a newer Pincite. Update Pincite to open it.")
            self._db.enable_wal()
            migrations.apply(self._db)

    def rows(self, sql: str, *parameters: Any) -> list[Any]:
        return self._db.execute(sql, parameters).fetchall()

    def value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[Database]:
        with self._writing(), self._db.atomic() as db:
            yield db

    def erase_journal(self) -> None:
        """The write-ahead log still holds what was deleted."""
        with self._writing():
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def close(self) -> None:
        while self._connections:
            self._connections.popitem()[1].close()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._thread_lock, self._process_lock:
                yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except (sqlite3.DatabaseError, OSError) as error:
            raise PinciteError(f"The library in {self._file.parent} cannot be written: {error}.") from error

    @property
    def _db(self) -> Database:
        thread = threading.current_thread()
        if thread not in self._connections:
            for ended in [other for other in list(self._connections) if not other.is_alive()]:
                self._connections.pop(ended, None)
            db = Database(sqlite3.connect(self._file, timeout=30, check_same_thread=False), execute_plugins=False)
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA secure_delete = ON").fetchall()
            self._connections[thread] = db
        return self._connections[thread]
