"""What a worker process can be asked to do. PyMuPDF is imported there, never in the caller."""

from pincite.documents import locating, reader
from pincite.documents.model import Box, Excerpt, PageImage, ReadDocument, Word


def count_pages(path: str) -> int:
    from pincite.documents import pdf

    return pdf.count_pages(path)


def read(path: str) -> ReadDocument:
    from pincite.documents import pdf

    return reader.read(pdf.extract(path))


def render(path: str, page: int, scale: float) -> PageImage:
    from pincite.documents import pdf

    return pdf.render(path, page, scale)


def page_words(path: str, page: int) -> list[Word]:
    from pincite.documents import pdf

    return next(pdf.page_words(path, [page]))


def find(path: str, pages: list[int], wanted: str) -> list[tuple[int, list[Box]]]:
    from pincite.documents import pdf

    by_page = zip(pages, pdf.page_words(path, pages), strict=True)
    return [(page, boxes) for page, words in by_page for boxes in locating.found_boxes(words, wanted)]


def compose(blocks: list[str | Excerpt]) -> bytes:
    from pincite.documents import pdf

    return pdf.compose(blocks)


def warm_up() -> None:
    from pincite.documents import pdf  # noqa: F401
