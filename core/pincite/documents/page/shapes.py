"""What is drawn on a page apart from its text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pincite.documents.model import Box
from pincite.documents.page.boxes import holds

THIN = 2.6  # points; a thicker shape is no rule
DARK = 70  # of 255
PATCH_HEIGHT = 40
VECTOR = 3  # MuPDF's type of block


class Rule(NamedTuple):
    at: float
    start: float
    end: float


class Fill(NamedTuple):
    box: Box
    shade: float  # 0 is black, 255 white
    order: int  # among the page's blocks


@dataclass
class Shapes:
    rules: list[Box] = field(default_factory=list)
    fills: list[Fill] = field(default_factory=list)  # opaque rectangles
    pictures: list[Box] = field(default_factory=list)
    to_redact: list[Box] = field(default_factory=list)  # marked for redaction, which was never applied
    outlines: int = 0  # curved shapes of a letter's height
    patches: list[Box] = field(default_factory=list)  # low pictures and dark strokes, which may lie over text

    def add_pictures(self, painted: list[tuple[str, Box]]) -> None:
        """From all that is painted on the page, in order."""
        texts = []
        for kind, box in painted:
            if kind == "fill-text":
                texts.append(box)
            elif kind in ("fill-image", "fill-imgmask"):
                self.pictures.append(box)
                is_bar = box[3] - box[1] < min(PATCH_HEIGHT, box[2] - box[0]) and kind == "fill-image"
                if is_bar and any(holds(text, box) for text in texts):
                    self.patches.append(box)


def shade_of(colour: int) -> float:
    return 0.3 * (colour >> 16 & 255) + 0.59 * (colour >> 8 & 255) + 0.11 * (colour & 255)


def collect(blocks: Iterable[dict[str, Any]]) -> Shapes:
    shapes = Shapes()
    for order, block in enumerate(blocks):
        if block["type"] != VECTOR or not block["alpha"]:
            continue
        left, top, right, bottom = box = block["bbox"]
        width, height = right - left, bottom - top
        if width <= THIN or height <= THIN:
            if width > THIN or height > THIN:
                shapes.rules.append(box)
            continue
        is_bar = width > max(height, 12) and (not block["stroked"] or height < PATCH_HEIGHT)
        if is_bar and (block["stroked"] or not block["isrect"]) and shade_of(block["color"]) < DARK:
            shapes.patches.append(box)
        if not block["isrect"]:
            shapes.outlines += not block["stroked"] and min(width, height) < 30
        elif block["stroked"]:
            shapes.rules += [(left, y, right, y) for y in (top, bottom)] + [(x, top, x, bottom) for x in (left, right)]
        elif block["alpha"] > 240:
            shapes.fills.append(Fill(box, shade_of(block["color"]), order))
    return shapes


def across_and_down(boxes: list[Box]) -> tuple[list[Rule], list[Rule]]:
    """Whole rules, in order. A word processor draws each cell's border on its own."""
    across = [Rule((b[1] + b[3]) / 2, b[0], b[2]) for b in boxes if b[2] - b[0] > b[3] - b[1]]
    down = [Rule((b[0] + b[2]) / 2, b[1], b[3]) for b in boxes if b[2] - b[0] <= b[3] - b[1]]
    return _joined(across), _joined(down)


def _joined(pieces: list[Rule]) -> list[Rule]:
    levels: list[list[Rule]] = []
    for piece in sorted(pieces):
        if not levels or piece.at - levels[-1][0].at > THIN:
            levels.append([])
        levels[-1].append(piece)
    whole = []
    for level in levels:
        spans: list[list[float]] = []
        for start, end in sorted(piece[1:] for piece in level):
            if spans and start <= spans[-1][1] + THIN:
                spans[-1][1] = max(spans[-1][1], end)
            else:
                spans.append([start, end])
        whole += [Rule(level[0].at, start, end) for start, end in spans]
    return whole
