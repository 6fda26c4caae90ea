"""The order in which a page is read. The order of drawing stands only where the positions bear it out."""

import re
from collections import defaultdict
from collections.abc import Collection
from itertools import pairwise, takewhile, zip_longest
from statistics import median

from pincite.documents.model import Box, Line
from pincite.documents.page.boxes import holds, on_one_row, shared_width, union
from pincite.documents.page.columns import COLUMN_LINES, Piece, arranged, is_prose, repaired, two_sides
from pincite.text.sentences import BULLETS

MOST_PIECES = 600  # more make a map or a chart, which has no order
_MARKER = re.compile(rf"[o{re.escape(BULLETS)}]|\(?(?:\d\d?|[a-z])[.)]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")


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


def in_order(lines: list[Line]) -> tuple[list[Line], bool]:
    """With whether that order is in doubt, which it is where it had to be found among columns."""
    upright = [line for line in lines if not line.askew]
    alternates = _alternates(upright)
    if not (alternates or _turns_back(upright)):
        return lines, False
    pieces = drawn_pieces(upright)
    if len(pieces) > MOST_PIECES or sum(bool(_RIGHT_TO_LEFT.search(line.text)) for line in lines) > len(lines) / 2:
        return lines, False
    pieces = _with_insets(pieces)
    ordered = repaired(pieces)
    sides = two_sides(pieces) if alternates or ordered != pieces else None
    in_columns = bool(sides and _are_columns(*sides))
    if in_columns:
        ordered = arranged(pieces)
    moved = [piece.drawn for piece in ordered if piece.prose > 1] != [p.drawn for p in pieces if p.prose > 1]
    in_doubt = sides is not None and (moved or alternates) and not all(p.lines[0].is_code for p in sides[0])
    return around_askew(lines, [line for piece in ordered for line in piece.lines]), in_doubt


def around_askew(lines: list[Line], upright: list[Line]) -> list[Line]:
    """Text that runs another way comes before or after the page's own, as it was drawn."""
    before = list(takewhile(lambda line: line.askew, lines))
    return before + upright + [line for line in lines[len(before) :] if line.askew]


def drawn_pieces(lines: list[Line]) -> list[Piece]:
    """Each table, and each run of lines that were drawn as one paragraph."""
    runs: list[list[Line]] = []
    tables: dict[Box, list[Line]] = {}
    for line in lines:
        if line.cell:
            if line.cell.frame not in tables:
                runs.append(tables.setdefault(line.cell.frame, []))
            tables[line.cell.frame].append(line)
        elif runs and _carries_on(line, runs[-1]):
            runs[-1].append(line)
        else:
            runs.append([line])
    return [
        Piece(union(line.box for line in run), _by_cell(run) if run[0].cell else run, place, sum(map(is_prose, run)))
        for place, run in enumerate(runs)
    ]


def settle_strays(lines: list[Line], strays: Collection[Line]) -> list[Line]:
    """Bullets, filled fields and redactions are often drawn last. Each goes beside the text that it belongs to."""
    bullets = [
        line
        for line, following in zip_longest(lines, lines[1:])
        if len(line.text) < 5
        and _MARKER.fullmatch(line.text)
        and not (following and on_one_row(line.box, following.box))
        and any(_marks(line, other) for other in lines)
    ]
    moving = [*bullets, *strays]
    settled = [line for line in lines if line not in moving] if moving else lines
    for stray in sorted(moving, key=lambda line: line.box):
        settled.insert(_place_for(stray, settled), stray)
    return settled


def _marks(marker: Line, line: Line) -> bool:
    return -2 < line.box[0] - marker.box[2] < 4 * line.size and line is not marker and on_one_row(marker.box, line.box)


def _place_for(stray: Line, lines: list[Line]) -> int:
    beside = [place for place, line in enumerate(lines) if on_one_row(line.box, stray.box)]
    if beside:
        nearest = max(beside, key=lambda place: shared_width(lines[place].box, stray.box))
        return nearest + (lines[nearest].box[0] < stray.box[0])
    above = [
        i for i, line in enumerate(lines) if line.box[1] < stray.box[1] and shared_width(line.box, stray.box) > -20
    ]
    return max(above, key=lambda place: lines[place].box[3]) + 1 if above else len(lines)


def _alternates(lines: list[Line]) -> bool:
    """Whether lines of prose were drawn side by side, as a row of a table is."""
    beside = [(a, b) for a, b in pairwise(lines) if a.box[2] < b.box[0] and not a.cell and on_one_row(a.box, b.box)]
    return sum(is_prose(a) and is_prose(b) for a, b in beside) >= COLUMN_LINES


def _turns_back(lines: list[Line]) -> bool:
    """Most pages are drawn from the top down, and need no closer look."""
    return any(b.box[1] < a.box[1] + 2 and (b.box[0] < a.box[0] or b.box[3] < a.box[3] - 2) for a, b in pairwise(lines))


def _carries_on(line: Line, run: list[Line]) -> bool:
    before = run[-1]
    if before.cell:
        return False
    if on_one_row(line.box, before.box):
        reach = 4 if len(before.text) < 7 else 0.8  # an item stands apart from its marker
        return -line.size < line.box[0] - before.box[2] < reach * line.size
    if not before.box[1] < line.box[1] < before.box[3] + 0.6 * line.size:
        return False
    above = [other for other in run[-6:] if shared_width(line.box, other.box) > 0]
    return bool(above) and (line.text[0].islower() or is_prose(above[-1]))


def _by_cell(lines: list[Line]) -> list[Line]:
    cells: dict[tuple[float, float], list[Line]] = defaultdict(list)
    for line in lines:
        left, top, _, _ = line.cell.box if line.cell else line.box
        cells[top, left].append(line)
    return [line for corner in sorted(cells) for line in _in_cell(cells[corner])]


def _in_cell(lines: list[Line]) -> list[Line]:
    """Lines that fill a cell sideways have the same top, and keep their order."""
    if len(lines) == 1 or not _turns_back(lines) or all(on_one_row(lines[0].box, line.box) for line in lines):
        return lines
    ordered, _ = in_order([line._replace(cell=None) for line in lines])
    return [line._replace(cell=lines[0].cell) for line in ordered]


def _with_insets(pieces: list[Piece]) -> list[Piece]:
    """Words in another font may be drawn after the paragraph that they stand in."""
    whole = [piece for piece in pieces if piece.prose and not piece.lines[0].cell]
    insets: dict[int, list[Line]] = defaultdict(list)
    kept = []
    for piece in pieces:
        around = (p for p in whole if len(p.lines) > 1 and holds(p.box, piece.box) and _is_gap_in(p, piece))
        host = next(around, None) if len(piece.lines) == 1 else None
        if host:
            insets[host.drawn] += piece.lines
        else:
            kept.append(piece)
    return [p._replace(lines=from_the_top(p.lines + insets[p.drawn])) if p.drawn in insets else p for p in kept]


def _is_gap_in(paragraph: Piece, piece: Piece) -> bool:
    beside = [line for line in paragraph.lines if on_one_row(line.box, piece.box)]
    if piece.drawn == paragraph.drawn - 1:  # the end of its first line
        return paragraph.lines[0] in beside
    return piece.drawn > paragraph.drawn + 1 and any(shared_width(line.box, piece.box) > -line.size for line in beside)


def _are_columns(left: list[Piece], right: list[Piece]) -> bool:
    """Columns are drawn one after the other, or line by line. A table of text is drawn cell by cell."""
    sides = [side for _, side in sorted((p.drawn, side) for side, own in enumerate((left, right)) for p in own)]
    changes = sum(a != b for a, b in pairwise(sides))
    lines = [[line for piece in side for line in piece.lines if is_prose(line)] for side in (left, right)]
    if changes > min(map(len, lines)) / 2 and all(map(_flows, lines)):
        return len(sides) > 0.6 * sum(map(len, lines))
    return changes <= max(2, len(sides) / 4)


def _flows(column: list[Line]) -> bool:
    """Sentences run on from line to line, where the rows of a table each begin afresh."""
    widths = [line.box[2] - line.box[0] for line in column]
    running_on = sum(line.text[0].isalpha() and not line.text[0].isupper() for line in column)
    return running_on >= 0.35 * len(column) and median(widths) > 0.75 * max(widths)
