"""A few numbers from which the text that two documents share can be estimated (one-permutation MinHash)."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from zlib import crc32

BINS, BAND = 96, 3
EMPTY = 0

Sketch = tuple[int, ...]


def sketch_of(terms: Iterable[str]) -> Sketch:
    """Figures are left out, since they are what versions change."""
    phrases = set(map(" ".join, pairwise(term for term in terms if not term[0].isdigit())))
    lowest = {number % BINS: number for number in sorted(map(crc32, map(str.encode, phrases)), reverse=True)}
    return tuple(lowest.get(place, EMPTY) for place in range(BINS))


def shared(one: Sketch, other: Sketch) -> float:
    """The share of their pairs of terms that both have."""
    alike = [ours == theirs for ours, theirs in zip(one, other, strict=True) if ours or theirs]
    return sum(alike) / max(1, len(alike))


def bands(sketch: Sketch) -> Iterator[Sketch]:
    """Documents that share half their text have a band in common 98 times in 100. Unrelated ones hardly ever do."""
    cut = (sketch[start : start + BAND] for start in range(0, len(sketch), BAND))
    return filter(any, cut)
