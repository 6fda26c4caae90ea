"""What a worker process can be asked to do. The engines are imported there, never in the caller."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pincite.documents.formats.kinds import PICTURES
from pincite.documents.model import Box, Excerpt, Layout, PageImage, ReadDocument, Recognised, Word

ByPage = Mapping[int, Recognised]


def prepare(path: str, kind: str, password: str | None) -> int:
    """Make the file an unlocked PDF within the limits, and count its pages."""
    from pincite.documents.pdf import attached, opening

    if kind == ".pdf":
        opening.unlock(path, password)
        if not attached.is_portfolio(path):
            return opening.checked_page_count(path)

    from pincite.documents.formats import converting

    if kind == ".pdf":
        converting.unpack_portfolio(path)
    else:
        source = Path(path).replace(Path(path).with_suffix(kind))  # MuPDF goes by the suffix
        Path(path).write_bytes(converting.as_pdf(source, kind))
    return opening.checked_page_count(path)


def read(
    path: str,
    recognised: ByPage | None = None,
    source: str | None = None,
    layouts: Mapping[int, Layout] | None = None,
    parts: Sequence[bytes] = (),
) -> ReadDocument:
    """`source` is the file that the PDF was typeset from. `parts` are what `read_part` made of all its pages."""
    from pincite.documents import reader
    from pincite.documents.pdf import attached, text

    recognised, layouts = recognised or {}, layouts or {}
    if source and Path(source).suffix not in PICTURES:
        content, kind = Path(source).read_bytes(), Path(source).suffix
    elif portfolio := attached.kept_portfolio(path):
        content, kind = portfolio, ".pdf"
    else:
        return reader.read(text.extract(path, layouts, parts), recognised, layouts)

    from pincite.documents.formats import reading

    return reading.read(content, kind, path, recognised, layouts)


def read_part(path: str, pages: range) -> bytes:
    from pincite.documents.pdf import text

    return text.extract_part(path, pages)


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


def load_reader() -> None:
    from pincite.documents import reader  # noqa: F401
    from pincite.documents.pdf import attached, text  # noqa: F401


def _words(path: str, pages: list[int], recognised: ByPage) -> Iterator[list[Word]]:
    from pincite.documents.page.recognised import combined_words
    from pincite.documents.pdf import text

    for page, words in zip(pages, text.page_words(path, pages), strict=True):
        yield combined_words(words, recognised[page]) if page in recognised else words
