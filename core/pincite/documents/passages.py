"""Pack a tree's blocks into passages that follow headings, pages and list items."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from textwrap import shorten

from pincite.documents.model import CELL_SEPARATOR, HEADING_SEPARATOR, Mark, Passage
from pincite.documents.structure.model import ROOT, Block, Tree
from pincite.text.sentences import Span, sentence_spans, sentences
from pincite.text.tokens import generous_token_count

PASSAGES_VERSION = 3  # raise it when a passage's embedded text changes, so that vectors are rebuilt
MAX_CHARACTERS = 850
MAX_TOKENS = 400  # leaves the encoders room for the heading and the question
SMALL = 0.3  # of a full passage
ROW_NAME = 150  # characters at most
LEAD_IN = 160
_CELL = re.compile(r".+?(?: \| |$)")
_PLAIN_TITLE = re.compile(r"[A-Z][A-Za-z /&-]{3,40}")


@dataclass(frozen=True)
class _Piece:
    """A block, or as much of it as fits in a passage."""

    block: int
    text: str
    marks: list[Mark]
    size: float
    is_heading: bool
    opens_section: bool  # a heading, or the start of a clause with a title


def build_passages(tree: Tree, blocks: Iterable[int]) -> list[Passage]:
    groups: list[list[_Piece]] = []
    for piece in (piece for index in blocks for piece in _pieces(index, tree[index])):
        if groups and _belongs(piece, groups[-1]):
            groups[-1].append(piece)
        elif groups and len(groups[-1]) > 1 and _leads_into(groups[-1][-1], piece):
            groups.append([groups[-1].pop(), piece])
        else:
            groups.append([piece])
    return [_passage(group, tree) for group in groups]


@lru_cache(maxsize=256)  # the parts of a long text are measured again as it is split
def _size(text: str) -> float:
    """The share of a passage that `text` fills."""
    return max(len(text) / MAX_CHARACTERS, generous_token_count(text) / MAX_TOKENS)


def _pieces(index: int, block: Block) -> Iterator[_Piece]:
    """Each part of a long row comes after the row's name."""
    text, is_heading = block.text, block.kind in ("heading", "caption")
    name = text[: text.find(CELL_SEPARATOR, 0, ROW_NAME) + 1].strip() if block.kind == "row" else ""
    opens_section = is_heading or (bool(block.title) and ("." in block.number or len(text) > SMALL * MAX_CHARACTERS))
    for start, end, size in _split(text):
        part, marks = text[start:end].strip(" |" if name else None), block.marks(start, end)
        if name and start:
            part, marks = f"{name}{CELL_SEPARATOR}{part}", block.marks(0, len(name)) + marks
        yield _Piece(index, part, marks, size, is_heading, not start and opens_section)


def _split(text: str) -> Iterator[tuple[int, int, float]]:
    """Parts of about equal size, cut between cells or sentences where that is possible."""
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
    spans = [cell.span() for cell in _CELL.finditer(text)] if CELL_SEPARATOR in text else [(0, len(text))]
    for start, end in spans:
        if _size(text[start:end]) <= 1:
            yield start, end
        else:
            yield from ((start + first, start + last) for first, last in _sentences(text[start:end]))


def _sentences(text: str) -> Iterator[Span]:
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
    return not piece.opens_section


def _leads_into(lead_in: _Piece, piece: _Piece) -> bool:
    """An introduction, or a heading in body type, moves on with the text that it announces."""
    announces = lead_in.text.endswith(":") or bool(_PLAIN_TITLE.fullmatch(lead_in.text))
    return announces and not piece.opens_section and lead_in.size + piece.size <= 1


def _passage(group: list[_Piece], tree: Tree) -> Passage:
    marks = tuple(Mark(*mark[:4], number) for number, piece in enumerate(group) for mark in piece.marks)
    text, blocks = "\n".join(piece.text for piece in group), tuple(piece.block for piece in group)
    # Named after its first text: what follows a table may be out from under the caption again.
    named_by = next((piece for piece in group if not piece.is_heading), group[-1])
    titles = tree.titles(named_by.block)
    heading = HEADING_SEPARATOR.join(title if len(title) <= 2 * LEAD_IN else _short(title) for title in titles)
    pages = [mark.page for mark in marks]
    return Passage(min(pages), max(pages), heading, text, marks, blocks, _lead_in(tree, blocks[0]))


def _lead_in(tree: Tree, index: int) -> str:
    parent = tree[index].parent
    if tree[index].kind != "item" or parent == ROOT or tree[parent].kind not in ("paragraph", "item"):
        return ""
    return _short(sentences(tree[parent].text)[-1]) if tree[parent].text.endswith((":", "—")) else ""


def _short(text: str) -> str:
    return shorten(text, LEAD_IN, placeholder="…")
