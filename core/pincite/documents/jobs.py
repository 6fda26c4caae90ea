"""What a worker process can be asked to do. The engines are imported there, never in the caller."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pincite.documents.model import Box, Excerpt, Layout, PageImage, ReadDocument, Recognised, Word

ByPage = Mapping[int, Recognised]


def prepare(path: str, kind: str, password: str | None) -> int:
    """Make the file an unlocked PDF within the limits, and count its pages."""
    from pincite.documents.formats import converting
    from pincite.documents.pdf import opening

    if kind == ".pdf":
        opening.unlock(path, password)
        converting.unpack_portfolio(path)
    else:
        source = Path(path).rename(Path(path).with_suffix(kind))  # MuPDF goes by the suffix
        Path(path).write_bytes(converting.as_pdf(source, kind))
    return opening.checked_page_count(path)


def read(
    path: str, recognised: ByPage | None = None, source: str | None = None, layouts: Mapping[int, Layout] | None = None
) -> ReadDocument:
    """`source` is the file that the PDF was typeset from."""
    from pincite.documents.formats import reading

    return reading.read(Path(source) if source else None, path, recognised or {}, layouts or {})


def lay_out(path: str, page: int) -> Layout:
    from pincite.documents.pdf import layout

    return layout.lay_out(path, page)


def recognise(path: str, page: int, size: tuple[float, float]) -> Recognised:
    from pincite.documents import ocr
    from pincite.documents.page.recognised import sound_lines
    from pincite.documents.pdf import text

    known, scale = [line.shown for line in sound_lines(text.one_page(path, page))], ocr.scale_for(size)
    return ocr.recognise(page, render(path, page, scale), scale, known)


def render(path: str, page: int, scale: float) -> PageImage:
    from pincite.documents.pdf import pictures

    return pictures.render(path, page, scale)


def page_words(path: str, page: int, recognised: ByPage | None = None) -> list[Word]:
    return next(_words(path, [page], recognised or {}))


def find(path: str, pages: list[int], wanted: str, recognised: ByPage | None = None) -> list[tuple[int, list[Box]]]:
    from pincite.documents.locating import found_boxes

    by_page = zip(pages, _words(path, pages, recognised or {}), strict=True)
    return [(page, boxes) for page, words in by_page for boxes in found_boxes(words, wanted)]


def compose(blocks: list[str | Excerpt], wide: Sequence[str]) -> bytes:
    from pincite.documents.pdf import packs

    return packs.compose(blocks, wide)


def warm_up() -> None:
    from pincite.documents.pdf import pictures, text  # noqa: F401


def _words(path: str, pages: list[int], recognised: ByPage) -> Iterator[list[Word]]:
    from pincite.documents.page.recognised import combined_words
    from pincite.documents.pdf import text

    for page, words in zip(pages, text.page_words(path, pages), strict=True):
        yield combined_words(words, recognised[page]) if page in recognised else words
