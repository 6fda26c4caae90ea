"""The text of a PDF's pages."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import msgspec
import pymupdf

from pincite.documents.locating import words_of
from pincite.documents.model import Bookmark, Box, Layout, Page, RawDocument, Word
from pincite.documents.page import shapes
from pincite.documents.page.glyphs import clean
from pincite.documents.page.lines import Blocks, Drawn, LineReader, join_vertical_writing
from pincite.documents.page.reading import Field, read_page
from pincite.documents.page.visibility import Shades
from pincite.documents.pdf.fonts import scrambled_fonts
from pincite.documents.pdf.notes import with_notes
from pincite.documents.pdf.opening import opened

# Without TEXT_CID_FOR_UNKNOWN_UNICODE, so that a broken font map shows instead of passing for text.
FLAGS = pymupdf.TEXT_MEDIABOX_CLIP | pymupdf.TEXT_COLLECT_VECTORS | pymupdf.TEXT_LAZY_VECTORS
CHECK_PIXELS = 1300  # on the page's longer side
SPACED_OUT = 0.25  # prose is a sixth spaces
STRIP = 130  # pixels
TICKS = (pymupdf.PDF_WIDGET_TYPE_CHECKBOX, pymupdf.PDF_WIDGET_TYPE_RADIOBUTTON)


Part = list[tuple[Page, tuple[float, float]]]  # pages with their sizes


def extract(path: str, layouts: Mapping[int, Layout], parts: Sequence[bytes] = ()) -> RawDocument:
    """`parts` hold all pages, if other processes have read them with `extract_part`."""
    with opened(path) as document:
        if parts:
            read = [sized for part in parts for sized in msgspec.msgpack.decode(part, type=Part)]
        else:
            read = _part(document, range(1, len(document) + 1), layouts)
        pages, sizes = [page for page, _ in read], [size for _, size in read]
        labelled = document.get_page_labels()
        labels = [clean(page.get_label()) for page in document] if labelled else [""] * len(sizes)
        bookmarks = [Bookmark(level, clean(title), page) for level, title, page in document.get_toc()]
        return RawDocument(pages, sizes, labels, bookmarks)


def extract_part(path: str, pages: range) -> bytes:
    """Packed, so that the process that passes them on has no work with them."""
    with opened(path) as document:
        return msgspec.msgpack.encode(_part(document, pages, {}))


def one_page(path: str, number: int) -> Page:
    with opened(path) as document:
        return read_page(_drawn(document[number - 1]), [])


def page_words(path: str, pages: list[int]) -> Iterator[list[Word]]:
    with opened(path) as document:
        for number in pages:
            lines = enumerate(LineReader(_drawn(document[number - 1])).lines(with_characters=True))
            yield [word for place, (line, boxes) in lines for word in words_of(line.text, boxes, place)]


def upright_turn(page: Any) -> int:
    """By how many quarters the unrotated page is turned for most of its text to stand upright."""
    return LineReader(_drawn(page)).upright


def rules_across(page: Any) -> list[shapes.Rule]:
    return shapes.across_and_down(_drawn(page).shapes.rules)[0]


def _part(document: Any, pages: range, layouts: Mapping[int, Layout]) -> Part:
    part, is_form = [], document.is_form_pdf
    for number in pages:
        page = document[number - 1]
        read = read_page(_drawn(page, layouts.get(number)), list(_fields(page)) if is_form else [])
        width, height = page.rect.br
        part.append((with_notes(read, page) if page.first_annot else read, (width, height)))
    return part


def _drawn(page: Any, layout: Layout | None = None) -> Drawn:
    textpage, blocks = _text_of(page)
    found = shapes.collect(blocks)
    blocks = join_vertical_writing(blocks)
    # Listing a page's pictures is free, and placing them is not. Inline ones are not listed.
    if page.get_images() or sum("lines" in block for block in blocks) < 4:
        found.add_pictures(page.get_bboxlog())
    if page.first_annot:
        found.to_redact = [tuple(mark.bounds) for mark in page.annots([pymupdf.PDF_ANNOT_REDACT])]
    rotation, shown = page.rotation // 90, page.rect
    size = (shown.height, shown.width) if rotation % 2 else (shown.width, shown.height)
    characters = cache(lambda: join_vertical_writing(textpage.extractRAWDICT()["blocks"]))
    shades = _shades(page, CHECK_PIXELS / max(size))
    scrambled = scrambled_fonts(blocks, characters)
    tables = [region for region in layout.regions if region.down] if layout else []
    return Drawn(page.number + 1, size, rotation, blocks, characters, found, shades, scrambled, tables)


def _text_of(page: Any) -> tuple[Any, Blocks]:
    """Where a font's widths are too small, MuPDF takes the gaps between letters for spaces."""
    textpage = page.get_textpage(flags=FLAGS)
    blocks = textpage.extractDICT()["blocks"]
    if _spaces(blocks) > SPACED_OUT:
        plain = page.get_textpage(flags=FLAGS | pymupdf.TEXT_INHIBIT_SPACES)
        plain_blocks = plain.extractDICT()["blocks"]
        if SPACED_OUT / 3 < _spaces(plain_blocks) < 0.6 * _spaces(blocks):
            return plain, plain_blocks
    return textpage, blocks


def _spaces(blocks: Blocks) -> float:
    """Their share of the text."""
    spans = [span for block in blocks for line in block.get("lines", ())[:2] for span in line["spans"]]
    text = "".join([span["text"].strip() for span in spans])
    return text.count(" ") / max(1, len(text))


def _shades(page: Any, scale: float) -> Shades:
    drawing, matrix = cache(page.get_displaylist), page.derotation_matrix * pymupdf.Matrix(scale, scale)

    @cache
    def strip(number: int) -> tuple[bytes, int, int]:
        """Rendered on its own, since a doubt seldom touches more than a few lines."""
        area = pymupdf.Rect(0, number * STRIP, CHECK_PIXELS, (number + 1) * STRIP) * ~matrix
        pixmap = drawing().get_pixmap(matrix=matrix, colorspace=pymupdf.csGRAY, alpha=False, clip=area)
        return pixmap.samples, pixmap.width, pixmap.y

    def shades(box: Box) -> bytes:
        left, top, right, bottom = (min(CHECK_PIXELS, max(0, round(edge * scale))) for edge in box)
        rows = ((y, *strip(y // STRIP)) for y in range(top, bottom))
        return b"".join(
            pixels[(y - first) * width + left : (y - first) * width + min(right, width)]
            for y, pixels, width, first in rows
        )

    return shades


def _fields(page: Any) -> Iterator[Field]:
    for widget in page.widgets():
        # Each of a group's radio buttons has the group's value, so its own state must decide.
        state = page.parent.xref_get_key(widget.xref, "AS")[1]
        yield Field(tuple(widget.rect), state not in ("/Off", "null") if widget.field_type in TICKS else None)
