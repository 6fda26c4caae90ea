"""Order and group a page's own lines by the regions that the layout model saw."""

from collections import defaultdict

from pincite.documents.model import Layout, Line, Region
from pincite.documents.page.boxes import area, holds, union
from pincite.documents.page.columns import Piece, arranged, is_prose
from pincite.documents.page.order import around_askew, drawn_pieces, in_order
from pincite.documents.tables.modelled import in_cells

FIRST_BLOCK = 100_000  # above MuPDF's own numbers


def in_regions(lines: list[Line], layout: Layout) -> list[Line]:
    regions = sorted(layout.regions, key=lambda region: area(region.box))
    upright = [line for line in lines if not line.askew]
    for region in regions:
        upright = in_cells(upright, region) if region.down else upright
    held: dict[Region | None, list[Line]] = defaultdict(list)
    for line in upright:
        held[None if line.cell else next((r for r in regions if holds(r.box, line.box)), None)].append(line)
    pieces = drawn_pieces(held.pop(None, []))
    pieces += [_piece(region, own, FIRST_BLOCK + place) for place, (region, own) in enumerate(held.items()) if region]
    drawn = {line.box: place for place, line in enumerate(upright)}
    pieces = [piece._replace(drawn=drawn[piece.lines[0].box]) for piece in pieces]
    # The model has set the tables apart, so prose beside prose is in columns.
    return around_askew(lines, [line for piece in arranged(pieces) for line in piece.lines])


def _piece(region: Region, lines: list[Line], block: int) -> Piece:
    ordered = lines
    if region.kind != "picture":  # whose labels are not one paragraph, and are best read as they were drawn
        ordered = [line._replace(block=block, role=region.kind) for line in in_order(lines)[0]]
    prose = 0 if region.kind == "section-header" else sum(map(is_prose, lines))
    return Piece(union(line.box for line in lines), ordered, block, prose)
