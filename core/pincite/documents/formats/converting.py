"""Set a file of any supported kind as pages."""

from pathlib import Path

from pincite.documents.formats.kinds import PICTURES
from pincite.documents.formats.sources import pieces_of
from pincite.documents.formats.typesetting import sheets_of
from pincite.documents.pdf import writing


def as_pdf(file: Path, kind: str) -> bytes:
    if kind in PICTURES:
        return writing.from_picture(str(file), kind)
    return writing.from_sheets(sheets_of(pieces_of(file.read_bytes(), kind)))


def unpack_portfolio(path: str) -> None:
    """Gives a PDF portfolio the pages of the files inside it."""
    portfolio = Path(path).read_bytes()
    Path(path).write_bytes(writing.from_sheets(sheets_of(pieces_of(portfolio, ".pdf")), portfolio))
