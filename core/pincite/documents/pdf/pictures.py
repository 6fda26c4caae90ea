"""Pages and parts of pages as pixels."""

from typing import Any

import pymupdf

from pincite.documents.model import Excerpt, PageImage
from pincite.documents.page.boxes import union
from pincite.documents.pdf.opening import opened

MAX_PIXELS = 24_000_000


def render(path: str, page: int, scale: float) -> PageImage:
    with opened(path) as document:
        shown = document[page - 1]
        scale = min(scale, (MAX_PIXELS / shown.rect.get_area()) ** 0.5)
        pixmap = shown.get_pixmap(matrix=pymupdf.Matrix(scale, scale), alpha=False)
        return PageImage(pixmap.width, pixmap.height, pixmap.samples)


def picture_of(excerpt: Excerpt, scale: float) -> Any:
    """A picture, so that the rest of the page cannot be recovered from an export."""
    with opened(excerpt.file) as document:
        page = document[excerpt.page - 1]
        for box in excerpt.boxes:
            page.add_highlight_annot(pymupdf.Rect(box) * page.derotation_matrix)
        left, top, right, bottom = union(excerpt.boxes)
        area = pymupdf.Rect(left - 12, top - 1, right + 12, bottom + 1) & page.rect
        return page.get_pixmap(matrix=pymupdf.Matrix(scale, scale), clip=area)
