"""Blocks from the rows of pages, which show a document's structure without stating it."""

import re
from collections.abc import Iterator
from heapq import merge
from itertools import dropwhile, groupby, takewhile
from textwrap import shorten
from unicodedata import normalize

from pincite.documents.model import Bookmark
from pincite.documents.rows import Row
from pincite.documents.structure.headings import Heading, HeadingFinder, HeadingPath
from pincite.documents.structure.model import Block, BlockKind, Placed
from pincite.documents.structure.paragraphs import Paragraph, join_paragraphs
from pincite.text.terms import whole_words

_FOOTNOTE = re.compile(r"([\d⁰¹²³⁴-⁹]{1,3}) ?[A-Z\"“/]")
_TABLE_CAPTION = re.compile(r"Table [A-Z]?[\d.]+[:.] ")


def blocks_of(rows: list[Row], furniture: list[Row], bookmarks: list[Bookmark]) -> tuple[list[Block], str]:
    """With the document's title."""
    vocabulary = whole_words("\n".join(row.text for row in rows))
    headings = HeadingFinder(rows, bookmarks)
    paragraphs = join_paragraphs(rows, headings, vocabulary)
    _mark_footnotes(paragraphs, headings)
    around = [_furniture(row) for row in sorted(furniture, key=lambda row: (row.page, row.top))]
    blocks = _blocks(_captions_first(paragraphs))
    return list(merge(blocks, around, key=lambda block: block.page)), _title(paragraphs)


def _title(paragraphs: list[Paragraph]) -> str:
    """The largest type on the first page. A PDF's own title field is too often a file name."""
    first_page = [p for p in paragraphs[:40] if p.rows[0].page == paragraphs[0].rows[0].page and len(p.text) > 3]
    return shorten(max(first_page, key=lambda p: p.rows[0].size).text, 200, placeholder="…") if first_page else ""


def _mark_footnotes(paragraphs: list[Paragraph], headings: HeadingFinder) -> None:
    """The small print in which a page ends, from its first line that opens with a number, if the numbers rise."""
    for _, on_page in groupby(paragraphs, key=lambda paragraph: paragraph.rows[0].page):
        upwards = list(on_page)[::-1]
        small = list(takewhile(lambda one: headings.is_small(one.rows[0]) and not one.is_table_row, upwards))
        notes = list(dropwhile(lambda one: not _FOOTNOTE.match(one.text), reversed(small)))
        openings = (_FOOTNOTE.match(note.text) for note in notes)
        numbers = [int(normalize("NFKC", opening[1])) for opening in openings if opening]
        if len(small) < len(upwards) and numbers == sorted(numbers):
            for note in notes:
                note.is_footnote = not note.heading


def _captions_first(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Papers put the caption under the table. One that stands above the next table is that table's."""
    ordered: list[Paragraph] = []
    table_start = None  # of the table just passed, if it has no caption yet
    for is_table, group in groupby(paragraphs, key=lambda paragraph: paragraph.is_table_row):
        run = list(group)
        if is_table:
            has_caption = ordered and ordered[-1].heading and ordered[-1].heading.is_caption
            table_start = None if has_caption else len(ordered)
        elif table_start is not None and _is_caption_below(run[0], ordered[-1]):
            caption = run.pop(0)
            caption.heading = Heading(caption.text, caption.rows[0].size, (), None)
            ordered.insert(table_start, caption)
        ordered += run
    return ordered


def _is_caption_below(paragraph: Paragraph, last_row: Paragraph) -> bool:
    return paragraph.rows[0].page == last_row.rows[0].page and bool(_TABLE_CAPTION.match(paragraph.text))


def _blocks(paragraphs: list[Paragraph]) -> Iterator[Block]:
    path = HeadingPath()
    for paragraph in paragraphs:
        heading, caption, first = paragraph.heading, path.caption, paragraph.rows[0]
        if heading and caption and not (heading.is_formal or heading.is_caption or heading.size >= caption.size):
            heading = None  # a table's own bold row
        kind: BlockKind = "row" if paragraph.is_table_row else "item" if paragraph.marker else "paragraph"
        if (paragraph.is_footnote or first.role == "footnote") and kind != "row":
            kind = "note"
        elif heading:
            path.enter(heading)
            kind = "caption" if heading.is_caption else "heading"
        elif caption and paragraph.is_prose:
            path.leave_caption()
        level = path.depth if kind == "heading" else 0
        yield Block(kind, paragraph.text, tuple(paragraph.placed), level, first.cells, first.table)


def _furniture(row: Row) -> Block:
    return Block("furniture", row.text, tuple(Placed(0, len(row.text), row.page, line.shown) for line in row.lines))
