"""The library's own copy of each file, as a PDF, named by the hash of the file that was added."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

DRAFT = "draft"


def content_hash(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


class Files:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(mode=0o700, exist_ok=True)

    def path(self, content: str) -> Path:
        return self._folder / f"{content}.pdf"

    @contextmanager
    def draft_folder(self) -> Iterator[Path]:
        """Its lock tells `sweep` that it is in use. Begin either with other writers kept out."""
        with (
            tempfile.TemporaryDirectory(prefix=DRAFT, dir=self._folder, ignore_cleanup_errors=True) as folder,
            FileLock(Path(folder, "lock")),
        ):
            yield Path(folder)

    def keep(self, draft: Path, content: str) -> None:
        draft.chmod(0o600)
        with draft.open("r+b") as stream:
            os.fsync(stream.fileno())
        draft.replace(self.path(content))
        if os.name == "posix":  # or a power cut could lose the name
            os.fsync(folder := os.open(self._folder, os.O_RDONLY))
            os.close(folder)

    def sweep(self, wanted: Collection[str]) -> None:
        """Erase the copies of all other contents, and the drafts of processes that were killed."""
        for entry in os.scandir(self._folder):
            if entry.name.startswith(DRAFT):
                with suppress(Timeout, FileNotFoundError):
                    with FileLock(Path(entry) / "lock", timeout=0):
                        pass
                    shutil.rmtree(entry, ignore_errors=True)
            elif entry.name.endswith(".pdf") and entry.name[:-4] not in wanted:
                Path(entry).unlink()
