"""Put each block under its section, caption, lead-in or item."""

import re
from dataclasses import dataclass

from pincite.documents.structure.labels import Label, follows, is_within, label_of, roman_value, run_in_title
from pincite.documents.structure.model import ROOT, Block, Tree
from pincite.text.sentences import LIST_MARKER

MOST_BETWEEN = 40  # blocks between two items that still count as one list
INDENT = 5  # points
PROSE = 60  # characters


def nested(blocks: list[Block]) -> Tree:
    """Fills in the blocks' numbers and parents, and the levels of items."""
    open_headings: list[int] = []
    body: list[int] = []

    def close_body() -> None:
        _Body(blocks, body, open_headings[-1] if open_headings else ROOT).nest()
        body.clear()

    for index, block in enumerate(blocks):
        if block.kind not in ("row", "furniture"):
            label = label_of(block.text, is_title=block.kind in ("heading", "caption"))
            block.number = label.number if label else ""
            if block.kind == "paragraph" and label and open_headings and _is_clause(label, blocks[open_headings[-1]]):
                block.kind = "item"
        if block.kind == "heading":
            close_body()
            while open_headings and blocks[open_headings[-1]].level >= block.level:
                open_headings.pop()
            block.parent = open_headings[-1] if open_headings else ROOT
            open_headings.append(index)
        elif block.kind != "furniture":
            if block.kind == "item" and "." in block.number:
                depth = _holding(block, [blocks[place] for place in open_headings])
                if depth < len(open_headings):
                    close_body()
                    del open_headings[depth:]
            body.append(index)
    close_body()
    return Tree(blocks)


@dataclass
class _List:
    """One that is open."""

    style: str
    owner: int  # its items' parent
    last: int  # its latest item


class _Body:
    """The blocks between two headings."""

    def __init__(self, blocks: list[Block], indexes: list[int], heading: int) -> None:
        self._blocks, self._indexes, self._heading = blocks, indexes, heading
        self._open: list[_List] = []

    def nest(self) -> None:
        caption = None
        for place, index in enumerate(self._indexes):
            block = self._blocks[index]
            if caption is not None and not self._is_captioned(place):
                caption = None
            if caption is not None:
                block.parent = caption
            elif block.kind == "item":
                self._add_item(place)
            else:
                while self._open and block.kind != "note" and not self._goes_on(self._open[-1], place):
                    self._open.pop()
                block.parent = self._innermost
                caption = index if block.kind == "caption" else None

    @property
    def _innermost(self) -> int:
        return self._open[-1].last if self._open else self._heading

    def _is_captioned(self, place: int) -> bool:
        """A table that was not made out as one comes as short lines."""
        block, before = (self._blocks[self._indexes[at]] for at in (place, place - 1))
        if block.kind == "row":
            return before.kind != "row" or before.table == block.table
        is_prose = len(block.text) > PROSE and "." in block.text[-25:]
        return block.kind != "caption" and not is_prose and "." not in block.number and not run_in_title(block.text)

    def _add_item(self, place: int) -> None:
        index = self._indexes[place]
        item = self._blocks[index]
        depth = self._depth_of(item)
        own = self._open[depth] if depth < len(self._open) else None
        del self._open[depth:]
        lead_in = self._lead_in(place)
        if own is None or (lead_in is not None and not _follows(self._blocks[own.last], item)):
            own = _List(_style(item), self._innermost if lead_in is None else lead_in, index)
        own.last, item.parent, item.level = index, own.owner, depth + 1
        self._open.append(own)

    def _depth_of(self, item: Block) -> int:
        """The place of its list among those that are open; past them if it begins one."""
        if item.level:
            return min(item.level - 1, len(self._open))
        deepest_first = list(enumerate(self._open))[::-1]
        for depth, known in deepest_first:
            if _follows(self._blocks[known.last], item):
                return depth
        for depth, known in deepest_first:
            if known.style == _style(item) and not _is_indented(item, self._blocks[known.last]):
                return depth
        if "." in item.number:  # a clause stands under the clause that its number begins with
            return sum(is_within(item.number, self._blocks[known.last].number) for known in self._open)
        if item.number == "2":  # its first sibling may run on in the text of their parent
            return next(
                (d + 1 for d, known in deepest_first if "(1)" in self._blocks[known.last].text), len(self._open)
            )
        return len(self._open)

    def _lead_in(self, place: int) -> int | None:
        index = self._indexes[place - 1] if place else None
        if index is None or self._blocks[index].kind != "paragraph":
            return None
        item, before = self._blocks[self._indexes[place]], self._blocks[index]
        is_clause = "." in item.number
        return index if before.parent == self._innermost and (before.text.endswith(":") or not is_clause) else None

    def _goes_on(self, known: _List, place: int) -> bool:
        """Whether the block at `place`, which is no item, still belongs to the list's latest item."""
        item, block = self._blocks[known.last], self._blocks[self._indexes[place]]
        if "." in item.number or run_in_title(item.text) or (_is_indented(block, item) and block.kind == "paragraph"):
            return True
        ahead = (self._blocks[index] for index in self._indexes[place + 1 : place + MOST_BETWEEN] if item.number)
        following = next((other for other in ahead if other.kind == "item" and _style(other) == known.style), None)
        return following is not None and _follows(item, following)


def _style(item: Block) -> str:
    """The form of its marker, such as "(a)" for "(c)"."""
    marker = LIST_MARKER.match(item.text)
    form = re.sub(r"\d+[a-z]?", "1", marker[0].strip() if marker else "")
    form = re.sub(r"\bi\b|[ivx]{2,}", "I", form)
    return re.sub(r"[A-HJ-Z]", "A", re.sub(r"[a-z]", "a", form)).rstrip(".")


def _follows(before: Block, item: Block) -> bool:
    """That also tells the letter (i) from the numeral."""
    return before.text.startswith("(") == item.text.startswith("(") and follows(before.number, item.number)


def _is_clause(label: Label, heading: Block) -> bool:
    """As "Section 4.01" is under "Article IV". Anywhere else it refers to that clause."""
    return label.is_of_clause and is_within(label.number, str(roman_value(heading.number) or heading.number))


def _holding(clause: Block, open_headings: list[Block]) -> int:
    """How many of the open headings can hold the clause: 3.21 is not part of "3.19 Invoicing"."""
    for depth, heading in enumerate(open_headings):
        is_sibling = "." in heading.number and heading.number.partition(".")[0] == clause.number.partition(".")[0]
        if is_sibling and not is_within(clause.number, heading.number):
            return depth
    return len(open_headings)


def _is_indented(block: Block, other: Block) -> bool:
    """A much larger step is another column."""
    return block.page == other.page and INDENT < block.placed[0].box[0] - other.placed[0].box[0] < 15 * INDENT
