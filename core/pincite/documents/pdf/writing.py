"""Make PDFs: of HTML and of pictures."""

import io
from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

import pymupdf

from pincite import limits
from pincite.documents.pdf import attached
from pincite.documents.pdf.opening import check_page_count, opened
from pincite.errors import UnreadableFileError

MARGIN = 50
A4 = (595, 842)
AROUND_TEXT = 115  # the margins and a little more
DOCUMENT_STYLE = """
    body { font-family: sans-serif; font-size: 10.5pt; margin: 0; overflow-wrap: break-word; } p { margin: 0 0 8pt; }
    h1 { font-size: 18pt; } h2 { font-size: 15pt; } h3 { font-size: 12.5pt; } h4 { font-size: 11pt; }
    .item { margin-bottom: 4pt; } .caption { font-weight: bold; } .note, .furniture { font-size: 9pt; color: #444; }
    table { border-collapse: collapse; margin: 0 0 10pt; font-size: 9pt; }
    td, th { border: 0.5pt solid #777; padding: 2pt 4pt; text-align: left; vertical-align: top; }
"""


class Sheet(NamedTuple):
    """HTML that begins on a new page."""

    html: list[str]
    pictures: dict[str, bytes]
    width: float  # of its text, in points
    height: float = A4[1]  # of the paper


def from_sheets(sheets: Iterable[Sheet | bytes], portfolio: bytes | None = None) -> bytes:
    """Bytes are a PDF, whose pages are taken as they are. A `portfolio` is kept inside, as the pages' source."""
    with pymupdf.open() as document:
        for _, group in groupby(sheets, key=type):
            parts = list(group)
            if own := [sheet for sheet in parts if isinstance(sheet, Sheet)]:
                with laid_out(own, DOCUMENT_STYLE) as pages:
                    pages.subset_fonts()
                    document.insert_pdf(pages, links=False, annots=False, widgets=False)
            for pdf in (part for part in parts if isinstance(part, bytes)):
                _attach(document, pdf)
        if not len(document):
            document.new_page()
        if portfolio:
            attached.keep_portfolio(document, portfolio)
        return bytes(document.tobytes(garbage=1, deflate=True))


def _attach(document: Any, pdf: bytes) -> None:
    with opened(pdf) as pages:
        start = len(document)
        check_page_count(start + len(pages))
        document.insert_pdf(pages, links=False)
    for page in range(start, len(document)):
        attached.mark_attached(document, page)


def from_picture(file: str | bytes, kind: str) -> bytes:
    """A page for each frame, scaled to the length of a sheet of paper whatever resolution the file claims."""
    with opened(file, kind) as picture, pymupdf.open() as document:
        check_page_count(len(picture))
        if any(info["width"] * info["height"] > limits.IMAGE_PIXELS for info in picture[0].get_image_info()):
            raise UnreadableFileError(
                f"The picture is over the limit of {limits.IMAGE_PIXELS // limits.MB} megapixels."
            )
        with pymupdf.open(stream=picture.convert_to_pdf()) as frames:
            for frame in frames:
                width, height = frame.rect.br
                scale = max(A4[1] / max(width, height), min(A4[0] / width, limits.PAGE_POINTS / height))
                page = document.new_page(width=width * scale, height=height * scale)
                page.show_pdf_page(page.rect, frames, frame.number)
        return compact(document)


def laid_out(sheets: list[Sheet], style: str) -> Any:
    """MuPDF loads nothing that the HTML points at, but what is in the archive."""
    written, pages = io.BytesIO(), 0
    writer = pymupdf.DocumentWriter(written, "compress")
    for sheet in sheets:
        archive = pymupdf.Archive()
        for name, picture in sheet.pictures.items():
            archive.add(picture, name)
        story = pymupdf.Story("".join(sheet.html), user_css=style, archive=archive)
        paper, has_more = pymupdf.Rect(0, 0, round(sheet.width) + AROUND_TEXT, sheet.height), True
        while has_more:
            pages += 1
            check_page_count(pages)
            has_more, _ = story.place(paper + (MARGIN, MARGIN, -MARGIN, -MARGIN))  # noqa: RUF005
            story.draw(writer.begin_page(paper))
            writer.end_page()
    writer.close()
    return pymupdf.open(stream=written)


def compact(document: Any) -> bytes:
    document.subset_fonts()
    return bytes(document.tobytes(garbage=3, deflate=True))
