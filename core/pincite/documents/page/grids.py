"""The ruled tables of a page, and the cell that a line stands in.

PyMuPDF's own table finder takes 80 ms a page or more. These rules come with the text at no further cost.
"""

from dataclasses import dataclass

from pincite.documents.model import Box, Cell
from pincite.documents.page.boxes import area, centre, holds
from pincite.documents.page.shapes import Rule, across_and_down

REACH = 3.0  # points by which rules that meet may miss each other
MOST_RULES = 600  # more make a chart or a drawing


@dataclass(frozen=True)
class Grid:
    frame: Box
    across: list[Rule]
    down: list[Rule]

    def cell_of(self, box: Box) -> Cell:
        """Where a border is not drawn, the frame stands in."""
        x, y = centre(box)
        left, right = _around([r.at for r in self.down if r.start <= y <= r.end], x, self.frame[0], self.frame[2])
        # An underlined word does not divide its cell.
        levels = [r.at for r in self.across if r.start <= left + REACH and r.end >= right - REACH]
        top, bottom = _around(levels, y, self.frame[1], self.frame[3])
        return Cell(self.frame, (left, top, right, bottom))


def find_grids(rules: list[Box]) -> list[Grid]:
    """The smallest first, so that a table inside a page's border is found before that border."""
    across, down = across_and_down(rules)
    if not down or len(across) + len(down) > MOST_RULES:
        return []
    groups: list[tuple[set[Rule], list[Rule]]] = []
    for upright in down:
        met, uprights = {rule for rule in across if _meet(rule, upright)}, [upright]
        for group in [group for group in groups if group[0] & met]:
            groups.remove(group)
            met, uprights = met | group[0], uprights + group[1]
        if met:
            groups.append((met, uprights))
    grids = [Grid(_frame(sorted(met), uprights), sorted(met), sorted(uprights)) for met, uprights in groups]
    return sorted(filter(_is_table, grids), key=lambda grid: area(grid.frame))


def cell_among(grids: list[Grid], box: Box) -> Cell | None:
    return next((grid.cell_of(box) for grid in grids if holds(grid.frame, box)), None)


def _meet(across: Rule, down: Rule) -> bool:
    return across.start - REACH <= down.at <= across.end + REACH and down.start - REACH <= across.at <= down.end + REACH


def _frame(across: list[Rule], down: list[Rule]) -> Box:
    xs = [x for rule in across for x in rule[1:]] + [rule.at for rule in down]
    ys = [y for rule in down for y in rule[1:]] + [rule.at for rule in across]
    return min(xs), min(ys), max(xs), max(ys)


def _is_table(grid: Grid) -> bool:
    """The boxes of a flow chart are joined by rules too, but none of those runs right across."""
    left, _, right, _ = grid.frame
    divided = any(left + REACH < rule.at < right - REACH for rule in grid.down)
    return divided and sum(rule.end - rule.start > 0.9 * (right - left) for rule in grid.across) >= 2


def _around(places: list[float], point: float, low: float, high: float) -> tuple[float, float]:
    return max((p for p in places if p <= point), default=low), min((p for p in places if p > point), default=high)
