"""Geometry of boxes."""

from collections.abc import Iterable

from pincite.documents.model import Box


def union(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def centre(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def holds(outer: Box, inner: Box) -> bool:
    """Whether the centre of `inner` is inside. Text boxes have margins that stick out of cells and covers."""
    return outer[0] <= (inner[0] + inner[2]) / 2 <= outer[2] and outer[1] <= (inner[1] + inner[3]) / 2 <= outer[3]


def area(box: Box) -> float:
    return max(0.0, box[2] - box[0]) * max(0.0, box[3] - box[1])


def shared_width(a: Box, b: Box) -> float:
    return min(a[2], b[2]) - max(a[0], b[0])


def on_one_row(a: Box, b: Box) -> bool:
    return min(a[3], b[3]) - max(a[1], b[1]) > 0.5 * min(a[3] - a[1], b[3] - b[1])


def turned(box: Box, quarters: int, size: tuple[float, float]) -> Box:
    """Where the box is once its page, of that size, has been turned clockwise."""
    if not quarters:
        return box
    (left, top, right, bottom), (width, height) = box, size
    return turned((height - bottom, left, height - top, right), quarters - 1, (height, width))


def rounded(box: Box) -> Box:
    left, top, right, bottom = box
    return round(left * 10) / 10, round(top * 10) / 10, round(right * 10) / 10, round(bottom * 10) / 10
