"""What the pages that Pincite set show."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pymupdf

from pincite.documents.model import Box
from pincite.documents.pdf.attached import is_attached
from pincite.documents.pdf.opening import opened

LARGE_PICTURE = (180, 24)  # points; a smaller one is a logo or an icon


class SetWord(NamedTuple):
    text: str
    page: int
    line: tuple[int, int, int]
    box: Box


@dataclass
class SetPages:
    sizes: list[tuple[float, float]] = field(default_factory=list)
    words: list[SetWord] = field(default_factory=list)  # in the order in which they were set
    attached: set[int] = field(default_factory=set)  # an attached PDF's own pages
    pictured: set[int] = field(default_factory=set)  # with a picture that may show text


def pages_of(path: str) -> SetPages:
    pages = SetPages()
    with opened(path) as document:
        for number, page in enumerate(document, 1):
            pages.sizes.append((page.rect.width, page.rect.height))
            if is_attached(page):
                pages.attached.add(number)
                continue
            words = page.get_text("words", flags=pymupdf.TEXT_MEDIABOX_CLIP)
            pages.words += [SetWord(word[4], number, (number, word[5], word[6]), word[:4]) for word in words]
            if page.get_images() and _has_large_picture(page):
                pages.pictured.add(number)
    return pages


def _has_large_picture(page: Any) -> bool:
    boxes = [pymupdf.Rect(box) for kind, box in page.get_bboxlog() if kind == "fill-image"]
    return any(box.width >= LARGE_PICTURE[0] and box.height >= LARGE_PICTURE[1] for box in boxes)
