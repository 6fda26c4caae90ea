"""From two trees to their changes, word by word."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from pincite.documents.model import HEADING_SEPARATOR, Mark
from pincite.documents.structure.model import Tree, Value, row_text
from pincite.text.sentences import Span
from pincite.text.terms import UNSPACED
from pincite.versions.alignment import Pair, align, in_order
from pincite.versions.changes import Change, Edit, Side
from pincite.versions.units import PART, TOKEN, Coder, Unit

_REFERS = re.compile(rf"{PART}s? ?(?:[\w.()]+(?:,| and| or| to) )*(?:[\d.]+\()?$", re.IGNORECASE)
_REST_OF_WORD = re.compile(rf"(?:(?!{UNSPACED.pattern})[\w%$€£°]|[.,](?=\d))*")


class Differences(NamedTuple):
    changes: tuple[Change, ...]
    anchors: tuple[tuple[Mark, Mark], ...]


def differences(old: Tree, new: Tree) -> Differences:
    return _Comparison(old, new).differences()


def heading_of(tree: Tree, index: int) -> str:
    return HEADING_SEPARATOR.join(tree.titles(index)[-2:])


class _Comparison:
    def __init__(self, old: Tree, new: Tree) -> None:
        coder = Coder()
        self._old_tree, self._new_tree = old, new
        self._old, self._new = coder.units(old), coder.units(new)
        self._pairs = align([unit.code for unit in self._old], [unit.code for unit in self._new])
        self._stayed = in_order(self._pairs)
        numbers = ((self._old[p.old.start].block.number, self._new[p.new.start].block.number) for p in self._pairs)
        self._renumbered = {(was, now) for was, now in numbers if was != now}
        self._columns = _columns(old) & _columns(new)
        # With few pages, a running header may be known for one in a single version.
        self._furniture = {block.text for block in (*old.blocks, *new.blocks) if block.kind == "furniture"}

    def differences(self) -> Differences:
        placed = sorted([*self._removed(), *self._added(), *self._paired()], key=lambda found: found[0])
        firsts = ((self._old[pair.old.start].block, self._new[pair.new.start].block) for pair in self._stayed)
        anchors = tuple((old.marks()[0], new.marks()[0]) for old, new in firsts if new.kind != "note")
        return Differences(tuple(change for _, change in placed), anchors)

    def _removed(self) -> Iterator[tuple[float, Change]]:
        """Each is placed after what it followed."""
        paired = {place for pair in self._pairs for place in pair.old}
        starts = [pair.old.start for pair in self._stayed]
        for place, unit in enumerate(self._old):
            if place not in paired and unit.block.text not in self._furniture:
                count = bisect_left(starts, place)
                after = self._stayed[count - 1].new.stop if count else 0
                yield after - 0.5, Change("removed", heading_of(self._old_tree, unit.index), _side([unit]), None)

    def _added(self) -> Iterator[tuple[float, Change]]:
        paired = {place for pair in self._pairs for place in pair.new}
        for place, unit in enumerate(self._new):
            if place not in paired and unit.block.text not in self._furniture:
                yield place, Change("added", heading_of(self._new_tree, unit.index), None, _side([unit]))

    def _paired(self) -> Iterator[tuple[float, Change]]:
        stayed = set(self._stayed)
        for pair in self._pairs:
            old, new = self._units(pair)
            edits = tuple(self._edits(old, new))
            if edits or (pair not in stayed and new[0].block.kind != "note"):
                heading = heading_of(self._new_tree, new[0].index)
                yield pair.new.start, Change("changed" if edits else "moved", heading, _side(old), _side(new), edits)

    def _units(self, pair: Pair) -> tuple[list[Unit], list[Unit]]:
        return self._old[pair.old.start : pair.old.stop], self._new[pair.new.start : pair.new.stop]

    def _edits(self, old: Sequence[Unit], new: Sequence[Unit]) -> Iterator[Edit]:
        old_code, new_code = ("".join(unit.code for unit in side) for side in (old, new))
        if old_code == new_code:
            yield from self._other_columns(old[0], new[0])
            return
        was, now = _Words(old), _Words(new)
        for gone, come in _differing(old_code, new_code):
            edit = Edit(was.span(gone), now.span(come))
            texts = was.text[slice(*edit.old)], now.text[slice(*edit.new)]
            follows_numbering = texts in self._renumbered and _REFERS.search(now.text[: edit.new[0]][-60:])
            is_label = (not texts[0] and texts[1] in was.labels) or (not texts[1] and texts[0] in now.labels)
            is_respaced = texts[0].replace(" ", "") == texts[1].replace(" ", "")
            if not (follows_numbering or is_label or is_respaced):
                yield Edit(was.whole_words(edit.old), now.whole_words(edit.new))

    def _other_columns(self, old: Unit, new: Unit) -> Iterator[Edit]:
        """A tick that goes from one column to another leaves the row's words as they were."""
        if len(old.block.cells) != len(new.block.cells):
            return
        cells = zip(old.block.cells[::-1], new.block.cells[::-1], old.wording[::-1], new.wording[::-1], strict=False)
        for was, now, old_span, new_span in reversed(list(cells)):
            if was.header != now.header and {was.header, now.header} <= self._columns:
                yield Edit(_with_header(old_span, was), _with_header(new_span, now))


def _columns(tree: Tree) -> set[str]:
    """The headers that values stand under, and the cells of header rows."""
    return {cell.header or cell.text for block in tree.blocks for cell in block.cells}


def _with_header(value: Span, cell: Value) -> Span:
    return value[1] - len(row_text([cell])), value[1]


class _Words:
    """The tokens of one side, as spans of its text."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self.text = _side(units).text
        # A figure that a page break put first in a block passes for its label.
        self.labels = {unit.block.text[: unit.wording[0][0]].strip() for unit in units[1:]}
        self._spans: list[Span] = []
        offset = 0
        for unit in units:
            for start, end in unit.wording:
                self._spans += [token.span() for token in TOKEN.finditer(self.text, offset + start, offset + end)]
            offset += len(unit.block.text) + 1

    def span(self, tokens: range) -> Span:
        if tokens:
            return self._spans[tokens.start][0], self._spans[tokens[-1]][1]
        place = self._spans[tokens.start - 1][1] if tokens.start else self._spans[0][0]
        return place, place

    def whole_words(self, span: Span) -> Span:
        """ "£1,340" and "5mg", where only the figure changed."""
        start, end = span
        if start == end or not self.text[start:end].replace(",", "").replace(".", "").isdigit():
            return span
        after = _REST_OF_WORD.match(self.text, end)
        return start - (self.text[start - 1 : start] in tuple("$€£")), after.end() if after else end


def _differing(old: str, new: str) -> list[tuple[range, range]]:
    """The runs of tokens that differ. One shared token between two runs is likely chance, and joins them."""
    runs: list[tuple[range, range]] = []
    for step in Indel.opcodes(old, new):
        if step.tag == "equal":
            continue
        gone, come = range(step.src_start, step.src_end), range(step.dest_start, step.dest_end)
        if runs and gone.start - runs[-1][0].stop <= 1:
            last_gone, last_come = runs.pop()
            gone, come = range(last_gone.start, gone.stop), range(last_come.start, come.stop)
        runs.append((gone, come))
    return runs


def _side(units: Sequence[Unit]) -> Side:
    return Side(tuple(unit.block for unit in units))
