"""PDFs inside other files, and the files inside a PDF portfolio."""

from typing import Any

from pincite import limits
from pincite.documents.pdf.opening import check_pages, opened
from pincite.errors import LockedFileError, UnreadableFileError

KEPT_PORTFOLIO = "Portfolio from which Pincite set these pages.pdf"
TOO_LARGE_UNPACKED = f"Unpacked, the file is over the limit of {limits.UNPACKED_BYTES // limits.MB:,} MB."


def is_portfolio(path: str) -> bool:
    with opened(path) as document:
        return _is_collection(document)


def portfolio_files(content: bytes) -> list[tuple[str, bytes]]:
    """By name; none for an ordinary PDF. Raises if it cannot be read."""
    with opened(content) as document:
        if document.needs_pass:
            raise LockedFileError(LockedFileError.LOCKED)
        check_pages(document, content[-4096:])
        files, size = [], 0
        for index in range(document.embfile_count() if _is_collection(document) else 0):
            about = document.embfile_info(index)
            files.append((about["ufilename"] or about["filename"] or about["name"], document.embfile_get(index)))
            size += len(files[-1][1])
            if size > limits.UNPACKED_BYTES:
                raise UnreadableFileError(TOO_LARGE_UNPACKED)
        return files


def kept_portfolio(path: str) -> bytes | None:
    with opened(path) as document:
        is_set = document.xref_get_key(document.pdf_catalog(), "PinciteSet")[0] == "bool"
        return bytes(document.embfile_get(KEPT_PORTFOLIO)) if is_set else None


def keep_portfolio(document: Any, portfolio: bytes) -> None:
    document.embfile_add(KEPT_PORTFOLIO, portfolio)
    document.xref_set_key(document.pdf_catalog(), "PinciteSet", "true")


def mark_attached(document: Any, page: int) -> None:
    document.xref_set_key(document.page_xref(page), "PinciteAttached", "true")


def is_attached(page: Any) -> bool:
    return bool(page.parent.xref_get_key(page.xref, "PinciteAttached")[0] == "bool")


def _is_collection(document: Any) -> bool:
    return bool(document.is_pdf and document.xref_get_key(document.pdf_catalog(), "Collection")[0] != "null")
