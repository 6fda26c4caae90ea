"""Contents pages, indexes boilerplate and old wording. They match many questions and answer none."""

import re
from itertools import pairwise

from pincite.documents.paragraphs import Paragraph
from pincite.documents.rows import Row

FRONT_PAGES = 4  # further in, a clause about confidentiality is the document's own subject

LONGEST_WORDING = 40  # paragraphs

_OLD_WORDING = re.compile(
    r"(?:replace|(?:previous|former)ly reads?|(?:old|original|previous|initial) (?:text|wording)|changed? from):",
    re.IGNORECASE,
)
_NEW_WORDING = re.compile(
    r"(?:with|to|now reads?|(?:new|revised|amended) (?:or new )?(?:text|wording)|changed? to):", re.IGNORECASE
)
_LISTING_TITLE = re.compile(
    r"(?:\d+\.? )?(?:(?:table of|short|brief) )?contents(?: \(.*\))?:?|index|list of (?:tables|figures|appendices)",
    re.IGNORECASE,
)
_ENDS_IN_PAGE = re.compile(r"(?:[ .…]|^)(\d{1,4}|[ivx]{1,5})$")
_LEADER = re.compile(r"(?:[.…·_] ?){4,}")
_NOTICE = re.compile(
    r"^(?=.*\b(?:this (?:document|protocol|material)|contained herein))"
    r"(?=.*\b(?:confidential|proprietary|property of))"
    r"(?=.*\b(?:not (?:to )?be|without|only)\b)(?=.*\b(?:disclos|reproduc|publish|cop(?:y|ied)|divulg))",
    re.IGNORECASE,
)
_SIGNING = re.compile(
    r"^(?:[\W_]*(?:signature|signed|date|print(?:ed)? name|name|title|of|investigator['’]?s?|principal)\b)+"
    r"[\W_]*_{5,}[\W_]*$|^[\W_]+$|^I (?:have read|agree to conduct)\b.{0,80}\b(?:protocol|study)\b",
    re.IGNORECASE,
)


def drop_listings(pages: list[list[Row]]) -> list[list[Row]]:
    kept, continuing = [], False
    for rows in pages:
        span = _listing(rows, continuing, len(pages))
        continuing = span is not None and span.stop >= len(rows) - 3
        kept.append(rows if span is None else rows[: span.start] + rows[span.stop :])
    return kept


def without_superseded(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """An amendment quotes the old wording before the new. Only the new may answer."""
    kept, old_from = list[Paragraph](), None
    for paragraph in paragraphs:
        if old_from is not None and _NEW_WORDING.match(paragraph.text) and len(kept) - old_from <= LONGEST_WORDING:
            del kept[old_from:]
        if _OLD_WORDING.fullmatch(paragraph.text) or _NEW_WORDING.match(paragraph.text):
            old_from = len(kept) if _OLD_WORDING.fullmatch(paragraph.text) else None
        kept.append(paragraph)
    return kept


def is_boilerplate(text: str, page: int) -> bool:
    return bool(_SIGNING.search(text) or (page <= FRONT_PAGES and _NOTICE.search(text)))


def _listing(rows: list[Row], continuing: bool, page_count: int) -> slice | None:
    """The rows of this page that belong to a table of contents or an index."""
    title = next((i for i, row in enumerate(rows) if _LISTING_TITLE.fullmatch(row.text)), None)
    start = 0 if title is None or continuing else title
    entries: dict[int, int] = {}
    for index, row in enumerate(rows[start:], start):
        if entries and index - max(entries) > 8:
            break
        if end := _ENDS_IN_PAGE.search(row.text):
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
    unannounced = len(led) >= 5 and ascending and max(numbers) <= page_count
    return slice(start, max(entries) + 1) if dense and (ascending or within) and (announced or unannounced) else None
