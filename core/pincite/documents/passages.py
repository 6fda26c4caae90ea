"""Pack paragraphs into passages that follow headings, pages and list items."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import shorten

from pincite.documents.headings import Heading, HeadingPath
from pincite.documents.lists import list_continuations
from pincite.documents.model import Mark, Passage
from pincite.documents.paragraphs import Paragraph
from pincite.text.sentences import Span, sentence_spans
from pincite.text.tokens import generous_token_count

PASSAGES_VERSION = 2  # raise it when a passage's embedded text changes, so that vectors are rebuilt
MAX_CHARACTERS = 850
MAX_TOKENS = 400  # leaves the encoders room for the heading and the question
SMALL = 0.3  # of a full passage
_TABLE_CAPTION = re.compile(r"Table [A-Z]?[\d.]+[:.] ")
_PLAIN_TITLE = re.compile(r"[A-Z][A-Za-z /&-]{3,40}")


@dataclass(frozen=True)
class _Piece:
    """A paragraph, or as many of its sentences as fit in a passage."""

    text: str
    marks: tuple[Mark, ...]
    size: float
    heading_path: str
    is_heading: bool
    continues_list: bool


def build_passages(paragraphs: list[Paragraph]) -> list[Passage]:
    groups: list[list[_Piece]] = []
    for piece in _pieces(paragraphs):
        if groups and _belongs(piece, groups[-1]):
            groups[-1].append(piece)
        elif groups and len(groups[-1]) > 1 and _leads_into(groups[-1][-1], piece):
            groups.append([groups[-1].pop(), piece])
        else:
            groups.append([piece])
    return [_passage(group) for group in groups]


def _size(text: str) -> float:
    """The share of a passage that `text` fills."""
    return max(len(text) / MAX_CHARACTERS, generous_token_count(text) / MAX_TOKENS)


def _pieces(paragraphs: list[Paragraph]) -> Iterator[_Piece]:
    path, in_list = HeadingPath(), list_continuations(paragraphs)
    for index, paragraph in enumerate(paragraphs):
        if paragraph.is_table_row and not (index and paragraphs[index - 1].is_table_row):
            _enter_caption_below(paragraphs, index, path)
        heading, caption = paragraph.heading, path.caption
        if heading and caption and not (heading.is_formal or heading.is_caption or heading.size >= caption.size):
            heading = None  # a table's own bold row
        if heading:
            path.enter(heading)
        elif caption and paragraph.is_prose:
            path.leave_caption()
        for start, end, size in _split(paragraph.text):
            continues = index in in_list or (start > 0 and paragraph.marker is not None)
            text, marks = paragraph.text[start:end].strip(), tuple(paragraph.marks(start, end))
            yield _Piece(text, marks, size, str(path), heading is not None, continues)


def _enter_caption_below(paragraphs: list[Paragraph], first_row: int, path: HeadingPath) -> None:
    """Papers put the caption under the table. One that stands above the next table is that table's."""
    below = next((p for p in paragraphs[first_row : first_row + 100] if not p.is_table_row), None)
    has_own = first_row and (above := paragraphs[first_row - 1].heading) and above.is_caption
    if below and not has_own and below.rows[0].page == paragraphs[first_row].rows[0].page:  # noqa: SIM102
        if _TABLE_CAPTION.match(below.text) and not (below.heading and path.caption):
            path.enter(Heading(shorten(below.text, 160, placeholder="…"), below.rows[0].size, (), None))


def _split(text: str) -> Iterator[tuple[int, int, float]]:
    """Parts of about equal size, cut between sentences where that is possible."""
    total = _size(text)
    if total <= 1:
        yield 0, len(text), total
        return
    target = total / math.ceil(total * 1.1)
    start, filled = 0, 0.0
    for unit_start, unit_end in _units(text):
        size = _size(text[unit_start:unit_end])
        if filled and (filled + size > 1 or filled + size / 2 > target):
            yield start, unit_start, filled
            start, filled = unit_start, 0.0
        filled += size
    yield start, len(text), filled


def _units(text: str) -> Iterator[Span]:
    for start, end in sentence_spans(text):
        if _size(text[start:end]) <= 1:
            yield start, end
        else:
            yield from (word.span() for word in re.compile(r"\S{1,80}\s*").finditer(text, start, end))


def _belongs(piece: _Piece, group: list[_Piece]) -> bool:
    filled = sum(member.size for member in group)
    page = piece.marks[0].page
    if all(member.is_heading for member in group):  # a heading stays with its text
        return filled < SMALL and page - group[0].marks[0].page <= 1
    if page != group[-1].marks[-1].page or filled + piece.size > 1:
        return False
    return not piece.is_heading


def _leads_into(lead_in: _Piece, piece: _Piece) -> bool:
    """An introduction, or a heading in body type, moves on with the text that it announces."""
    announces = lead_in.text.endswith(":") or bool(_PLAIN_TITLE.fullmatch(lead_in.text))
    return announces and not piece.is_heading and lead_in.size + piece.size <= 1


def _passage(group: list[_Piece]) -> Passage:
    marks = tuple(Mark(*mark[:4], number) for number, piece in enumerate(group) for mark in piece.marks)
    text = "\n".join(piece.text for piece in group)
    return Passage(marks[0].page, marks[-1].page, group[-1].heading_path, text, marks, group[0].continues_list)
