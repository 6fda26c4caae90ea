"""What a question turns out to ask for. Each kind has one handler in asking/."""

from dataclasses import dataclass

from pincite.question.rows.model import Calculation, RowsQuestion
from pincite.store.document import Document
from pincite.text.dates import Date


@dataclass(frozen=True)
class Place:
    """A part of a document's tree."""

    document: Document
    blocks: tuple[int, ...]
    name: str  # as it is told to the user, such as "page 6 (page 8 of the file)"
    namesakes: tuple[int, ...] = ()  # the pages of other parts with the same number or title


@dataclass(frozen=True)
class Search:
    text: str
    within: tuple[Place, ...] = ()
    as_follow_up: str | None = None  # what it means if it carries on the question before
    near: Document | None = None  # what an earlier part of the question was about
    stays_near: bool = False  # that part named it


@dataclass(frozen=True)
class Dated:
    """A search about one day or month."""

    search: Search
    dates: tuple[Date, ...]  # two where the question's own date can be read both ways
    searches: tuple[tuple[str, frozenset[int]], ...]  # the passages of that date, with the wording that suits them
    ambiguous: str = ""  # a date such as 03/04/2025, if the match rests on one


@dataclass(frozen=True)
class Rows:
    readings: tuple[RowsQuestion, ...]  # one for each table that fits


@dataclass(frozen=True)
class Arithmetic:
    readings: tuple[Calculation, ...]


@dataclass(frozen=True)
class Address:
    places: tuple[Place, ...]
    summarise: bool = False
    more: bool = False  # further documents have it too


@dataclass(frozen=True)
class NoSuchPlace:
    explanation: str
    is_mentioned: bool = False  # as a law's "Part 11" is, in a document that has no parts


@dataclass(frozen=True)
class Parts:
    questions: tuple[str, ...]
    opening: str = ""  # what was said for all of them, such as "In the lease,"


@dataclass(frozen=True)
class Summary:
    documents: tuple[Document, ...]


@dataclass(frozen=True)
class Listing:
    """Which files the library holds."""


@dataclass(frozen=True)
class EveryMention:
    phrase: str


Plan = Search | EveryMention | Dated | Rows | Arithmetic | Address | NoSuchPlace | Parts | Summary | Listing
