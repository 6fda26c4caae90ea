"""From a page's words to the boxes that a highlight covers."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, groupby

from pincite.documents.model import Box, Mark, Word


def line_boxes(words: Iterable[Word]) -> list[Box]:
    """One box for each line that the words stand on."""
    boxes = []
    for _, line in groupby(words, key=lambda word: word.line):
        lefts, tops, rights, bottoms = zip(*(word.box for word in line), strict=True)
        boxes.append((min(lefts), min(tops), max(rights), max(bottoms)))
    return boxes


def marked_boxes(words: list[Word], marks: Iterable[Mark]) -> list[Box]:
    boxes = []
    for mark in marks:
        left, top, right, bottom = mark.box
        on_line = [
            word
            for word in words
            if left <= (word.box[0] + word.box[2]) / 2 <= right and top <= (word.box[1] + word.box[3]) / 2 <= bottom
        ]
        boxes += line_boxes(on_line[mark.first : mark.last])
    return boxes


def found_boxes(words: list[Word], wanted: str) -> list[list[Box]]:
    """The boxes of each place where `wanted` stands, whatever its case, spacing or hyphenation."""
    squeezed = [_squeeze(word.text) for word in words]
    ends = list(accumulate(map(len, squeezed)))
    places = re.finditer(re.escape(_squeeze(wanted)), "".join(squeezed)) if _squeeze(wanted) else ()
    spans = dict.fromkeys((bisect_right(ends, p.start()), bisect_right(ends, p.end() - 1)) for p in places)
    return [line_boxes(words[first : last + 1]) for first, last in spans]


def _squeeze(text: str) -> str:
    return re.sub(r"[\s-]", "", text.casefold()).replace("’", "'")
