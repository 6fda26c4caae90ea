"""Which files can be added, told without reading them."""

from pathlib import Path

from pincite import limits
from pincite.errors import UnreadableFileError

TEXTS = (".txt", ".text", ".md", ".markdown", ".html", ".htm", ".xhtml", ".csv", ".tsv")
PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp")
SUFFIXES = (".pdf", ".docx", ".pptx", ".xlsx", ".xlsm", ".eml", ".epub", *TEXTS, *PICTURES)
FORMATS = (
    "PDF, Word (.docx), PowerPoint (.pptx), Excel (.xlsx), CSV, e-mail (.eml), plain text, Markdown, HTML, EPUB "
    "and pictures (PNG, JPEG, TIFF, BMP)"
)
UNSUPPORTED = f"Pincite cannot read this kind of file. It reads {FORMATS}."
NOT_A_PDF = "This is not a PDF, whatever its name says. Save or print it as a PDF and add that."


def checked_kind(file: Path) -> str:
    """The suffix that says how to read it. A PDF is known by its content, whatever it is called."""
    if not file.is_file():
        raise UnreadableFileError("There is no such file.")
    with file.open("rb") as stream:
        return kind_of(file.suffix, stream.read(1024), file.stat().st_size)


def kind_of(suffix: str, opening: bytes, size: int) -> str:
    if not size:
        raise UnreadableFileError("The file is empty.")
    kind = suffix.lower()
    if opening.startswith(b"%PDF-") or (kind not in (*TEXTS, ".eml") and b"%PDF-" in opening):
        kind = ".pdf"
    elif kind == ".pdf":
        raise UnreadableFileError(NOT_A_PDF)
    if kind not in SUFFIXES:
        raise UnreadableFileError(UNSUPPORTED)
    most = limits.TEXT_FILE_BYTES if kind in TEXTS else limits.FILE_BYTES
    if size > most:
        raise UnreadableFileError(f"The file is over the limit of {most // limits.MB:,} MB. Split it.")
    return kind
