"""The stages of reading pages, in order."""

from collections.abc import Mapping
from dataclasses import replace

from pincite.documents.assembly import assemble
from pincite.documents.listings import split_listings
from pincite.documents.model import Layout, Page, Profile, RawDocument, ReadDocument, Recognised
from pincite.documents.page.doubts import unsettled_tables
from pincite.documents.page.glyphs import is_garbled, lacks_signs
from pincite.documents.page.notes import with_notes_placed
from pincite.documents.page.order import in_order
from pincite.documents.page.recognised import combined
from pincite.documents.page.regions import in_regions
from pincite.documents.page_numbers import printed_numbers
from pincite.documents.rows import Row, join_rows
from pincite.documents.running_text import split_running_text
from pincite.documents.structure.from_rows import blocks_of
from pincite.documents.tables.labelling import with_tables


def read(raw: RawDocument, recognised: Mapping[int, Recognised], layouts: Mapping[int, Layout]) -> ReadDocument:
    drawn = {n: combined(page, recognised[n]) if n in recognised else page for n, page in enumerate(raw.pages, 1)}
    pages, running = split_running_text(list(map(_rows, drawn.values())), [page.height for page in drawn.values()])
    texts = {number: "\n".join(row.text for row in rows) for number, rows in enumerate(pages, 1)}
    to_recognise = [
        number
        for number, page in drawn.items()
        if number not in recognised and (page.hides_text or page.is_gibberish or lacks_signs(texts[number]))
    ]
    unreadable = [n for n, page in drawn.items() if page.partly_read or is_garbled(texts[n])]
    pages, listings = split_listings(pages)
    ordered = [_ordered(rows, layouts.get(number)) for number, rows in enumerate(pages, 1)]
    pages = with_tables([rows for rows, _ in ordered])
    doubted = unsettled_tables(pages) | {number for number, (_, in_doubt) in enumerate(ordered, 1) if in_doubt}
    to_reread = sorted(doubted - {*layouts, *recognised})
    rows = [row for page in pages for row in page if not is_garbled(row.text)]
    blocks, title = blocks_of(rows, running + listings, raw.bookmarks)
    blocks = with_notes_placed(blocks, drawn)
    profile = Profile(
        title,
        tuple(raw.sizes),
        printed_numbers(running, raw.labels),
        tuple(n for n, page in drawn.items() if page.recognised),
    )
    document = assemble(blocks, profile, sorted({*unreadable} - {*to_recognise}), to_recognise)
    return replace(document, to_reread=to_reread)


def _ordered(rows: list[Row], layout: Layout | None) -> tuple[list[Row], bool]:
    """With whether the order is in doubt."""
    drawn = [line for row in rows for line in row.lines]
    lines, in_doubt = (in_regions(drawn, layout), False) if layout and layout.regions else in_order(drawn)
    return rows if lines == drawn else join_rows(lines), in_doubt


def _rows(page: Page) -> list[Row]:
    """Gibberish is held back until the page's image has shown whether it is what the page says."""
    return [] if page.is_gibberish else join_rows(page.lines)
