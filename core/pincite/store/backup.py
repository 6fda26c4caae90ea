"""A whole library as one zip file. Vectors are left out: they are built again from the rest."""

import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import ReadWriteLock, Timeout

from pincite import held_files
from pincite.errors import DamagedLibraryError, PinciteError, StorageError, UsageError
from pincite.progress import OnProgress, Progress
from pincite.settings import SETTINGS_FILE
from pincite.store import rebuilding
from pincite.store.contents import Contents
from pincite.store.database import Sqlite
from pincite.store.files import Files
from pincite.store.store import DATABASE, FILES, VECTORS, Store

TEMPLATES = "templates"
NOT_A_BACKUP = "{} is not a Pincite backup, or it is damaged. Nothing was changed."


def mark_in_use(home: Path) -> ReadWriteLock:
    """Until it is closed, nothing can be restored over this library."""
    try:
        lock = _in_use(home)
        lock.acquire_read()
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"The library in {home} cannot be written ({error}).", "Is its folder read-only?") from error
    return lock


@contextmanager
def alone_in(home: Path) -> Iterator[None]:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(_in_use(home)) as lock, lock.write_lock(timeout=0):
            yield
    except Timeout:
        raise PinciteError("The library is open.", "Close Pincite, then try again.") from None
    except OSError as error:
        raise _failure(f"The library in {home} cannot be changed", error) from error


def _failure(what: str, error: OSError) -> StorageError:
    return StorageError(f"{what}: {error.strerror}.", held_files.remedy_for(error))


def _in_use(home: Path) -> ReadWriteLock:
    """Each open library holds it shared, and a restore needs it alone."""
    return ReadWriteLock(home / "in-use.lock", is_singleton=False)


def back_up(store: Store, file: Path, on_progress: OnProgress) -> None:
    """`file` appears whole or not at all. Nobody waits for it."""
    if file.resolve().is_relative_to(store.home):
        raise UsageError("Keep a backup outside the library's own folder.")
    try:
        if store.catalog.is_document(file) or (file.exists() and not _is_backup(file)):
            raise UsageError(f"{file.name} is not a Pincite backup, so it is not overwritten.", "Choose another name.")
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".pincite") as scratch:
            draft = Path(scratch) / "backup.zip"
            draft.touch(0o600)
            while not _pack(store, draft, on_progress):
                pass
            if file.exists() and (_copies_in(file) - _copies_in(draft)) & store.contents.hashes():
                cause = f"{file.name} holds a document whose copy the library has lost, so it is not overwritten."
                raise StorageError(cause, "Choose another name, and run “pincite-cli doctor”.")
            held_files.replace(draft, file)
    except OSError as error:
        raise _failure(f"The backup cannot be written to {file}", error) from error


def _is_backup(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return DATABASE in archive.namelist()
    except zipfile.BadZipFile:
        return False


def _copies_in(backup: Path) -> set[str]:
    with zipfile.ZipFile(backup) as archive:
        return {Path(name).stem for name in archive.namelist() if name.startswith(f"{FILES}/")}


def _pack(store: Store, draft: Path, on_progress: OnProgress) -> bool:
    """False if a document was erased meanwhile: the backup would then list it without its copy."""
    home, database = store.home, draft.with_name(DATABASE)
    store.sqlite.copy_to(database)
    try:
        with closing(Sqlite(database, may_create=False)) as snapshot:
            snapshot.check()
            contents = Contents(snapshot).hashes()
    except DamagedLibraryError as error:
        raise DamagedLibraryError(f"The library in {home} is damaged, so no backup was made.", error.remedy) from error
    copies = [file for content, own in store.files.copies().items() if content in contents for file in own]
    parts = [*copies, *filter(Path.is_file, [home / SETTINGS_FILE, *(home / TEMPLATES).glob("*")])]
    with zipfile.ZipFile(draft, "w", strict_timestamps=False) as archive:
        archive.write(database, DATABASE, zipfile.ZIP_DEFLATED, 1)
        for done, part in enumerate(parts):
            on_progress(Progress("Backing up", done, len(parts)))
            with suppress(FileNotFoundError):
                archive.write(part, part.relative_to(home))
    return contents <= store.contents.hashes()


def restore(file: Path, home: Path, replace: bool, on_progress: OnProgress) -> None:
    """The library changes in one step, when the database is swapped. Until then it has only gained copies."""
    with alone_in(home):
        if not replace and _holds_anything(home):
            raise UsageError(f"The library in {home} is not empty. Restore with --replace to give it up.")
        shutil.rmtree(scratch := home / "restoring", ignore_errors=True)
        try:
            _unpack(file, scratch, on_progress)
            _swap(scratch, home)
        except OSError as error:
            raise _failure(f"{file} cannot be restored", error) from error
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _holds_anything(home: Path) -> bool:
    database = home / DATABASE
    if not database.exists() or not database.stat().st_size:
        return False
    try:
        with closing(Sqlite(database)) as sqlite:
            tables = "entries", "removed", "conversations", "checklists", "kept_lists"
            return any(sqlite.value(f"SELECT 1 FROM {table} LIMIT 1") for table in tables)
    except PinciteError:
        return True


def _unpack(file: Path, scratch: Path, on_progress: OnProgress) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            members, done = archive.infolist(), 0
            total = sum(member.file_size for member in members)
            if DATABASE not in archive.namelist():
                raise zipfile.BadZipFile
            if total > shutil.disk_usage(scratch.parent).free:
                raise StorageError(f"The disk has no room for the library in {file}.")
            for member in members:
                on_progress(Progress("Restoring the backup", done, total))
                archive.extract(member, scratch)
                done += member.file_size
        on_progress(Progress("Checking the backup"))
        if not rebuilding.is_whole(scratch):  # which also refuses a newer format, and upgrades an older
            raise zipfile.BadZipFile
        store = Store(scratch)
        with closing(store.sqlite) as sqlite:
            # Or a watched folder would at once remove again what was restored because it is gone from there.
            store.catalog.stop_mirroring([d.id for d in store.catalog.documents() if not d.path.exists()])
            sqlite.erase_traces()
    except zipfile.BadZipFile, zlib.error, EOFError, DamagedLibraryError:
        raise PinciteError(NOT_A_BACKUP.format(file)) from None


def _given_up(home: Path) -> set[str]:
    """The contents that the user gives up. Of a library that cannot be opened, nobody can have meant any."""
    try:
        with closing(Sqlite(home / DATABASE, may_create=False)) as sqlite:
            sqlite.check()
            return Contents(sqlite).hashes()
    except PinciteError:
        return set()


def _swap(scratch: Path, home: Path) -> None:
    given_up = _given_up(home)
    copies = [file for own in Files(scratch / FILES).copies().values() for file in own]
    for part in [*copies, *scratch.glob(f"{TEMPLATES}/*"), *scratch.glob(SETTINGS_FILE)]:
        (target := home / part.relative_to(scratch)).parent.mkdir(mode=0o700, exist_ok=True)
        part.chmod(0o600)
        held_files.replace(part, target)
    shutil.rmtree(home / VECTORS, ignore_errors=True)
    for leftover in home.glob(f"{DATABASE}-*"):  # the old database's log must not be played into the new
        leftover.unlink()
    (scratch / DATABASE).chmod(0o600)
    held_files.replace(scratch / DATABASE, home / DATABASE)
    with closing((store := Store(home)).sqlite):
        store.files.erase(given_up - store.contents.hashes())
        rebuilding.adopt_strays(store)
        store.sqlite.erase_traces()
