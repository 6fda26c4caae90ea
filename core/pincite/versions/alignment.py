"""Which blocks of one version stand for which of another."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from rapidfuzz.distance import Indel

ALIKE_IN_PLACE, ALIKE_ELSEWHERE, ALIKE_ALONE = 0.5, 0.8, 0.3  # shares of their tokens
ALL_PAIRS = 900  # in a larger gap, only blocks that share a rare phrase are compared
PHRASE, RARE = 3, 6  # tokens; blocks
TELLING = 6  # tokens; fewer may be the same by chance
PIECE = 0.95  # how alike a block counts to one that it begins or ends
ABSORBED = 0.85  # of a block's tokens, which its neighbour's counterpart must hold


class Pair(NamedTuple):
    """Places in the two lists. A side has several where the pages broke a paragraph, or ran two together."""

    old: range
    new: range


def align(old: Sequence[str], new: Sequence[str]) -> list[Pair]:
    """`old` and `new` have a `Unit.code` for each block. The pairs are in the order of `new`."""
    return _Alignment(old, new).pairs()


def in_order(pairs: Sequence[Pair]) -> list[Pair]:
    """The most pairs that keep their order on both sides. The others have moved."""
    ends: list[int] = []  # for each length of chain, the lowest old place that it can end on
    lengths = []
    for pair in pairs:
        lengths.append(length := bisect_left(ends, pair.old.start))
        ends[length : length + 1] = [pair.old.start]
    chain: list[Pair] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(ends) - 1 - len(chain):
            chain.append(pair)
    return chain[::-1]


class _Alignment:
    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        self._old, self._new = old, new
        self._free_old, self._free_new = set(range(len(old))), set(range(len(new)))
        self._pairs: list[Pair] = []

    def pairs(self) -> list[Pair]:
        self._pair_unique()
        for olds, news in self._gaps():
            self._pair_equal(olds, news)
        for least in (PIECE, ALIKE_IN_PLACE):
            self._pair_alike(least)
            self._pairs = [self._grown(pair) for pair in self._pairs]
        for olds, news in self._gaps():
            if len(olds) == len(news) == 1 and self._likeness(*olds, *news) >= ALIKE_ALONE:
                self._take(*olds, *news)
        return self._joined()

    def _take(self, old: int, new: int) -> None:
        if old in self._free_old and new in self._free_new:
            self._free_old.remove(old)
            self._free_new.remove(new)
            self._pairs.append(Pair(range(old, old + 1), range(new, new + 1)))

    def _sorted(self) -> list[Pair]:
        return sorted(self._pairs, key=lambda pair: pair.new.start)

    def _gaps(self) -> Iterator[tuple[list[int], list[int]]]:
        """The unpaired blocks between each two pairs that stayed in place."""
        end = Pair(range(len(self._old), len(self._old)), range(len(self._new), len(self._new)))
        for before, after in pairwise([Pair(range(0), range(0)), *in_order(self._sorted()), end]):
            olds = [place for place in range(before.old.stop, after.old.start) if place in self._free_old]
            news = [place for place in range(before.new.stop, after.new.start) if place in self._free_new]
            if olds and news:
                yield olds, news

    def _pair_unique(self) -> None:
        in_old, in_new = Counter(self._old), Counter(self._new)
        places = {code: place for place, code in enumerate(self._old)}
        for place, code in enumerate(self._new):
            if in_old[code] == in_new[code] == 1:
                self._take(places[code], place)

    def _pair_equal(self, olds: list[int], news: list[int]) -> None:
        runs = Indel.opcodes([self._old[place] for place in olds], [self._new[place] for place in news])
        for run in runs.as_matching_blocks():
            for step in range(run.size):
                self._take(olds[run.a + step], news[run.b + step])

    def _pair_alike(self, least: float) -> None:
        """The most alike first, and of equals those that are as far into their gaps."""
        needed = dict.fromkeys(self._sharing_phrases(sorted(self._free_old), sorted(self._free_new)), ALIKE_ELSEWHERE)
        offsets = {}
        for olds, news in self._gaps():
            is_small = len(olds) * len(news) <= ALL_PAIRS
            near = product(olds, news) if is_small else {*self._sharing_phrases(olds, news), *zip(olds, news)}  # noqa: B905
            for old, new in near:
                needed[old, new] = ALIKE_IN_PLACE
                offsets[old, new] = abs((old - olds[0]) - (new - news[0]))
        likeness = {places: self._likeness(*places) for places in needed}
        alike = [places for places in needed if likeness[places] >= max(least, needed[places])]
        for places in sorted(alike, key=lambda at: (-likeness[at], offsets.get(at, len(self._old)), at)):
            self._take(*places)

    def _sharing_phrases(self, olds: list[int], news: list[int]) -> Iterator[tuple[int, int]]:
        holders = defaultdict(list)
        for old in olds:
            for phrase in _phrases(self._old[old]):
                holders[phrase].append(old)
        for new in news:
            rare = (holders[phrase] for phrase in _phrases(self._new[new]) if len(holders[phrase]) <= RARE)
            yield from ((old, new) for old in set[int]().union(*rare))

    def _likeness(self, old: int, new: int) -> float:
        shorter, longer = sorted((self._old[old], self._new[new]), key=len)
        is_piece = len(shorter) >= TELLING and (longer.startswith(shorter) or longer.endswith(shorter))
        return max(PIECE * is_piece, Indel.normalized_similarity(shorter, longer))

    def _distance(self, pair: Pair) -> int:
        old, new = self._old[pair.old.start : pair.old.stop], self._new[pair.new.start : pair.new.stop]
        return Indel.distance("".join(old), "".join(new))

    def _grown(self, pair: Pair) -> Pair:
        """With the unpaired neighbours whose words the other side has."""
        while distance := self._distance(pair):
            wider = [(Pair(span, pair.new), at, self._old, self._free_old) for span, at in _widened(pair.old)]
            wider += [(Pair(pair.old, span), at, self._new, self._free_new) for span, at in _widened(pair.new)]
            for grown, place, codes, free in wider:
                if place in free and distance - self._distance(grown) >= (2 * ABSORBED - 1) * len(codes[place]):
                    free.remove(place)
                    pair = grown
                    break
            else:
                break
        return pair

    def _joined(self) -> list[Pair]:
        """Two pairs are one where words only crossed the border between them."""
        joined: list[Pair] = []
        for pair in self._sorted():
            last = joined[-1] if joined else None
            if last and (last.old.stop, last.new.stop) == (pair.old.start, pair.new.start) and self._distance(last):
                both = Pair(range(last.old.start, pair.old.stop), range(last.new.start, pair.new.stop))
                apart, together = self._distance(last) + self._distance(pair), self._distance(both)
                if not together or together < min(apart - TELLING, apart / 2):
                    joined[-1] = both
                    continue
            joined.append(pair)
        return joined


def _phrases(code: str) -> set[str]:
    return {code[start : start + PHRASE] for start in range(len(code) - PHRASE + 1)} if len(code) >= TELLING else set()


def _widened(span: range) -> list[tuple[range, int]]:
    return [(range(span.start, span.stop + 1), span.stop), (range(span.start - 1, span.stop), span.start - 1)]
