"""Where a phrase stands in a document's tree."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from pincite.documents.model import Mark
from pincite.documents.structure.model import Block, Tree
from pincite.text.phrases import Phrase


class Occurrence(NamedTuple):
    block: int  # in which it starts
    marks: tuple[Mark, ...]
    text: str  # of the blocks that it touches
    start: int  # in `text`
    end: int


def occurrences(tree: Tree, phrase: Phrase) -> list[Occurrence]:
    """In page order. The text runs on past running headers, which are searched by themselves."""
    furniture = [index for index, block in enumerate(tree.blocks) if block.kind == "furniture"]
    found = [one for blocks in (tree.content, furniture) for one in _among(tree, blocks, phrase)]
    once_each = {one.marks: one for one in reversed(found)}  # a merged cell is repeated in each of its rows
    return sorted(once_each.values(), key=lambda one: (one.marks[0].page, one.block, one.start))


def _among(tree: Tree, blocks: Sequence[int], phrase: Phrase) -> Iterator[Occurrence]:
    texts = [tree.blocks[index].text for index in blocks]
    starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
    for start, end in phrase.spans_in("\n".join(texts)):
        first, last = bisect_right(starts, start) - 1, bisect_right(starts, end - 1) - 1
        marks = tuple(
            mark._replace(paragraph=place - first)
            for place in range(first, last + 1)
            for mark in _marks(tree[blocks[place]], start - starts[place], end - starts[place])
        )
        if marks:
            text = "\n".join(texts[first : last + 1])
            yield Occurrence(blocks[first], marks, text, start - starts[first], end - starts[first])


def _marks(block: Block, start: int, end: int) -> list[Mark]:
    """None for words that the page does not show there, such as the header that each cell is stored with."""
    is_shown = any(line.start < end and start < line.end for line in block.placed)
    return block.marks(start, end) if is_shown else []
