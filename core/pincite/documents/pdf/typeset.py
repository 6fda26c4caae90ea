"""What the pages that Pincite set show."""

from array import array
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

import pymupdf

from pincite.documents.model import Box
from pincite.documents.pdf.attached import is_attached
from pincite.documents.pdf.opening import opened

LARGE_PICTURE = (180, 24)  # points; a smaller one is a logo or an icon


class SetWords:
    """In the order in which they were set. In columns, as a long file has millions."""

    def __init__(self) -> None:
        self.texts: list[str] = []  # of each line, with its words parted by line feeds
        self.lines = array("I")  # of each word
        self._pages = array("I")  # of each line
        self._edges = array("f")

    def add_page(self, number: int, words: list[Any]) -> None:
        for _, group in groupby(words, key=lambda word: word[5:7]):
            line = list(group)
            self.lines.extend([len(self.texts)] * len(line))
            self.texts.append("\n".join(word[4] for word in line))
            self._pages.append(number)
            self._edges.extend(edge for word in line for edge in word[:4])

    def area(self, first: int, last: int) -> tuple[int, Box]:
        """The page and the box of words on one line, both included."""
        edges = self._edges[4 * first : 4 * last + 4]
        return self._pages[self.lines[first]], (min(edges[::4]), min(edges[1::4]), max(edges[2::4]), max(edges[3::4]))


@dataclass
class SetPages:
    sizes: list[tuple[float, float]] = field(default_factory=list)
    words: SetWords = field(default_factory=SetWords)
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
            pages.words.add_page(number, page.get_text("words", flags=pymupdf.TEXT_MEDIABOX_CLIP))
            if page.get_images() and _has_large_picture(page):
                pages.pictured.add(number)
    return pages


def _has_large_picture(page: Any) -> bool:
    boxes = [pymupdf.Rect(box) for kind, box in page.get_bboxlog() if kind == "fill-image"]
    return any(box.width >= LARGE_PICTURE[0] and box.height >= LARGE_PICTURE[1] for box in boxes)
