"""Everything that needs PyMuPDF. It runs in worker processes only: see workers.py."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pymupdf

from pincite.documents.glyphs import clean, raise_digits
from pincite.documents.model import Bookmark, Box, Excerpt, Line, PageImage, RawDocument, Word
from pincite.errors import UnreadableFileError

pymupdf.TOOLS.mupdf_display_errors(False)
pymupdf.TOOLS.mupdf_display_warnings(False)

# Without TEXT_CID_FOR_UNKNOWN_UNICODE, so that a broken font map shows instead of passing for text.
FLAGS = pymupdf.TEXT_MEDIABOX_CLIP
MAX_PIXELS = 24_000_000
EXCERPT_SCALE = 2.0  # pixels a point
PACK_STYLE = """
    * { font-family: sans-serif; } p { font-size: 10pt; margin: 0 0 4pt; }
    h1 { font-size: 17pt; } h2 { font-size: 13pt; margin: 16pt 0 6pt; } h3 { font-size: 9pt; margin: 10pt 0 3pt; }
"""
NOT_A_PDF = "This is not a PDF, whatever its name says. Save or print it as a PDF and add that."
CUT_SHORT = "The file is damaged or cut short. Download or copy it again."


def count_pages(path: str) -> int:
    with _open(path) as document:
        return len(document)


def extract(path: str) -> RawDocument:
    with _open(path) as document:
        lines, sizes = [], []
        for page in document:
            lines.append(list(_lines(page)))
            sizes.append((page.rect.width, page.rect.height))
        labelled = document.get_page_labels()
        labels = [clean(page.get_label()) for page in document] if labelled else [""] * len(sizes)
        bookmarks = [Bookmark(level, clean(title), page) for level, title, page in document.get_toc()]
        return RawDocument(lines, sizes, labels, bookmarks)


def render(path: str, page: int, scale: float) -> PageImage:
    with pymupdf.open(path) as document:
        shown = document[page - 1]
        scale = min(scale, (MAX_PIXELS / shown.rect.get_area()) ** 0.5)
        pixmap = shown.get_pixmap(matrix=pymupdf.Matrix(scale, scale), alpha=False)
        return PageImage(pixmap.width, pixmap.height, pixmap.samples)


def page_words(path: str, pages: list[int]) -> Iterator[list[Word]]:
    with pymupdf.open(path) as document:
        for number in pages:
            page = document[number - 1]
            turn = _turn(page)
            line_numbers: dict[tuple[int, int], int] = {}
            yield [
                Word(_shown(word[:4], turn), text, line_numbers.setdefault(word[5:7], len(line_numbers)))
                for word in page.get_text("words", flags=FLAGS)
                for text in clean(word[4]).split()
            ]


def compose(blocks: list[str | Excerpt]) -> bytes:
    """A new PDF from pieces of HTML and pictures of excerpts."""
    pictures, html, laid_out = pymupdf.Archive(), [], io.BytesIO()
    sheet = pymupdf.paper_rect("a4")
    body = pymupdf.Rect(50, 50, sheet.width - 50, sheet.height - 50)
    for index, block in enumerate(blocks):
        if isinstance(block, str):
            html.append(block)
        else:
            picture = _picture(block)
            pictures.add(picture.tobytes("png"), f"{index}.png")
            scale = min(1 / EXCERPT_SCALE, (body.width - 30) / picture.width, (body.height - 80) / picture.height)
            size = f'width="{picture.width * scale:.0f}" height="{picture.height * scale:.0f}"'
            html.append(f'<p><img src="{index}.png" {size}/></p>')
    writer = pymupdf.DocumentWriter(laid_out)
    pymupdf.Story("".join(html), user_css=PACK_STYLE, archive=pictures).write(writer, lambda *_: (sheet, body, None))
    writer.close()
    with pymupdf.open(stream=laid_out) as document:
        document.subset_fonts()
        return bytes(document.tobytes(garbage=3, deflate=True))


def _picture(excerpt: Excerpt) -> Any:
    """A picture, so that the rest of the page cannot be recovered from the export."""
    with pymupdf.open(excerpt.file) as document:
        page = document[excerpt.page - 1]
        for box in excerpt.boxes:
            page.add_highlight_annot(pymupdf.Rect(box) * page.derotation_matrix)
        lefts, tops, rights, bottoms = zip(*excerpt.boxes, strict=True)
        area = pymupdf.Rect(min(lefts) - 12, min(tops) - 1, max(rights) + 12, max(bottoms) + 1) & page.rect
        return page.get_pixmap(matrix=pymupdf.Matrix(EXCERPT_SCALE, EXCERPT_SCALE), clip=area)


@contextmanager
def _open(path: str) -> Iterator[Any]:
    with open(path, "rb") as file:  # noqa: PTH123
        if b"%PDF-" not in file.read(1024):
            raise UnreadableFileError(NOT_A_PDF)
        file.seek(max(0, file.seek(0, 2) - 4096))
        has_ending = b"%%EOF" in file.read()
    try:
        with pymupdf.open(path) as document:
            if document.needs_pass:
                raise UnreadableFileError("The file is locked with a password. Add a copy saved without it.")
            # MuPDF repairs a truncated file into fewer pages, and the rest would go missing unseen.
            if not document.is_pdf or not len(document) or (document.is_repaired and not has_ending):
                raise UnreadableFileError(CUT_SHORT)
            yield document
    except (RuntimeError, pymupdf.mupdf.FzErrorBase) as error:
        raise UnreadableFileError(CUT_SHORT) from error


def _lines(page: Any) -> Iterator[Line]:
    turn, number = _turn(page), page.number + 1
    for index, block in enumerate(page.get_text("dict", flags=FLAGS)["blocks"]):
        for line in block["lines"]:
            spans = line["spans"]
            text = clean("".join(raise_digits(s["text"]) if _is_raised(s, spans) else s["text"] for s in spans))
            if text:
                main = max(spans, key=lambda span: len(span["text"].strip()))
                plain = sum(len(span["text"].strip()) for span in spans if not _is_bold(span))
                box = _shown(line["bbox"], turn)
                yield Line(number, index, box, text, round(main["size"], 1), plain <= 0.1 * len(text))


def _is_raised(span: dict[str, Any], line: list[dict[str, Any]]) -> bool:
    return bool(span["flags"] & pymupdf.TEXT_FONT_SUPERSCRIPT and span["size"] < 0.9 * max(s["size"] for s in line))


def _is_bold(span: dict[str, Any]) -> bool:
    return bool(span["flags"] & pymupdf.TEXT_FONT_BOLD) or "Bold" in span["font"]


def _turn(page: Any) -> Any:
    """PyMuPDF reports positions on the unrotated page."""
    return page.rotation_matrix if page.rotation else None


def _shown(box: Any, turn: Any) -> Box:
    left, top, right, bottom = box if turn is None else pymupdf.Rect(box) * turn
    return round(left, 1), round(top, 1), round(right, 1), round(bottom, 1)
