"""Put right the cases where a page is not drawn in the order in which it is read."""

from collections.abc import Collection
from itertools import groupby, pairwise, zip_longest
from statistics import median

from pincite.documents.model import Line
from pincite.documents.page.boxes import on_one_row, shared_width
from pincite.text.sentences import BULLETS

PROSE = 22  # characters; shorter lines side by side are cells, not columns
PAIRS = 3


def by_position(lines: list[Line]) -> list[list[Line]]:
    """Rows from the top, each from the left."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.box[1] + line.box[3]):
        if not rows or not on_one_row(rows[-1][0].box, line.box):
            rows.append([])
        rows[-1].append(line)
    return [sorted(row, key=lambda line: line.box[0]) for row in rows]


def from_the_top(lines: list[Line]) -> list[Line]:
    return [line for row in by_position(lines) for line in row]


def separate_columns(lines: list[Line]) -> list[Line]:
    """Where lines alternate between columns of prose, each column is taken on its own."""
    pairs = _side_by_side(lines)
    if len(pairs) < PAIRS:
        return lines
    edges = [right.box[0] - 2 for _, right in pairs]
    gutter = max(edges, key=lambda x: sum(left.box[2] < x < right.box[0] for left, right in pairs))
    ordered: list[Line] = []
    for spans_gutter, group in groupby(lines, key=lambda line: bool(line.cell) or line.box[0] < gutter < line.box[2]):
        band = list(group)
        facing = [pair for pair in _side_by_side(band) if pair[0].box[2] < gutter < pair[1].box[0]]
        if spans_gutter or len(facing) < PAIRS or not all(map(_flows, zip(*facing, strict=True))):
            ordered += band
        else:
            left, right = ([line for line in band if (line.box[0] < gutter) == side] for side in (True, False))
            last = max(left, key=lambda line: line.box[1])
            # A heading under both columns opens what follows them.
            heading = [last] * (last.box[1] > max(line.box[3] for line in right) and last.text.istitle())
            for column in ([line for line in left if line not in heading], right, heading):
                ordered += separate_columns(from_the_top(column))
    return ordered


def settle_strays(lines: list[Line], strays: Collection[Line]) -> list[Line]:
    """Bullets, filled fields and redactions are often drawn last. Each goes beside the text that it belongs to."""
    bullets = [
        line
        for line, following in zip_longest(lines, lines[1:])
        if len(line.text) == 1 and line.text in BULLETS and not (following and on_one_row(line.box, following.box))
    ]
    moving = [*bullets, *strays]
    settled = [line for line in lines if line not in moving] if moving else lines
    for stray in sorted(moving, key=lambda line: line.box):
        settled.insert(_place_for(stray, settled), stray)
    return settled


def _place_for(stray: Line, lines: list[Line]) -> int:
    beside = [place for place, line in enumerate(lines) if on_one_row(line.box, stray.box)]
    if beside:
        nearest = max(beside, key=lambda place: shared_width(lines[place].box, stray.box))
        return nearest + (lines[nearest].box[0] < stray.box[0])
    above = [
        i for i, line in enumerate(lines) if line.box[1] < stray.box[1] and shared_width(line.box, stray.box) > -20
    ]
    return max(above, key=lambda place: lines[place].box[3]) + 1 if above else len(lines)


def _side_by_side(lines: list[Line]) -> list[tuple[Line, Line]]:
    return [
        (left, right)
        for left, right in pairwise(lines)
        if left.box[2] < right.box[0]
        and min(len(left.text), len(right.text)) >= PROSE
        and on_one_row(left.box, right.box)
        and not left.cell
    ]


def _flows(column: tuple[Line, ...]) -> bool:
    """Sentences run on from line to line, where the rows of a table each begin afresh."""
    widths = [line.box[2] - line.box[0] for line in column]
    running_on = sum(line.text[0].isalpha() and not line.text[0].isupper() for line in column)
    return running_on >= 0.35 * len(column) and median(widths) > 0.75 * max(widths)
