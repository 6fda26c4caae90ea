"""What reading a file yields. Boxes are in points on the page as displayed, from its top left."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pincite.text.language import Language

Box = tuple[float, float, float, float]

HEADING_SEPARATOR = " › "
CELL_SEPARATOR = " | "
REDACTED = "[redacted]"
READER_VERSION = 4  # raise it when files would be read better; libraries then read their copies again


class Cell(NamedTuple):
    frame: Box  # of the whole table
    box: Box
    is_drawn: bool = True  # or seen by the layout model


class Line(NamedTuple):
    """A run of text on one baseline. Cells of a table row are separate lines."""

    page: int
    block: int
    box: Box  # with the page turned so that its text stands upright
    shown: Box
    text: str
    size: float
    bold: bool
    cell: Cell | None  # of a ruled table, upright too
    askew: bool = False  # it runs another way than the page's text, so its box cannot be compared with theirs
    is_code: bool = False  # set in letters of one width
    role: str = ""  # the kind of its region, on a page that has a layout


class Note(NamedTuple):
    """A comment or a typed note."""

    text: str
    box: Box


def is_comment(line: str) -> bool:
    """As `note_text` words one."""
    return bool(re.match(r"Comment(?: (?:by|on) .+?)?: ", line))


def note_text(kind: str, author: str, text: str) -> str:
    """What someone has written on a file must not pass for the file's own words."""
    return f"{kind} by {author}: {text}" if author else f"{kind}: {text}"


class Bookmark(NamedTuple):
    level: int
    title: str
    page: int


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    height: float  # when upright
    hides_text: bool  # a scan or outlines: its image may show text that `lines` lacks
    is_gibberish: bool
    recognised: bool  # some of `lines` were read from its image
    partly_read: bool = False
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class RawDocument:
    pages: list[Page]
    sizes: list[tuple[float, float]]
    labels: list[str]  # printed page numbers; "" where there is none
    bookmarks: list[Bookmark]


class Mark(NamedTuple):
    """Words `first` up to `last` of the line in `box`; `last` is None for the line's end."""

    page: int
    box: Box
    first: int = 0
    last: int | None = None
    paragraph: int = 0  # within its passage


@dataclass(frozen=True)
class Passage:
    page: int
    last_page: int
    heading: str  # the path of headings above it
    text: str
    marks: tuple[Mark, ...]
    blocks: tuple[int, ...]  # in the document's tree, one for each line of `text`
    lead_in: str = ""  # of the list that runs into it from the passage before
    language: Language = "english"

    def paragraphs(self, first: int, last: int) -> Passage:
        """The part from one paragraph to another, both included."""
        marks = tuple(mark for mark in self.marks if first <= mark.paragraph <= last)
        text = "\n".join(self.text.split("\n")[first : last + 1])
        blocks = self.blocks[first : last + 1]
        return replace(self, page=marks[0].page, last_page=marks[-1].page, text=text, marks=marks, blocks=blocks)

    @property
    def near_headings(self) -> str:
        """The end of the path, and the lead-in. The headings further up say little about this passage."""
        return HEADING_SEPARATOR.join(filter(None, [*self.heading.split(HEADING_SEPARATOR)[-3:], self.lead_in]))

    @property
    def with_heading(self) -> str:
        """What the encoders read: the text after those headings that it does not hold itself."""
        above = [part[:100] for part in self.heading.split(HEADING_SEPARATOR)[-2:] if part not in self.text]
        return "\n".join(filter(None, [*above, self.lead_in, self.text]))


@dataclass(frozen=True)
class Profile:
    """What is known of a document as a whole."""

    title: str
    sizes: tuple[tuple[float, float], ...]
    labels: tuple[str, ...]
    recognised: tuple[int, ...] = ()  # pages with text that was read from their image


@dataclass(frozen=True)
class ReadDocument:
    profile: Profile
    tree: bytes  # as it is stored
    passages: list[Passage]
    terms: list[tuple[str, str]]  # of each passage's heading and text, separated by spaces
    vocabulary: str
    names: str  # the terms by which a question may name the document
    abbreviations: dict[str, str]
    unreadable_pages: list[int]
    to_recognise: list[int]
    to_reread: list[int] = field(default_factory=list)  # pages in doubt that have no layout yet
    edition: bytes = b""  # as it is stored


class Word(NamedTuple):
    box: Box
    text: str
    line: int


@dataclass(frozen=True)
class Recognised:
    """What was read from a page's image. It is stored as it is."""

    lines: list[Line]
    words: list[Word]
    height: float
    is_whole: bool  # False if much of the page's text could not be made out


class Region(NamedTuple):
    kind: str  # the layout model's word: "text", "table", "section-header", "caption", "footnote" and others
    box: Box  # upright, like a line's
    across: tuple[float, ...] = ()  # a table's inner borders
    down: tuple[float, ...] = ()


@dataclass(frozen=True)
class Layout:
    """What the layout model saw on a page. It is stored as it is. With no regions, the first reading stands."""

    regions: tuple[Region, ...] = ()


class Excerpt(NamedTuple):
    """The part of a page around some boxes, which are highlighted."""

    file: str
    page: int
    boxes: list[Box]


@dataclass(frozen=True)
class PageImage:
    """Rows of 8-bit red, green and blue, without padding."""

    width: int
    height: int
    pixels: bytes
