"""A document as blocks in reading order, each under its parent. Trees are stored as they are."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import msgspec

from pincite.documents.model import CELL_SEPARATOR, Box, Mark
from pincite.documents.structure.labels import run_in_title
from pincite.text.terms import SHOWN_WORD

# Furniture is never evidence: running headers, contents pages, signature lines, wording that was replaced.
BlockKind = Literal["heading", "paragraph", "item", "row", "caption", "note", "furniture"]
ROOT = -1


class Placed(msgspec.Struct, array_like=True, frozen=True, gc=False):
    """The block's text from `start` to `end` is words `first` up to `last` of the line in `box`."""

    start: int
    end: int
    page: int
    box: Box
    first: int = 0
    last: int | None = None  # None for the line's end


class Value(NamedTuple):
    """A table's cell."""

    header: str  # "" where its column has none, and in the header row itself
    text: str


class Block(msgspec.Struct, array_like=True, gc=False):
    kind: BlockKind
    text: str  # on one line, with its number or bullet
    placed: tuple[Placed, ...] = ()
    level: int = 0  # from 1: a heading's depth, or an item's. An item at 0 gets one from the form of its marker
    cells: tuple[Value, ...] = ()  # of a row, without the empty ones
    table: int = 0  # the rows of one table share a number, also across pages
    number: str = ""  # "4.2", "b", "12" of "Article 12"; `nested` fills in this and `parent`
    parent: int = ROOT

    @property
    def page(self) -> int:
        """The lines of a row that a page break divides are in the order of its cells."""
        return min(line.page for line in self.placed) if self.cells else self.placed[0].page

    @property
    def last_page(self) -> int:
        return max(line.page for line in self.placed) if self.cells else self.placed[-1].page

    @property
    def title(self) -> str:
        """Empty unless it is a heading, a caption, or a clause that opens with its title."""
        if self.kind == "item":
            return run_in_title(self.text)
        return self.text if self.kind in ("heading", "caption") else ""

    def marks(self, start: int = 0, end: int | None = None) -> list[Mark]:
        """Where the text from `start` to `end` stands on the page."""
        end = len(self.text) if end is None else end
        lines = [line for line in self.placed if line.start < end and start < line.end]
        if not lines:  # a column's header, or words that the page does not show
            before = [line for line in self.placed if line.start < end]
            nearest = before[-1] if before else self.placed[0]
            return [Mark(nearest.page, nearest.box, nearest.first, nearest.last)]
        return [self._mark(line, start, end) for line in lines]

    def _mark(self, line: Placed, start: int, end: int) -> Mark:
        first = line.first if start <= line.start else self._word_at(line, start)
        return Mark(line.page, line.box, first, line.last if end >= line.end else self._word_at(line, end))

    def _word_at(self, line: Placed, offset: int) -> int:
        return line.first + len(SHOWN_WORD.findall(self.text, line.start, offset))


_parts, _block = msgspec.msgpack.Decoder(list[msgspec.Raw]), msgspec.msgpack.Decoder(Block)


def row_text(cells: Iterable[Value]) -> str:
    """Each value after its header, so that the row can be understood without the others."""
    return CELL_SEPARATOR.join(f"{header}: {text}" if header else text for header, text in cells)


class Tree:
    """Blocks are named by their place in `blocks`."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks

    @classmethod
    def decoded(cls, stored: bytes) -> Tree:
        """A block at a time: one call for a long document would hold the GIL, and stall the window."""
        return cls([_block.decode(one) for one in _parts.decode(stored)])

    def encoded(self) -> bytes:
        return msgspec.msgpack.encode(self.blocks)

    def __getitem__(self, index: int) -> Block:
        return self.blocks[index]

    def ancestors(self, index: int) -> Iterator[int]:
        """The nearest first."""
        while (index := self.blocks[index].parent) != ROOT:
            yield index

    def children(self, index: int) -> list[int]:
        return self._children.get(index, [])

    def unit(self, index: int) -> list[int]:
        """The block with all that stands under it."""
        last = index
        while self.children(last):
            last = self.children(last)[-1]
        return [place for place in range(index, last + 1) if self.blocks[place].kind != "furniture"]

    def titles(self, index: int) -> list[str]:
        """Those of the block itself and of all above it, the outermost first."""
        path = [] if index == ROOT else [index, *self.ancestors(index)]
        return [title for place in reversed(path) if (title := self.blocks[place].title)]

    @cached_property
    def content(self) -> list[int]:
        return [index for index, block in enumerate(self.blocks) if block.kind != "furniture"]

    @cached_property
    def _children(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for index in self.content:
            found.setdefault(self.blocks[index].parent, []).append(index)
        return found
