"""Line up a source's text with the words of the pages that were set from it, in one pass through both."""

import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from rapidfuzz.distance import Indel

from pincite.documents.model import Box
from pincite.documents.pdf.typeset import SetWords
from pincite.documents.structure.model import Placed

Span = tuple[int, int]

TELLING = 12  # characters; less may stand anywhere
AHEAD = 300  # characters that the pages may have and the source lacks
FURTHEST = 50_000
ALIKE = 0.8
TOP_OF_PAGE: Box = (50, 50, 51, 51)


class Placer:
    """Both sides are compared as one run of characters without spaces, as lines may break inside words."""

    def __init__(self, words: SetWords) -> None:
        self._words = words
        self._stream = "".join(map(_key, words.texts))
        lengths = (len(_key(word)) for line in words.texts for word in line.split("\n"))
        self._starts = array("Q", accumulate(lengths, initial=0))
        self._cursor = 0
        self._missed = 0  # characters of the source since the last that were found

    def place(self, text: str, spans: Sequence[Span]) -> list[Placed]:
        """`spans` are the parts of `text` that the pages show next."""
        keys = [_key(text[start:end]) for start, end in spans]
        wanted = "".join(keys)
        start, end = self._find(wanted)
        if start == end:
            self._missed += len(wanted)
            return []
        self._cursor, self._missed = end, 0
        shown = self._stream[start:end]
        to_wanted: Sequence[int] = range(len(wanted) + 1) if shown == wanted else _matched(shown, wanted)
        offsets = [offset for span in spans for offset in _offsets(text, *span)]
        cell_starts = [start + bisect_left(to_wanted, at) for at in accumulate(map(len, keys))]
        placed = []
        for line in self._lines(start, end, cell_starts):
            first = to_wanted[max(0, self._starts[line[0]] - start)]
            last = to_wanted[min(end, self._starts[line[-1] + 1]) - start]
            if first < last:
                placed.append(Placed(offsets[first], offsets[last - 1] + 1, *self._words.area(line[0], line[-1])))
        return placed

    def nearby(self) -> Placed:
        """For text that the pages do not show: where it would have stood."""
        index = min(bisect_left(self._starts, self._cursor), len(self._words.lines) - 1)
        return Placed(0, 0, *self._words.area(index, index)) if index >= 0 else Placed(0, 0, 1, TOP_OF_PAGE)

    def _find(self, wanted: str) -> Span:
        start = self._cursor
        if not self._stream.startswith(wanted, start):
            reach = min(FURTHEST, AHEAD + 2 * self._missed) if len(wanted) >= TELLING else 4
            start = self._stream.find(wanted, start, start + reach + len(wanted))
        return (start, start + len(wanted)) if start >= 0 else (self._cursor, self._likeliest_end(wanted))

    def _likeliest_end(self, wanted: str) -> int:
        """The pages name the joined letters of some scripts wrongly, and put their signs in another order."""
        start, lines = self._cursor, self._words.lines
        first, last = (bisect_right(self._starts, start + share * len(wanted)) for share in (0.4, 1.4))
        indexes = range(max(1, first), min(last + 1, len(lines) + 1))
        ends = [self._starts[at] for at in indexes if at == len(lines) or lines[at] != lines[at - 1]]
        scores = {end: Indel.normalized_similarity(wanted, self._stream[start:end]) for end in ends}
        best = max(scores, key=scores.__getitem__, default=start)
        return best if max(wanted) > "\u058f" or scores.get(best, 0) >= ALIKE else start

    def _lines(self, start: int, end: int, cell_starts: list[int]) -> Iterator[list[int]]:
        """The words' places in their list, by line and cell."""
        indexes = range(bisect_right(self._starts, start) - 1, bisect_left(self._starts, end))
        lines = groupby(indexes, key=lambda at: (self._words.lines[at], bisect_right(cell_starts, self._starts[at])))
        return (list(line) for _, line in lines)


def _key(text: str) -> str:
    return "".join((text if text.isascii() else "".join(unicodedata.normalize("NFKD", sign) for sign in text)).split())


def _offsets(text: str, start: int, end: int) -> list[int]:
    """In `text`, of each character of the span's key."""
    if text.isascii():
        return [at for at in range(start, end) if text[at] != " "]
    return [at for at in range(start, end) for _ in _key(text[at])]


def _matched(shown: str, wanted: str) -> list[int]:
    """The place in `wanted` of each place in `shown`."""
    places = [0] * len(shown) + [len(wanted)]
    for step in Indel.opcodes(shown, wanted):
        for at in range(max(1, step.src_start), step.src_end):
            places[at] = min(step.dest_end, step.dest_start + at - step.src_start)
    return places
