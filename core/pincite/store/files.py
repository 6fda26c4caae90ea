"""The library's own copy of each file, named by the hash of its content."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pincite.errors import UnreadableFileError


def content_hash(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


class Files:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(exist_ok=True)

    def path(self, content: str) -> Path:
        return self._folder / f"{content}.pdf"

    @contextmanager
    def draft(self, source: Path) -> Iterator[Path]:
        """A copy that cannot change while it is read. It is deleted unless it is kept."""
        if not source.is_file():
            raise UnreadableFileError("There is no such file.")
        if not source.stat().st_size:
            raise UnreadableFileError("The file is empty.")
        with tempfile.TemporaryDirectory(dir=self._folder, prefix="draft") as folder:
            yield Path(shutil.copyfile(source, Path(folder) / "copy.pdf"))

    def keep(self, draft: Path, content: str) -> None:
        with draft.open("r+b") as stream:
            os.fsync(stream.fileno())
        draft.replace(self.path(content))

    def erase(self, content: str) -> None:
        self.path(content).unlink(missing_ok=True)
