"""Contents pages and indexes. They match many questions and answer none."""

import re
from itertools import pairwise

from pincite.documents.rows import Row

_LISTING_TITLE = re.compile(
    r"(?:\d+\.? )?(?:(?:table of|short|brief) )?contents(?: \(.*\))?:?|index|list of (?:tables|figures|appendices)",
    re.IGNORECASE,
)
_ENDS_IN_PAGE = re.compile(r"(?:[ .…]|^)(\d{1,4}|[ivx]{1,5})$")
LONGEST_ENDING = 6  # characters that it matches
_SECTION_TITLE = re.compile(r"\d+\.\d[\d.]* ?[A-Z]\D+\d+")
_LEADER = re.compile(r"(?:[.…·_] ?){4,}")


def split_listings(pages: list[list[Row]]) -> tuple[list[list[Row]], list[Row]]:
    """The pages without their listings, and the rows taken from them."""
    kept, taken, continuing = [], [], False
    for rows in pages:
        span = _listing(rows, continuing, len(pages))
        continuing = span is not None and span.stop >= len(rows) - 3
        kept.append(rows if span is None else rows[: span.start] + rows[span.stop :])
        taken += [] if span is None else rows[span]
    return kept, taken


def _listing(rows: list[Row], continuing: bool, page_count: int) -> slice | None:
    """The rows of this page that belong to a table of contents or an index."""
    title = next((i for i, row in enumerate(rows) if _LISTING_TITLE.fullmatch(row.text)), None)
    start = 0 if title is None or continuing else title
    entries: dict[int, int] = {}
    for index, row in enumerate(rows[start:], start):
        if entries and index - max(entries) > 8:
            break
        if end := _ENDS_IN_PAGE.search(row.text, len(row.text) - LONGEST_ENDING):
            entries[index] = int(end[1]) if end[1].isdigit() else 0
    led = [index for index in entries if _LEADER.search(rows[index].text)]
    if len(led) > len(entries) / 2:
        entries = {index: entries[index] for index in entries if index <= led[-1]}
    if len(entries) < 2:
        return None
    numbers = list(entries.values())
    ascending = sum(a <= b for a, b in pairwise(numbers)) >= 0.8 * (len(numbers) - 1)
    within = sum(number <= page_count + 20 for number in numbers) >= 0.9 * len(numbers)
    if title is None and not continuing:
        start = min(entries)
    dense = len(entries) >= 0.45 * (max(entries) + 1 - start)
    # A price list has leaders too, but no title, and numbers that are not this document's pages.
    announced = title is not None or (continuing and (bool(led) or len(entries) >= 8))
    sections = sum(bool(_SECTION_TITLE.fullmatch(rows[index].text)) for index in entries)
    unannounced = (len(led) >= 5 or sections >= 10) and ascending and max(numbers) <= page_count
    return slice(start, max(entries) + 1) if dense and (ascending or within) and (announced or unannounced) else None
