"""The library's own copies, named by the hash of the file that was added: a PDF, and the source if it was not one."""

import hashlib
import os
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from pincite import held_files

DRAFT = "draft"
PDF = ".pdf"
_COPY = re.compile(r"[0-9a-f]{64}\.\w+")
_ARRIVING = ".arriving"  # in a draft's folder, it names a copy that the database may not have come to know


def content_hash(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


class Files:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(mode=0o700, exist_ok=True)

    def path(self, content: str) -> Path:
        return self._folder / f"{content}{PDF}"

    def source(self, content: str, suffix: str | None) -> Path | None:
        file = self._folder / f"{content}{suffix}"
        return file if suffix and file.exists() else None

    def size(self, content: str, suffix: str | None) -> int:
        size = 0
        for file in filter(None, (self.path(content), self.source(content, suffix))):
            with suppress(FileNotFoundError):
                size += file.stat().st_size
        return size

    def copies(self) -> dict[str, list[Path]]:
        """Whatever the folder holds, by content."""
        found = defaultdict(list)
        for file in self._folder.iterdir():
            if _COPY.fullmatch(file.name):
                found[file.stem].append(file)
        return dict(found)

    @contextmanager
    def draft_folder(self) -> Iterator[Path]:
        """Its lock tells `sweep_drafts` that it is in use. Begin either with other writers kept out."""
        folder = Path(tempfile.mkdtemp(prefix=DRAFT, dir=self._folder))
        is_done = False
        try:
            with FileLock(folder / "lock"):
                yield folder
                is_done = True
        finally:
            if is_done or not any(folder.glob(f"*{_ARRIVING}")):
                shutil.rmtree(folder, ignore_errors=True)

    def keep(self, drafts: Iterable[Path], content: str) -> None:
        for draft in drafts:
            draft.with_name(f"{content}{_ARRIVING}").touch()
            draft.chmod(0o600)
            with draft.open("r+b") as stream:
                os.fsync(stream.fileno())
            held_files.replace(draft, self._folder / f"{content}{draft.suffix}")
        if os.name == "posix":  # or a power cut could lose the name
            os.fsync(folder := os.open(self._folder, os.O_RDONLY))
            os.close(folder)

    def erase(self, contents: Collection[str]) -> bool:
        """False if a copy is held open, and so is still there.

        A copy goes only by name. That the database does not know it is no reason: the database may be at fault.
        """
        copies = self.copies() if contents else {}
        are_gone = [held_files.delete(file) for content in contents for file in copies.get(content, ())]
        return all(are_gone)

    def sweep_drafts(self, known: Collection[str]) -> None:
        """Erase what an intake that was killed has left."""
        for folder in self._folder.glob(f"{DRAFT}*"):
            with suppress(Timeout, FileNotFoundError):
                with FileLock(folder / "lock", timeout=0):
                    arriving = [note.stem for note in folder.glob(f"*{_ARRIVING}")]
                    is_erased = self.erase([content for content in arriving if content not in known])
                if is_erased:
                    shutil.rmtree(folder, ignore_errors=True)
