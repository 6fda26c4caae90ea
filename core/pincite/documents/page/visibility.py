"""Text that is in the file but not there for a reader: covered, invisible or struck out."""

from bisect import bisect_left
from collections.abc import Callable
from statistics import mode
from typing import Any, Literal

from pincite.documents.model import Box
from pincite.documents.page.boxes import holds, shared_width
from pincite.documents.page.shapes import DARK, THIN, Fill, Rule, Shapes, across_and_down, shade_of

Span = dict[str, Any]
Fate = Literal["shown", "gone", "redacted"]
Shades = Callable[[Box], bytes]  # the grey pixels of an area, as the page is rendered

ALIKE = 30  # shades closer than this cannot be told apart
ROW_STEP = 0.3  # points; about half a pixel
BAND = 8  # points
_DARK_AS_ZERO = bytes(shade >= DARK for shade in range(256))
PAINTED = 16 | 32  # MuPDF's flags for filled and stroked glyphs


class Visibility:
    """The shapes raise a doubt and the pixels settle it, so most pages are never rendered."""

    def __init__(self, shapes: Shapes, shades: Shades, texts: list[tuple[int, Box]]) -> None:
        """`texts` has the box of each line, after its place in the drawing order."""
        self._shapes, self._shades, self._texts = shapes, shades, texts
        self._across = across_and_down(shapes.rules)[0]
        self._levels = [rule.at for rule in self._across]
        self._showing: dict[Rule, bool] = {}
        self._pasted = shapes.patches + shapes.to_redact
        self._fills_in_band: dict[float, list[Fill]] = {}

    def doubts(self, line: dict[str, Any], order: int) -> bool:
        """It runs for every line, and so does the least that it can where the page is plain."""
        box, on_dark = line["bbox"], False
        middle = (box[1] + box[3]) / 2
        for fill in self._fills_near(box):
            if fill.box[1] < middle < fill.box[3] and shared_width(fill.box, box) > 2:
                if fill.order > order:
                    return True
                on_dark |= fill.shade < DARK
        if self._pasted and any(_lies_on(cover, box) for cover in self._pasted):
            return True
        is_crossed = self._levels and bisect_left(self._levels, box[1]) < bisect_left(self._levels, box[3])
        for span in line["spans"]:
            is_plain = span["color"] == 0 and span["alpha"] == 255 and span["char_flags"] & PAINTED
            if (on_dark or is_crossed or not is_plain) and span["text"].strip():
                lost_in_dark = on_dark and shade_of(span["color"]) < DARK
                if (
                    lost_in_dark
                    or self._has_bar_in_scan(span)
                    or self._blends_in(span, order)
                    or self._strikes(span, box)
                ):
                    return True
        return False

    def fate(self, box: Box, span: Span, line: Box, order: int) -> Fate:
        """Of the character in `box`."""
        x = (box[0] + box[2]) / 2
        if any(holds(marked, box) for marked in self._shapes.to_redact):
            return "redacted"
        if any(start <= x <= end for start, end in self._strikes(span, line)):
            return "gone"
        if self._is_text_layer(span) and _dark_share(self._shades(_inked(box, span))) > 0.85:
            return "redacted"
        around = [fill for fill in self._fills_near(box) if holds(fill.box, box)]
        over = [fill for fill in around if fill.order > order]
        covered = over or any(fill.shade < DARK for fill in around) or any(holds(one, box) for one in self._pasted)
        if not covered and not self._blends_in(span, order):
            return "shown"
        # A full stop or a narrow letter has too few pixels of its own, so its neighbours count.
        reach = 0 if covered else span["size"] / 2
        pixels = self._shades(_inked(box, span, reach))
        if not pixels:
            return "shown"
        if covered and self._is_blacked_out(pixels, span, over):
            return "redacted"
        if self._is_text_layer(span):  # which need not line up with the letters of its scan
            return "shown"
        flat = max(pixels) - min(pixels) < ALIKE
        return "gone" if flat or _is_unpainted(span) or self._is_overwritten(box, over) else "shown"

    def _fills_near(self, box: Box) -> list[Fill]:
        """All that may lie at the height of its middle, in the order of drawing. A page can have a thousand."""
        if not self._shapes.fills:
            return []
        top = (box[1] + box[3]) / 2 // BAND * BAND
        if top not in self._fills_in_band:
            self._fills_in_band[top] = [f for f in self._shapes.fills if f.box[1] <= top + BAND and top <= f.box[3]]
        return self._fills_in_band[top]

    def _is_blacked_out(self, pixels: bytes, span: Span, over: list[Fill]) -> bool:
        """A label on the cover, such as CCI, leaves some of it light."""
        dark = _dark_share(pixels)
        under_dark = any(fill.shade < DARK for fill in over)
        return dark > 0.4 if under_dark else dark > 0.85 and shade_of(span["color"]) < DARK

    def _is_text_layer(self, span: Span) -> bool:
        return _is_unpainted(span) and any(holds(picture, span["bbox"]) for picture in self._shapes.pictures)

    def _has_bar_in_scan(self, span: Span) -> bool:
        """The scan was blacked out, and the text that had been recognised in it was left."""
        if not self._is_text_layer(span):
            return False
        (left, _, right, _), y = span["bbox"], span["origin"][1] - 0.3 * span["size"]
        row = self._shades((left, y, right, y + 1.2))
        return bytes(max(4, round(len(row) * span["size"] / max(1, right - left) / 2))) in row.translate(_DARK_AS_ZERO)

    def _is_overwritten(self, box: Box, over: list[Fill]) -> bool:
        return bool(over) and any(order > over[0].order and holds(other, box) for order, other in self._texts)

    def _blends_in(self, span: Span, order: int) -> bool:
        box, shade = span["bbox"], shade_of(span["color"])
        if shade < 255 - ALIKE and not _is_unpainted(span):
            return False
        if any(holds(picture, box) for picture in self._shapes.pictures):  # a title, or the text layer of a scan
            return False
        under = [fill for fill in self._fills_near(box) if fill.order < order and holds(fill.box, box)]
        return _is_unpainted(span) or not under or abs(under[-1].shade - shade) < ALIKE

    def _strikes(self, span: Span, line: Box) -> list[tuple[float, float]]:
        """A stroke ends with its text, unlike a chart's line that happens to cross a label."""
        baseline, size = span["origin"][1], span["size"]
        first, last = (bisect_left(self._levels, baseline - share * size) for share in (0.55, 0.15))
        return [
            (rule.start, rule.end)
            for rule in self._across[first:last]
            if shared_width((rule.start, 0, rule.end, 0), span["bbox"]) > THIN
            and all(self._has_text_at(x, rule.at, size) for x in (rule.start, rule.end))
            and line[2] - line[0] > 0.4 * size
            and self._shows(rule, size)
        ]

    def _shows(self, rule: Rule, size: float) -> bool:
        if rule not in self._showing:
            self._showing[rule] = self._covers_paper(rule, size)
        return self._showing[rule]

    def _covers_paper(self, rule: Rule, size: float) -> bool:
        """A white or clipped line is in the file too. One that shows leaves no paper between the letters."""
        around = self._shades((rule.start, rule.at - size / 2, rule.end, rule.at + size / 2))
        if not around:
            return True
        paper = mode(around)
        levels = (rule.at + step * ROW_STEP for step in range(-4, 3))
        rows = filter(None, (self._shades((rule.start, y, rule.end, y + 2 * ROW_STEP)) for y in levels))
        return any(sum(abs(pixel - paper) < ALIKE / 2 for pixel in row) < 0.1 * len(row) for row in rows)

    def _has_text_at(self, x: float, y: float, reach: float) -> bool:
        return any(box[1] < y < box[3] and box[0] - reach < x < box[2] + reach for _, box in self._texts)


def _inked(box: Box, span: Span, reach: float = 0) -> Box:
    return box[0] - reach, box[1] + 0.15 * span["size"], box[2] + reach, span["origin"][1] + 1


def _dark_share(pixels: bytes) -> float:
    return pixels.translate(_DARK_AS_ZERO).count(0) / max(1, len(pixels))


def _is_unpainted(span: Span) -> bool:
    return span["alpha"] < 10 or not span["char_flags"] & PAINTED


def _lies_on(cover: Box, line: Box) -> bool:
    return cover[1] < (line[1] + line[3]) / 2 < cover[3] and shared_width(cover, line) > 2
