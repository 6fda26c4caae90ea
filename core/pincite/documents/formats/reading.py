"""Read a file from its own structure, and find its blocks on the pages that were set from it."""

from collections.abc import Callable
from pathlib import Path

from pincite.documents.model import RawDocument, ReadDocument
from pincite.documents.pdf import text


def read(source: Path | None, pdf_path: str, read_pages: Callable[[RawDocument], ReadDocument]) -> ReadDocument:
    return read_pages(text.extract(pdf_path))
