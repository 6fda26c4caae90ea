"""From a page's words to the boxes that a highlight covers."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, groupby

from pincite.documents.model import Box, Mark, Word
from pincite.documents.page.boxes import holds, shared_width, union
from pincite.text.terms import SHOWN_WORD


def words_of(text: str, characters: list[Box], line: int) -> list[Word]:
    """A line's words, from the boxes of its characters. Cleaning the text may have added or dropped a few."""
    words = SHOWN_WORD.findall(text) if characters else []
    ends = list(accumulate(map(len, words)))
    spans = (((end - len(word)) / ends[-1], end / ends[-1]) for word, end in zip(words, ends, strict=True))
    count = len(characters)
    return [
        Word(union(characters[math.floor(start * count + 1e-6) : math.ceil(end * count - 1e-6)]), word, line)
        for word, (start, end) in zip(words, spans, strict=True)
    ]


def line_boxes(words: Iterable[Word]) -> list[Box]:
    """One box for each line that the words stand on."""
    return [union(word.box for word in line) for _, line in groupby(words, key=lambda word: word.line)]


def marked_boxes(words: list[Word], marks: Iterable[Mark]) -> list[Box]:
    boxes = []
    for mark in marks:
        inside = [word for word in words if holds(mark.box, word.box)]
        lines = [list(line) for _, line in groupby(inside, key=lambda word: word.line)]
        # On a skewed page the box of one line takes in the ends of its neighbours.
        longest = max(lines, key=len, default=[])
        on_line = [word for line in lines if line is longest or _beside(line, longest) for word in line]
        boxes += line_boxes(on_line[mark.first : mark.last]) if inside else [mark.box]
    return boxes


def _beside(line: list[Word], other: list[Word]) -> bool:
    return shared_width(*line_boxes(line), *line_boxes(other)) <= 0


def found_boxes(words: list[Word], wanted: str) -> list[list[Box]]:
    """The boxes of each place where `wanted` stands, whatever its case, spacing or hyphenation."""
    squeezed = [_squeeze(word.text) for word in words]
    ends = list(accumulate(map(len, squeezed)))
    places = re.finditer(re.escape(_squeeze(wanted)), "".join(squeezed)) if _squeeze(wanted) else ()
    spans = dict.fromkeys((bisect_right(ends, p.start()), bisect_right(ends, p.end() - 1)) for p in places)
    return [line_boxes(words[first : last + 1]) for first, last in spans]


def _squeeze(text: str) -> str:
    return re.sub(r"[\s-]", "", text.casefold()).replace("’", "'")
