"""A whole library as one zip file. Vectors are left out: they are built again from the rest."""

import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from filelock import ReadWriteLock, Timeout

from pincite.errors import PinciteError, StorageError, UsageError
from pincite.settings import SETTINGS_FILE
from pincite.store.database import Sqlite
from pincite.store.store import DATABASE, FILES, Store

TEMPLATES = "templates"
NOT_A_BACKUP = "{} is not a Pincite backup, or it is damaged. Nothing was changed."


def mark_in_use(home: Path) -> ReadWriteLock:
    """Until it is closed, nothing can be restored over this library."""
    try:
        lock = _in_use(home)
        lock.acquire_read()
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"The library in {home} cannot be written ({error}). Is its folder read-only?") from error
    return lock


def _in_use(home: Path) -> ReadWriteLock:
    """Each open library holds it shared, and a restore needs it alone."""
    return ReadWriteLock(home / "in-use.lock", is_singleton=False)


def back_up(store: Store, file: Path) -> None:
    """`file` appears whole or not at all."""
    home = store.home
    if file.resolve().is_relative_to(home):
        raise UsageError("Keep a backup outside the library's own folder.")
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".pincite") as scratch:
            database, draft = Path(scratch) / DATABASE, Path(scratch) / "backup.zip"
            draft.touch(0o600)
            # Other writers wait, or a copy could be erased between the database and its turn.
            with store.sqlite.writing(), zipfile.ZipFile(draft, "w", strict_timestamps=False) as archive:
                store.sqlite.copy_to(database)
                archive.write(database, DATABASE, zipfile.ZIP_DEFLATED, 1)
                copies = map(store.files.path, store.contents.hashes())
                for part in filter(Path.is_file, [*copies, home / SETTINGS_FILE, *(home / TEMPLATES).glob("*")]):
                    archive.write(part, part.relative_to(home))
            draft.replace(file)
    except OSError as error:
        raise StorageError(f"The backup cannot be written to {file}: {error.strerror}.") from error


def restore(file: Path, home: Path, replace: bool) -> None:
    """The library changes in one step, when the database is swapped. Until then it has only gained copies."""
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(_in_use(home)) as lock, lock.write_lock(timeout=0):
            if not replace and _holds_anything(home):
                raise UsageError(f"The library in {home} is not empty. Restore with --replace to give it up.")
            shutil.rmtree(scratch := home / "restoring", ignore_errors=True)
            try:
                _unpack(file, scratch)
                _swap(scratch, home)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except Timeout:
        raise PinciteError("The library is open. Close Pincite, then restore.") from None
    except OSError as error:
        raise StorageError(f"{file} cannot be restored: {error.strerror}.") from error


def _holds_anything(home: Path) -> bool:
    if not (home / DATABASE).exists():
        return False
    try:
        with closing(Sqlite(home / DATABASE)) as sqlite:
            return bool(sqlite.value("SELECT 1 FROM entries UNION ALL SELECT 1 FROM answers"))
    except PinciteError:
        return True


def _unpack(file: Path, scratch: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            if DATABASE not in archive.namelist():
                raise zipfile.BadZipFile
            if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(scratch.parent).free:
                raise StorageError(f"The disk has no room for the library in {file}.")
            archive.extractall(scratch)
        store = Store(scratch)  # which refuses a newer format, and upgrades an older
        with closing(store.sqlite) as sqlite:
            # Or a watched folder would at once remove again what was restored because it is gone from there.
            store.catalog.stop_mirroring([d.id for d in store.catalog.documents() if not d.path.exists()])
            sqlite.erase_traces()
    except (zipfile.BadZipFile, zlib.error, EOFError):
        raise PinciteError(NOT_A_BACKUP.format(file)) from None


def _swap(scratch: Path, home: Path) -> None:
    for part in [*scratch.glob(f"{FILES}/*.pdf"), *scratch.glob(f"{TEMPLATES}/*"), *scratch.glob(SETTINGS_FILE)]:
        (target := home / part.relative_to(scratch)).parent.mkdir(mode=0o700, exist_ok=True)
        part.chmod(0o600)
        part.replace(target)
    shutil.rmtree(home / "vectors", ignore_errors=True)
    for leftover in home.glob(f"{DATABASE}-*"):  # the old database's log must not be played into the new
        leftover.unlink()
    (scratch / DATABASE).chmod(0o600)
    (scratch / DATABASE).replace(home / DATABASE)
    with closing((store := Store(home)).sqlite):
        store.sweep_files()
        store.sqlite.erase_traces()
