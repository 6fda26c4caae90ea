"""The order in which a reader takes the pieces of a page: down each column, and the columns from the left."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from pincite.documents.model import Box, Line
from pincite.documents.page.boxes import on_one_row, shared_width
from pincite.text.sentences import LIST_MARKER

PROSE_WIDTH = 9  # times the type's size; narrower lines side by side are cells or labels
COLUMN_LINES = 3
MOST_BETWEEN = 15  # pieces, between the halves of a sentence


class Piece(NamedTuple):
    """Lines that are read together, such as a paragraph or a table."""

    box: Box
    lines: list[Line]
    drawn: int  # its place in the drawing order
    prose: int  # how many of its lines could be a column's


def is_prose(line: Line) -> bool:
    return line.box[2] - line.box[0] > PROSE_WIDTH * line.size


def arranged(pieces: list[Piece]) -> list[Piece]:
    return _with_sentences_whole(_down_columns(pieces))


def two_sides(pieces: list[Piece]) -> tuple[list[Piece], list[Piece]] | None:
    """What stands left and right of the main gutter, if prose stands beside prose."""
    bands = _parted(pieces, axis=1)
    gutter = _gutter(bands)
    if gutter is None:
        return None
    stretches = [(left, right) for _, left, right in _stretches(bands, gutter) if _facing(left, right)]
    return [p for left, _ in stretches for p in left], [p for _, right in stretches for p in right]


def _down_columns(pieces: list[Piece]) -> list[Piece]:
    bands = _parted(pieces, axis=1)
    gutter = _gutter(bands)
    if gutter is None:
        return [piece for band in bands for piece in _across(band)]
    ordered: list[Piece] = []
    for group, left, right in _stretches(bands, gutter):
        if _facing(left, right):
            heading = _heading_below(left, right)
            ordered += _down_columns([piece for piece in left if piece not in heading]) + _down_columns(right) + heading
        else:
            ordered += _down_columns([piece for band in group for piece in band])
    return ordered


def _across(band: list[Piece]) -> list[Piece]:
    """Where text flows around a picture no gap runs right through, and the order of drawing knows best."""
    sides = _parted(band, axis=0)
    return repaired(band) if len(sides) == 1 else [piece for side in sides for piece in _down_columns(side)]


def repaired(pieces: list[Piece]) -> list[Piece]:
    """As they were drawn, but that each comes before whatever stands under it or right beside it."""

    @cache
    def stands_alone(box: Box) -> bool:
        return sum(on_one_row(box, other.box) for other in pieces) <= 1

    ordered: list[Piece] = []
    place = 0
    for piece in sorted(pieces, key=lambda piece: piece.drawn):
        if ordered and _is_beside(ordered[place], piece):  # a value goes wherever its label has gone
            place += 1
            ordered.insert(place, piece)
            continue
        place = next((i for i, other in enumerate(ordered) if _precedes(piece.box, other.box)), len(ordered))
        # A short line and a centred heading need not overlap to stand one under the other.
        while place and piece.box[3] < ordered[place - 1].box[1] + 2 and stands_alone(ordered[place - 1].box):
            if place == len(ordered) and not stands_alone(piece.box):
                break
            place -= 1
        ordered.insert(place, piece)
    return ordered


def _is_beside(label: Piece, value: Piece) -> bool:
    return (
        len(label.lines) == len(value.lines) == 1 and label.box[2] < value.box[0] and on_one_row(label.box, value.box)
    )


def _precedes(a: Box, b: Box) -> bool:
    if shared_width(a, b) > 2:
        return (a[1] + a[3]) / 2 < b[1] and a[1] < b[1]
    return a[0] < b[0] and on_one_row(a, b)


def _with_sentences_whole(pieces: list[Piece]) -> list[Piece]:
    """A sentence goes on past the figure or the footnote that stands between its halves."""
    ordered: list[Piece] = []
    for piece in pieces:
        recent = range(len(ordered) - 1, max(-1, len(ordered) - MOST_BETWEEN), -1)
        start = next((place for place in recent if _runs_on(ordered[place], piece)), None)
        ordered.insert(len(ordered) if start is None else start + 1, piece)
    return ordered


def _runs_on(piece: Piece, rest: Piece) -> bool:
    last, first = piece.lines[-1], rest.lines[0]
    is_open = is_prose(last) and (last.text[-1].islower() or last.text[-1] in ",-")
    alike = abs(last.size - first.size) < 0.3 and last.bold == first.bold and not (last.cell or first.cell)
    is_item = LIST_MARKER.match(first.text) or first.text[:2].strip() == "o"
    return is_open and alike and first.text[0].islower() and not is_item


def _parted(pieces: list[Piece], axis: int) -> list[list[Piece]]:
    """Cut wherever a gap runs right through: 0 into sides, 1 into bands. Boxes of close lines overlap a little."""
    parts: list[list[Piece]] = []
    reached = 0.0
    for piece in sorted(pieces, key=lambda piece: piece.box[axis]):
        if not parts or piece.box[axis] > reached - 0.45 * piece.lines[0].size:
            parts.append([])
        parts[-1].append(piece)
        reached = max(reached, piece.box[axis + 2])
    return parts


def _gutter(bands: list[list[Piece]]) -> float | None:
    """The upright line that has the most prose on both of its sides."""
    edges = sorted({piece.box[0] // 2 * 2 - 1 for band in bands for piece in band if piece.prose})
    facing = {x: sum(_facing(left, right) for _, left, right in _stretches(bands, x)) for x in edges[1:]}
    return max(facing, key=lambda x: facing[x]) if any(facing.values()) else None


def _stretches(bands: list[list[Piece]], x: float) -> Iterator[tuple[list[list[Piece]], list[Piece], list[Piece]]]:
    """Runs of bands, with what stands left and right of `x`. A run that reaches across it has no sides."""
    for crosses, run in groupby(bands, key=lambda band: any(piece.box[0] < x < piece.box[2] for piece in band)):
        group = list(run)
        pieces = [] if crosses else [piece for band in group for piece in band]
        yield group, [p for p in pieces if p.box[0] < x], [p for p in pieces if p.box[0] >= x]


def _facing(left: list[Piece], right: list[Piece]) -> int:
    if not left or not right or min(p.box[1] for p in left) > max(p.box[3] for p in right):
        return 0
    lines = min(sum(piece.prose for piece in side) for side in (left, right))
    return lines if lines >= COLUMN_LINES else 0


def _heading_below(left: list[Piece], right: list[Piece]) -> list[Piece]:
    """A heading under both columns opens what follows them."""
    last = max(left, key=lambda piece: piece.box[1])
    line = last.lines[0]
    is_heading = len(last.lines) == 1 and (line.bold or line.text.istitle())
    return [last] if is_heading and last.box[1] > max(piece.box[3] for piece in right) else []
