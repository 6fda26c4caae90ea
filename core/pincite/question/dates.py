"""Find where the documents have the date that a question asks about, however each of them writes it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from pincite.documents.model import Passage
from pincite.question.context import Context
from pincite.question.plan import Address, Dated, Place, Search
from pincite.store.document import Document
from pincite.store.passages import content_of, id_range
from pincite.text.dates import MONTHS, Date, Order, Written, dates_in, order_of
from pincite.text.language import LANGUAGES
from pincite.text.terms import terms, terms_in

MOST_PASSAGES = 500
MOST_GIVEN = 20  # passages, word for word
MOST_FORMS = 3
OPENING_LINES = 6
LONGEST_DATE_LINE = 120  # characters
DATE_LINE = 8  # other words at most, in a line that says when a document is from
_NO_TOPIC = frozenset(terms("happen say said written record note show tell"))
_BARE_MONTH = re.compile(rf"\b(?:[Ii]n|[Dd]uring) ({'|'.join(MONTHS)})\b(?!,? \d| of \d)")
_OPEN_ENDED = re.compile(r"\b(?:before|after|since|until|till|by|than|prior to)(?: the)? $", re.IGNORECASE)
_INTRODUCING = re.compile(r"(?:\b(?:on|in|of|for|at|from|during|dated|as of|as at) )?(?:the )?$", re.IGNORECASE)


@dataclass
class _Places:
    """Passages, by their ids."""

    under: set[int] = field(default_factory=set)  # their file's name, their heading or a line above them has it
    mentioning: set[int] = field(default_factory=set)
    forms: list[str] = field(default_factory=list)  # how those write it
    ambiguous: list[str] = field(default_factory=list)


def read_dated(search: Search, context: Context) -> Dated | Address | None:
    """None unless it asks about one day or month. "After 3 April" may well be answered by another date's text."""
    written = dates_in(search.text) or _bare_months(search.text)
    if search.within or len(written) != 1 or _OPEN_ENDED.search(search.text, 0, written[0].start):
        return None
    start, end, asked, _ = written[0]
    before, said, after = search.text[:start], search.text[start:end], search.text[end:]
    if re.fullmatch(r"[\d_-]{7,8}", said) and _INTRODUCING.sub("", before) == before:  # a reference number
        return None
    if not terms(before + after):
        return _with_earlier_question(said, context)
    places = _in_names(asked, context)
    if not said.isalpha():
        _add_from_text(places, asked, context)
    elif not places.under:
        return None
    ambiguous = next(iter([said] * (len(asked) > 1) + places.ambiguous), "")
    if set(terms(before + after)) <= _NO_TOPIC and not ambiguous and (address := _address(places, asked[0], context)):
        return address
    without = " ".join(f"{_INTRODUCING.sub('', before, count=1)} {after}".split()).replace(" ?", "?").lstrip(", ")
    as_written = before + " or ".join(list(dict.fromkeys(places.forms))[:MOST_FORMS]) + after
    searches = ((without, frozenset(places.under)), (as_written, frozenset(places.mentioning)))
    return Dated(search, asked, tuple(one for one in searches if one[1]), ambiguous)


def _in_names(asked: Sequence[Date], context: Context) -> _Places:
    places = _Places()
    for document in context.documents:
        for one in _matching(document.name, asked):
            first = id_range(document.content_id or 0)[0]
            places.under.update(range(first, first + document.passages))
            places.ambiguous += [document.name[one.start : one.end]] * (len(one.readings) > 1)
    return places


def _add_from_text(places: _Places, asked: Sequence[Date], context: Context) -> None:
    documents = {document.content_id: document for document in context.documents}
    order_in = cache(partial(_order_in, context=context))
    for number, passage in _passages_with(asked, context).items():
        document, text = documents[content_of(number)], f"{passage.heading}\n{passage.text}"
        for one in _matching(text, asked):
            readings = one.read(order_in(document)) if len(one.readings) > 1 else one.readings
            if not _agree(asked, readings):
                continue
            places.ambiguous += [text[one.start : one.end]] * (len(readings) > 1)
            line = text[text.rfind("\n", 0, one.start) + 1 :].partition("\n")[0]
            if one.start < len(passage.heading):
                places.under.add(number)
            elif is_date_line(line, DATE_LINE) and (under := _under_line(line, document, passage, context)):
                places.under.update(under)
            else:
                places.mentioning.add(number)
                places.forms.append(text[one.start : one.end])


def _address(places: _Places, date: Date, context: Context) -> Address | None:
    """A question with no topic but the date is answered by what stands under that date."""
    if places.mentioning - places.under or not 0 < len(places.under) <= MOST_GIVEN:
        return None
    blocks: dict[int, set[int]] = {}
    for number, passage in context.store.passages.get(places.under).items():
        blocks.setdefault(content_of(number), set()).update(passage.blocks)
    dated = [(document, blocks.get(document.content_id or 0)) for document in context.documents]
    found = tuple(Place(document, tuple(sorted(own)), f"the text dated {date}") for document, own in dated if own)
    return Address(found) if found else None


def _bare_months(text: str) -> list[Written]:
    return [Written(*found.span(1), (Date(0, MONTHS.index(found[1]) + 1),)) for found in _BARE_MONTH.finditer(text)]


def bears(text: str, asked: Sequence[Date]) -> bool:
    """A text that says just "in July" may be of any July."""
    months = {date.month for date in asked if not date.day}
    return any(_matching(text, asked)) or any(one.readings[0].month in months for one in _bare_months(text))


def _matching(text: str, asked: Sequence[Date]) -> Iterator[Written]:
    return (one for one in dates_in(text) if _agree(asked, one.readings))


def _agree(asked: Sequence[Date], readings: Sequence[Date]) -> bool:
    return any(date.covers(reading) for date in asked for reading in readings)


def _with_earlier_question(said: str, context: Context) -> Dated | Address | None:
    """As in "and in December 2025?"."""
    earlier = (context.earlier and context.earlier.searched) or ""
    written = dates_in(earlier)
    if len(written) != 1 or not terms(earlier[: written[0].start] + earlier[written[0].end :]):
        return None
    return read_dated(Search(earlier[: written[0].start] + said + earlier[written[0].end :]), context)


def is_date_line(line: str, most_words: int = 1) -> bool:
    """Whether it is a date and little else. A sentence is not."""
    written = dates_in(line) if len(line) < LONGEST_DATE_LINE else []
    others = (line[: written[0].start] + line[written[0].end :]).split() if written else []
    return len(written) == 1 and len(others) <= (1 if line.endswith(".") else most_words)


def _under_line(line: str, document: Document, passage: Passage, context: Context) -> Iterable[int]:
    """The passages from a line that gives the date up to the next such line."""
    tree = context.tree(document)
    start = next((index for index in passage.blocks if tree[index].text == line and tree[index].kind != "row"), None)
    if start is None:
        return ()
    later = [index for index in tree.content if index > start]
    # Further down it must open an entry, unlike a date over a column of figures.
    opens_entry = is_date_line(line) and later and tree[later[0]].kind != "row" and tree[later[0]].text.endswith(".")
    if start not in tree.content[:OPENING_LINES] and not opens_entry:
        return ()
    ends = (at for at in later if is_date_line(tree[at].text, DATE_LINE if tree[at].kind == "heading" else 1))
    return context.store.passages.of_blocks(document.content_id or 0, start, next(ends, len(tree.blocks)) - 1)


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
            yield f"{day} {month} {year}"
            yield f"{day} {month} {year[2:] if day or month.isalpha() else year}"
    if date.day:
        yield f"{date.day} {name}"
    # These are one word each to the index.
    for number in [date.day] if date.day else range(1, 32):
        day, month = f"{number:02}", f"{date.month:02}"
        yield from (f"{day}.{month}.{year}", f"{number}.{date.month}.{year}", f"{month}.{day}.{year}")
        yield from (f"{year}.{month}.{day}", f"{year}{month}{day}", f"{day}{name[:3]}{year}")
