"""Recognise the text of a page from its image. It runs in a worker process."""

import math
import os
from functools import cache
from statistics import median
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from rapidocr import RapidOCR

from pincite.documents.locating import words_of
from pincite.documents.model import Box, Line, PageImage, Recognised
from pincite.documents.page.boxes import rounded
from pincite.documents.page.glyphs import clean
from pincite.documents.page.grids import cell_among, find_grids

Image = NDArray[Any]

PIXELS = 2_000_000  # 140 dpi on A4. More reads no better, and the detector's memory grows with it.
MOST_THREADS = 4
SURE = 0.75  # a line that scores lower is more often wrong than right
LINE_HEIGHT = 1.2  # of the type's size


def scale_for(size: tuple[float, float]) -> float:
    return math.sqrt(PIXELS / (size[0] * size[1]))


def recognise(page: int, picture: PageImage, scale: float, known: list[Box]) -> Recognised:
    """`known` is where the page has sound text of its own."""
    image: Image = np.frombuffer(picture.pixels, np.uint8).reshape(picture.height, picture.width, 3)[..., ::-1].copy()
    for left, top, right, bottom in (np.array(known).reshape(-1, 4) * scale).round().astype(int).clip(0):
        image[top:bottom, left:right] = 255
    crops, corners = _detect(image)
    turn = np.eye(2, 3)
    if abs(degrees := _tilt(crops, corners)) > 0.3:
        image, turn = _turned(image, degrees)
        crops, corners = _detect(image)
    if not crops:
        return Recognised([], [], picture.height / scale, True)
    back = cv2.invertAffineTransform(turn) / scale

    def shown(left: float, top: float, right: float, bottom: float) -> Box:
        xs, ys = back @ np.array([[left, right, right, left], [top, top, bottom, bottom], [1, 1, 1, 1]])
        return rounded((float(xs.min()), float(ys.min()), float(xs.max()), float(ys.max())))

    read = _engine().recognize_txt(crops)
    sizes = _type_sizes([(quad[3, 1] - quad[0, 1] + quad[2, 1] - quad[1, 1]) / 2 / scale for quad in corners])
    grids, lines, words, unsure = find_grids(_rules(image, scale)), list[Line](), [], 0.0
    for quad, size, text, score, places in zip(corners, sizes, read.txts, read.scores, read.word_results, strict=True):
        (left, top), (right, bottom) = quad.min(axis=0).tolist(), quad.max(axis=0).tolist()
        if score < SURE or not clean(text):
            unsure += right - left
            continue
        step, columns = (right - left) / places.line_txt_len, [n for word in places.word_cols for n in word]
        characters = [shown(left + step * (n - 0.5), top, left + step * (n + 1.5), bottom) for n in columns]
        words += words_of(clean(text), characters, len(lines))
        middle = (top + bottom) / 2 / scale
        box = left / scale, middle - size * LINE_HEIGHT / 2, right / scale, middle + size * LINE_HEIGHT / 2
        lines.append(
            Line(page, 0, box, shown(left, top, right, bottom), clean(text), size, False, cell_among(grids, box))
        )
    # Handwriting, or a script that the model lacks.
    is_whole = unsure < max(image.shape[1], 0.3 * sum(np.ptp(quad[:, 0]) for quad in corners))
    return Recognised(lines, words, image.shape[0] / scale, bool(is_whole))


@cache
def _engine() -> Any:
    threads = min(MOST_THREADS, os.cpu_count() or 1)
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.return_word_box": True,
            "Det.limit_side_len": 32,  # or a narrow strip would be blown up
            "Rec.rec_batch_num": 1,  # a batch is padded to its longest line
            "EngineConfig.onnxruntime.intra_op_num_threads": threads,
        }
    )


def _detect(image: Image) -> tuple[list[Image], list[Image]]:
    """The picture of each line of text, and its four corners, clockwise from the top left."""
    found = _engine()._load_det_model()(image).boxes
    return ([], []) if found is None else (_engine().crop_text_regions(image, found), list(found))


def _tilt(crops: list[Image], corners: list[Image]) -> float:
    """How far to turn the page anticlockwise, going by its longest lines."""
    longest = sorted(range(len(crops)), key=lambda place: -crops[place].shape[1])[:12]
    if not longest:
        return 0.0
    edges = [(corners[place][1] - corners[place][0], corners[place][3] - corners[place][0]) for place in longest]
    tall = [np.hypot(*down) >= 1.5 * np.hypot(*across) for across, down in edges]
    is_sideways = sum(tall) > len(tall) / 2
    angles = [math.degrees(math.atan2(*edge[int(is_sideways)][::-1])) for edge in edges]
    # The classifier squeezes a line to four times its height, so it is shown only the start of each.
    starts = [crops[place][:, : 5 * crops[place].shape[0]] for place in longest]
    votes = [score if label == "180" else -score for label, score in _engine().cls_and_rotate(starts)[1].cls_res]
    return median(angles) + 180 * (sum(votes) > 0)


def _turned(image: Image, degrees: float) -> tuple[Image, Image]:
    height, width = image.shape[:2]
    size = (height, width) if round(degrees / 90) % 2 else (width, height)
    spare = round(max(size) * abs(math.sin(math.radians(2 * degrees))) / 2)  # for the corners of a tilted page
    size = size[0] + spare, size[1] + spare
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    turn[:, 2] += (size[0] - width) / 2, (size[1] - height) / 2
    return cv2.warpAffine(image, turn, size, flags=cv2.INTER_CUBIC, borderValue=(255, 255, 255)), turn


def _type_sizes(heights: list[float]) -> list[float]:
    """A box's height varies with its letters. Only a clear difference may make a heading."""
    usual = median(heights)
    return [round(float((usual if 0.6 < h / usual < 1.4 else h) / LINE_HEIGHT), 1) for h in heights]


def _rules(image: Image, scale: float) -> list[Box]:
    """Strokes longer than any letter's."""
    ink = (image.min(axis=2) < 190).astype(np.uint8)
    length, rules = round(22 * scale), []
    for shape in ((1, length), (length, 1)):
        strokes = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        for x, y, width, height, _ in cv2.connectedComponentsWithStats(strokes)[2][1:].tolist():
            if min(width, height) < 5 * scale:
                rules.append((x / scale, y / scale, (x + width) / scale, (y + height) / scale))
    return rules
