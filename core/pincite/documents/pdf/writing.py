"""Make PDFs: of HTML, of books and pictures, and of an answer with its excerpts."""

import io
from collections.abc import Callable
from typing import Any

import pymupdf

from pincite import limits
from pincite.documents.model import Excerpt
from pincite.documents.pdf.opening import check_page_count, opened
from pincite.documents.pdf.pictures import picture_of
from pincite.errors import UnreadableFileError

Size = tuple[int, int]

MARGIN = 50
A4 = (595, 842)
WIDER = ((1000, 842), (2000, 1190), (5000, 1190))
EXCERPT_SCALE = 2.0  # pixels a point
PACK_STYLE = """
    * { font-family: sans-serif; } p { font-size: 10pt; margin: 0 0 4pt; }
    h1 { font-size: 17pt; } h2 { font-size: 13pt; margin: 16pt 0 6pt; } h3 { font-size: 9pt; margin: 10pt 0 3pt; }
"""
DOCUMENT_STYLE = """
    body { font-family: sans-serif; font-size: 10.5pt; } p { margin: 0 0 8pt; } li { margin: 0 0 3pt; }
    pre { white-space: pre-wrap; font-size: 9pt; } nav, template, noscript, [hidden] { display: none; }
    ol[type="a"] { list-style-type: lower-alpha; } ol[type="A"] { list-style-type: upper-alpha; }
    ol[type="i"] { list-style-type: lower-roman; } ol[type="I"] { list-style-type: upper-roman; }
    table { border-collapse: collapse; margin: 8pt 0; } td p, th p { margin: 0; } caption { font-weight: bold; }
    td, th { border: 0.5pt solid #777; padding: 3pt 6pt; text-align: left; vertical-align: top; }
"""


def from_html(html: str) -> bytes:
    with _on_narrowest_page(lambda size: _typeset(html, DOCUMENT_STYLE, size)) as document:
        return _compact(document)


def from_book(path: str) -> bytes:
    def typeset(size: Size) -> Any:
        book.layout(width=size[0], height=size[1], fontsize=11)
        check_page_count(len(book))
        return pymupdf.open(stream=book.convert_to_pdf())

    with opened(path, "epub") as book, _on_narrowest_page(typeset) as document:
        document.set_toc([entry for entry in book.get_toc() if entry[2] > 0 and entry[0] == 1])
        return _compact(document)


def from_picture(path: str, kind: str) -> bytes:
    """A page for each frame, scaled to the length of a sheet of paper whatever resolution the file claims."""
    with opened(path, kind) as picture, pymupdf.open() as document:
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
        return _compact(document)


def compose(blocks: list[str | Excerpt]) -> bytes:
    """A new PDF from pieces of HTML and pictures of excerpts."""
    pictures, html = pymupdf.Archive(), []
    for index, block in enumerate(blocks):
        if isinstance(block, str):
            html.append(block)
        else:
            picture = picture_of(block, EXCERPT_SCALE)
            pictures.add(picture.tobytes("png"), f"{index}.png")
            scale = min(1 / EXCERPT_SCALE, (A4[0] - 130) / picture.width, (A4[1] - 180) / picture.height)
            size = f'width="{picture.width * scale:.0f}" height="{picture.height * scale:.0f}"'
            html.append(f'<p><img src="{index}.png" {size}/></p>')
    with _typeset("".join(html), PACK_STYLE, A4, pictures) as document:
        return _compact(document)


def _typeset(html: str, style: str, size: Size, pictures: Any = None) -> Any:
    """Without an archive, MuPDF loads nothing that the HTML points at."""
    sheet, laid_out = pymupdf.Rect(0, 0, *size), io.BytesIO()

    def next_page(number: int, _: object) -> tuple[Any, Any, None]:
        check_page_count(number + 1)
        return sheet, sheet + (max(MARGIN, size[0] / 8 - 25), MARGIN, -MARGIN, -MARGIN), None  # noqa: RUF005

    writer = pymupdf.DocumentWriter(laid_out)
    pymupdf.Story(html, user_css=style, archive=pictures).write(writer, next_page)
    writer.close()
    return pymupdf.open(stream=laid_out)


def _on_narrowest_page(typeset: Callable[[Size], Any]) -> Any:
    """A wide table or a line of code does not wrap, and would run off the edge."""
    for size in (A4, *WIDER):
        document = typeset(size)
        texts = (box for page in document for kind, box in page.get_bboxlog() if kind == "fill-text")
        if not any(right > size[0] or left < 0 < right for left, _, right, _ in texts):
            break
    return document


def _compact(document: Any) -> bytes:
    document.subset_fonts()
    return bytes(document.tobytes(garbage=3, deflate=True))
