"""Find where the documents have the date that a question asks about, however each of them writes it."""

import re
from collections.abc import Iterator, Sequence

from pincite.documents.model import Passage
from pincite.question.context import Context
from pincite.question.plan import Dated, Search
from pincite.store.document import Document
from pincite.store.passages import content_of, id_range, number_of
from pincite.text.dates import MONTHS, Date, Order, Written, dates_in, order_of
from pincite.text.language import LANGUAGES
from pincite.text.terms import terms, terms_in

MOST_PASSAGES = 2000
MOST_FORMS = 3
OPENING_LINES = 6
DATE_LINE = 8  # other words at most, in a line that says when a document is from
_OPEN_ENDED = re.compile(r"\b(?:before|after|since|until|till|by|than|prior to)(?: the)? $", re.IGNORECASE)
_INTRODUCING = re.compile(r"(?:\b(?:on|in|of|for|at|from|during|dated|as of|as at) )?(?:the )?$", re.IGNORECASE)


def read_dated(search: Search, context: Context) -> Dated | None:
    """None unless it asks about one day or month. "After 3 April" may well be answered by another date's text."""
    written = dates_in(search.text)
    if search.within or len(written) != 1 or _OPEN_ENDED.search(search.text, 0, written[0].start):
        return None
    start, end, asked, _ = written[0]
    before, said, after = search.text[:start], search.text[start:end], search.text[end:]
    if re.fullmatch(r"[\d_-]{7,8}", said) and _INTRODUCING.sub("", before) == before:  # a reference number
        return None
    if not terms(before + after):
        return _with_earlier_question(said, context)
    whole = {document for document in context.documents if bears(document.name, asked)}
    headed, mentioning, forms, unsure = set[int](), set[int](), list[str](), set[str]()
    documents = {document.content_id: document for document in context.documents}
    orders: dict[int, Order | None] = {}
    for number, passage in _passages_with(asked, context).items():
        document = documents[content_of(number)]
        text = f"{passage.heading}\n{passage.text}"
        for one in _matching(text, asked):
            if len(one.readings) > 1 and document.id not in orders:
                orders[document.id] = _order_in(document, context)
            readings = one.read(orders.get(document.id))
            if not _agree(asked, readings):
                continue
            unsure.update([text[one.start : one.end]] * (len(readings) > 1))
            if one.start < len(passage.heading):
                headed.add(number)
            elif number_of(number) == 0 and _dates_document(passage, one.start - len(passage.heading) - 1):
                whole.add(document)
            else:
                mentioning.add(number)
                forms.append(text[one.start : one.end])
    for document in whole:
        first = id_range(document.content_id or 0)[0]
        headed.update(range(first, first + document.passages))
        names = [one for one in _matching(document.name, asked) if len(one.readings) > 1]
        unsure.update(document.name[one.start : one.end] for one in names)
    without = " ".join(f"{_INTRODUCING.sub('', before, count=1)} {after}".split()).replace(" ?", "?").lstrip(", ")
    as_written = before + " or ".join(list(dict.fromkeys(forms))[:MOST_FORMS]) + after
    searches = ((without, frozenset(headed)), (as_written, frozenset(mentioning)))
    ambiguous = [said] * (len(asked) > 1) + sorted(unsure)
    return Dated(search, asked, tuple(one for one in searches if one[1]), next(iter(ambiguous), ""))


def bears(text: str, asked: Sequence[Date]) -> bool:
    return any(_matching(text, asked))


def _matching(text: str, asked: Sequence[Date]) -> Iterator[Written]:
    return (one for one in dates_in(text) if _agree(asked, one.readings))


def _agree(asked: Sequence[Date], readings: Sequence[Date]) -> bool:
    return any(date.covers(reading) for date in asked for reading in readings)


def _with_earlier_question(said: str, context: Context) -> Dated | None:
    """As in "and in December 2025?"."""
    earlier = (context.earlier and context.earlier.searched) or ""
    written = dates_in(earlier)
    if len(written) != 1 or not terms(earlier[: written[0].start] + earlier[written[0].end :]):
        return None
    return read_dated(Search(earlier[: written[0].start] + said + earlier[written[0].end :]), context)


def _dates_document(passage: Passage, offset: int) -> bool:
    """Whether it is the one date at the top, on a short line that is no sentence."""
    number = passage.text.count("\n", 0, offset)
    line = passage.text.split("\n")[number]
    written = dates_in(line)
    others = (line[: written[0].start] + line[written[0].end :]).split() if written else []
    is_label = len(others) <= (1 if line.endswith(".") else DATE_LINE)
    return number < OPENING_LINES and is_label and len(dates_in(passage.text)) == 1


def _order_in(document: Document, context: Context) -> Order | None:
    blocks = context.tree(document).blocks
    return order_of(
        one for block in blocks if re.search(r"\d[-/.]\d+[-/.]\d", block.text) for one in dates_in(block.text)
    )


def _passages_with(asked: Sequence[Date], context: Context) -> dict[int, Passage]:
    """Those that have the words of any way to write it."""
    spellings = [spelling for date in asked for spelling in _spellings(date)]
    found = []
    for language in LANGUAGES:
        scope = [document.content_id or 0 for document in context.documents if language in document.languages]
        wanted = {frozenset(terms_in(language, spelling)) for spelling in spellings} - {frozenset()}
        found += context.store.keywords[language].matching(list(wanted), scope, MOST_PASSAGES)
    return context.store.passages.get(found)


def _spellings(date: Date) -> Iterator[str]:
    name, year = MONTHS[date.month - 1], str(date.year or "")
    for month in (name, name[:3], name[:4], f"{date.month}", f"{date.month:02}"):
        for day in (f"{date.day}", f"{date.day:02}") if date.day else ("",):
            yield from (f"{day} {month} {year}", f"{day} {month} {year[2:]}")
    if date.day:
        yield f"{date.day} {name}"
    # These are one word each to the index.
    for number in [date.day] if date.day else range(1, 32):
        day, month = f"{number:02}", f"{date.month:02}"
        yield from (f"{day}.{month}.{year}", f"{number}.{date.month}.{year}", f"{month}.{day}.{year}")
        yield from (f"{year}.{month}.{day}", f"{year}{month}{day}", f"{day}{name[:3]}{year}")
