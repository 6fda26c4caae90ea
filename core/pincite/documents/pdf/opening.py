"""Open a PDF, or say why it cannot be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import clear_frames
from typing import Any

import pymupdf

from pincite import held_files, limits
from pincite.errors import LockedFileError, UnreadableFileError

CUT_SHORT = "The file is damaged or cut short. Download or copy it again."
# PyMuPDF's compiled parts raise a bare RuntimeError, which keeps the number of MuPDF's error and not its type.
_OUT_OF_MEMORY = f"code={pymupdf.mupdf.FZ_ERROR_SYSTEM}:"


@contextmanager
def opened(file: str | bytes, kind: str = "pdf") -> Iterator[Any]:
    try:
        with pymupdf.open(**{"stream" if isinstance(file, bytes) else "filename": file}, filetype=kind) as document:
            yield document
    except RecursionError, NotImplementedError:  # the only kinds of RuntimeError that are not MuPDF's
        raise
    except (RuntimeError, pymupdf.mupdf.FzErrorBase) as error:
        faults = [one for one in (error, error.__cause__) if one]
        for fault in faults:  # their frames hold a file that failed to open, which Windows then cannot delete
            clear_frames(fault.__traceback__)
        if any(str(fault).startswith(_OUT_OF_MEMORY) for fault in faults):
            raise MemoryError from error
        raise UnreadableFileError(CUT_SHORT) from error


def unlock(path: str, password: str | None) -> None:
    """Rewrites a locked file without its lock."""
    unlocked = Path(path).with_suffix(".unlocked")
    with opened(path) as document:
        if not document.needs_pass:
            return
        if not password or not document.authenticate(password):
            raise LockedFileError(LockedFileError.WRONG if password else LockedFileError.LOCKED)
        _check_whole(document, _ending(path))
        document.save(unlocked, encryption=pymupdf.PDF_ENCRYPT_NONE)
    held_files.replace(unlocked, Path(path))


def checked_page_count(path: str) -> int:
    with opened(path) as document:
        check_pages(document, _ending(path))
        return len(document)


def check_pages(document: Any, ending: bytes) -> None:
    _check_whole(document, ending)
    check_page_count(len(document))
    for number in range(len(document)):
        size = document.page_cropbox(number)
        if max(size.width, size.height) > limits.PAGE_POINTS:
            raise UnreadableFileError(f"Page {number + 1} is over the limit of 5 metres (14,400 points) a side.")


def check_page_count(pages: int) -> None:
    if pages > limits.PAGES:
        raise UnreadableFileError(f"The file is over the limit of {limits.PAGES:,} pages. Split it.")


def _ending(path: str) -> bytes:
    with Path(path).open("rb") as file:
        file.seek(max(0, file.seek(0, 2) - 4096))
        return file.read()


def _check_whole(document: Any, ending: bytes) -> None:
    """MuPDF repairs a truncated file into fewer pages, and the rest would go missing unseen."""
    if not document.is_pdf or not len(document) or (document.is_repaired and b"%%EOF" not in ending):
        raise UnreadableFileError(CUT_SHORT)
