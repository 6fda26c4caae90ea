"""What a viewer needs beside the pages. Documents are named by `Evidence.content`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from pincite.answers.evidence import numbered
from pincite.documents.locating import line_boxes
from pincite.documents.model import Box, Mark, Word
from pincite.documents.page.boxes import holds
from pincite.documents.structure.model import Block, Tree
from pincite.errors import UnreadableFileError, UsageError
from pincite.reading.quoting import quoted
from pincite.store.answer import Evidence
from pincite.store.pages import GONE
from pincite.store.store import Store
from pincite.text.sentences import Span, sentence_spans

Selected = Mapping[int, Sequence[Word]]  # by page


@dataclass(frozen=True)
class Heading:
    title: str
    depth: int  # 0 for the outermost
    page: int
    box: Box


class Reading:
    def __init__(self, store: Store) -> None:
        self._store = store

    def outline(self, content: str) -> list[Heading]:
        """Headings, captions and the clauses that have a title, in reading order."""
        tree = self._tree(content)
        depths: dict[int, int] = {}
        for index in (index for index in tree.content if tree[index].title):
            depths[index] = sum(above in depths for above in tree.ancestors(index))
        starts = ((tree[index], depth) for index, depth in depths.items())
        return [Heading(block.title, depth, block.placed[0].page, block.placed[0].box) for block, depth in starts]

    def passage(self, content: str, selected: Selected, *, whole: bool = False, collection: str = "") -> Evidence:
        """The selected words as running text; with `whole`, the sentences and rows that they are part of."""
        holders = [one for one in self._store.catalog.documents() if one.content == content]
        if not holders:
            raise UnreadableFileError(GONE)
        if not any(selected.values()):
            raise UsageError("Select some text first.")
        document = next((one for one in holders if one.collection == collection), holders[0])
        tree = self._tree(content)
        touched = enumerate(_span(block, selected) for block in tree.blocks)
        spans = {index: span for index, span in touched if span}
        spans = {index: span for index, span in spans.items() if tree[index].kind != "furniture"} or spans
        if not spans:
            text = " ".join(word.text for words in selected.values() for word in words)
            marks = [Mark(page, box) for page, words in selected.items() for box in line_boxes(words)]
            return numbered([quoted(document, [], text, marks)], self._store.contents)[0]
        if whole:
            spans = {index: _widened(tree[index], span) for index, span in spans.items()}
        text = "\n".join(tree[index].text[start:end].strip() for index, (start, end) in spans.items())
        marks = [
            mark._replace(paragraph=paragraph)
            for paragraph, (index, span) in enumerate(spans.items())
            for mark in tree[index].marks(*span)
        ]
        return numbered([quoted(document, tree.titles(min(spans)), text, marks)], self._store.contents)[0]

    def _tree(self, content: str) -> Tree:
        return self._store.passages.tree(self._store.contents.find(content) or 0)


def _span(block: Block, selected: Selected) -> Span | None:
    spans = list(_line_spans(block, selected))
    return (min(start for start, _ in spans), max(end for _, end in spans)) if spans else None


def _line_spans(block: Block, selected: Selected) -> Iterator[Span]:
    for line in block.placed:
        inside = [word for word in selected.get(line.page, ()) if holds(line.box, word.box)]
        # On a skewed page the box of one line takes in the ends of its neighbours.
        own = max((list(words) for _, words in groupby(inside, key=lambda word: word.line)), key=len, default=[])
        if own:
            text = " ".join(word.text for word in own).removesuffix("-")
            start = block.text.find(text, line.start, line.end)
            yield (start, start + len(text)) if start >= 0 else (line.start, line.end)


def _widened(block: Block, span: Span) -> Span:
    units = [(0, len(block.text))] if block.kind == "row" else sentence_spans(block.text)
    touched = [unit for unit in units if unit[0] < span[1] and span[0] < unit[1]] or [span]
    return touched[0][0], touched[-1][1]
