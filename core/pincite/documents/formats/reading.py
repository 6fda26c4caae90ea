"""Read a file from its own structure, and find its blocks on the pages that were set from it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from heapq import merge

from pincite.documents import reader
from pincite.documents.assembly import assemble
from pincite.documents.formats.pieces import Piece, Prose, Row, Table
from pincite.documents.formats.placing import Placer, Span
from pincite.documents.formats.prose import could_be_heading
from pincite.documents.formats.sources import pieces_of
from pincite.documents.formats.table_layout import TableLayout
from pincite.documents.formats.typesetting import paragraph_spans
from pincite.documents.model import Layout, Page, RawDocument, ReadDocument, Recognised
from pincite.documents.pdf import text, typeset
from pincite.documents.structure.model import Block, Placed, Tree, row_text

Layouts = Mapping[int, Layout]

LONGEST_TITLE = 200


def read(
    source: bytes, kind: str, pdf_path: str, recognised: Mapping[int, Recognised], layouts: Layouts
) -> ReadDocument:
    """What has no source but its pages is read from those: an attached PDF, and the text in pictures."""
    pieces, pages = pieces_of(source, kind), typeset.pages_of(pdf_path)
    return _joined(pieces, pages, reader.read(_without_typeset_text(pages, pdf_path, layouts), recognised, layouts))


def _joined(pieces: list[Piece], pages: typeset.SetPages, seen: ReadDocument) -> ReadDocument:
    own = list(_blocks(pieces, Placer(pages.words)))
    _number_item_levels(own)
    others = list(Tree.decoded(seen.tree).blocks)
    for block in others:
        if block.kind == "row":
            block.table += len(pieces)  # past the numbers of the source's own tables
        elif block.kind == "heading" and (block.page in pages.attached or not own):
            block.level += 1  # under the attachment's name
        elif block.kind == "heading":  # in a picture, it heads nothing that follows the picture
            block.kind, block.level = "paragraph", 0
    blocks = list(merge(own, others, key=lambda block: (block.page, block.placed[0].box[1])))
    _number_heading_levels(blocks)
    drawn = (pages.attached | pages.pictured) - {line.page for block in own for line in block.placed}
    unreadable = [page for page in seen.unreadable_pages if page in drawn]
    labels = tuple(label if page in pages.attached else "" for page, label in enumerate(seen.profile.labels, 1))
    title = seen.profile.title if 1 in pages.attached or not own else _title(own)
    profile = replace(seen.profile, title=title, labels=labels)
    return replace(assemble(blocks, profile, unreadable, seen.to_recognise), to_reread=seen.to_reread)


def _without_typeset_text(pages: typeset.SetPages, pdf_path: str, layouts: Layouts) -> RawDocument:
    empty = RawDocument([], pages.sizes, [""] * len(pages.sizes), [])
    raw = text.extract(pdf_path, layouts) if pages.attached else empty
    kept = [
        raw.pages[number - 1] if number in pages.attached else Page([], height, number in pages.pictured, False, False)
        for number, (_, height) in enumerate(pages.sizes, 1)
    ]
    return replace(raw, pages=kept)


def _number_heading_levels(blocks: list[Block]) -> None:
    """A source may skip levels; in the tree, a heading's level is its depth."""
    above: list[int] = []
    for block in blocks:
        if block.kind == "heading":
            above = [*(level for level in above if level < block.level), block.level]
            block.level = len(above)


def _number_item_levels(blocks: list[Block]) -> None:
    """Where other text may have ended the item above, the form of the marker is left to decide."""
    above: list[int] = []
    is_interrupted = False
    for block in blocks:
        if block.kind == "item" and block.level:
            above = [*(level for level in above if level < block.level), block.level]
            is_interrupted &= len(above) > 1
            block.level = 0 if is_interrupted else len(above)
        elif block.kind == "heading":
            above = []
        elif block.kind not in ("note", "furniture"):
            is_interrupted = True


def _title(blocks: list[Block]) -> str:
    opening = [block for block in blocks[:10] if block.kind not in ("furniture", "note", "row")]
    titles = [block for block in opening[:1] if could_be_heading(block.text) and block.kind != "item"]
    headings = [block for block in opening[:3] if block.kind == "heading" and not block.text[0].isdigit()]
    return next((block.text[:LONGEST_TITLE] for block in headings + titles), "")


def _blocks(pieces: list[Piece], placer: Placer) -> Iterator[Block]:
    tables = 0
    for piece in pieces:
        if isinstance(piece, Prose):
            level = piece.level if piece.kind in ("heading", "item") else 0
            yield Block(piece.kind, piece.text, _placed(piece.text, None, placer), level)
        elif isinstance(piece, Table):
            tables += 1
            yield from _rows(TableLayout(piece), tables, placer)


def _rows(layout: TableLayout, table: int, placer: Placer) -> Iterator[Block]:
    for number, rows in enumerate(layout.pages()):
        for row in rows:
            line = row_text(row.values)
            placed = _placed(line, _cell_spans(row) if layout.fits(row) else None, placer)
            if line and not (number and row.is_header):
                yield Block("row", line, placed, cells=row.values, table=table)


def _cell_spans(row: Row) -> list[Span]:
    return [(shown.end - len(shown.text), shown.end) for shown in row.shown if shown.text]


def _placed(line: str, cells: list[Span] | None, placer: Placer) -> tuple[Placed, ...]:
    parts = [[span] for span in paragraph_spans(line)] if cells is None else [cells]
    return tuple(placed for spans in parts for placed in placer.place(line, spans)) or (placer.nearby(),)
