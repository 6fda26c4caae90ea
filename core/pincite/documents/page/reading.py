"""One page's lines, with its fields and redactions, and whether it must be recognised from its image."""

from collections.abc import Iterator
from typing import NamedTuple

from pincite.documents.model import REDACTED, Box, Line, Page
from pincite.documents.page.boxes import area, holds, on_one_row, shared_width, turned
from pincite.documents.page.lines import Drawn, LineReader
from pincite.documents.page.order import settle_strays

SCAN = 0.25  # of the page; pictures that cover as much, with hardly any text on them, may hold text
OUTLINED_LETTERS = 400  # fewer beside ordinary text are a logo or a chart
LITTLE_TEXT = 400  # characters
WHOLE_LINE = 150  # points
BLACK = 25  # of 255


class Field(NamedTuple):
    box: Box
    ticked: bool | None  # None where it is not a tick box or a radio button


def read_page(drawn: Drawn, fields: list[Field]) -> Page:
    reader = LineReader(drawn)
    lines = [line for line, _ in reader.lines()]
    hides_text = _hides_text(drawn, lines, sum(len(line.text) + 1 for line in lines))
    strays = list(_blacked_out(drawn, reader, lines))
    for field in fields:
        inside = [line for line in lines if holds(turned(field.box, drawn.rotation, drawn.size), line.shown)]
        if field.ticked is None:
            strays += [line for line in inside if line not in strays]
        else:
            lines = [line for line in lines if line not in inside or len(line.text) > 2]
            strays.append(reader.made_up("(ticked)" if field.ticked else "(not ticked)", field.box, 10))
    lines = settle_strays(lines, strays)
    return Page(lines, reader.height, hides_text, reader.is_gibberish, _has_text_layer(drawn))


def _blacked_out(drawn: Drawn, reader: LineReader, lines: list[Line]) -> Iterator[Line]:
    """Black bars in a line of text or under a label, where the text under them has been taken out of the file."""
    for fill in drawn.shapes.fills:
        if fill.shade > BLACK:
            continue
        bar = reader.made_up(REDACTED, fill.box, 0)
        width, height = bar.box[2] - bar.box[0], bar.box[3] - bar.box[1]
        row = [line for line in lines if on_one_row(line.box, bar.box)]
        if width < 1.1 * height or any(holds(bar.box, line.box) or REDACTED in line.text for line in row):
            continue
        beside = [
            line for line in row if height < 2 * line.size and -1.5 * line.size < shared_width(line.box, bar.box) < 4
        ]
        above = [line for line in lines if line.text.endswith(":") and -3 < bar.box[1] - line.box[3] < 1.5 * line.size]
        labels = beside or (above if width > WHOLE_LINE else [])
        if labels and height > 0.7 * labels[0].size:
            yield bar._replace(size=labels[0].size, block=labels[0].block)


def _hides_text(drawn: Drawn, lines: list[Line], characters: int) -> bool:
    shapes, has_little = drawn.shapes, characters <= LITTLE_TEXT
    if not lines:
        return bool(shapes.pictures or shapes.outlines)
    if shapes.outlines > max(characters, 15) or shapes.outlines > OUTLINED_LETTERS:
        return True
    bare = 0.0
    # A scan may be stored in strips, but not in small tiles.
    for picture in (box for box in shapes.pictures if max(box[2] - box[0], box[3] - box[1]) > min(drawn.size) / 4):
        shown = turned(picture, drawn.rotation, drawn.size)
        written = sum(area(line.shown) for line in lines if holds(shown, line.shown))
        if written < 0.04 * area(picture):
            bare += area(picture)
    return bare > (SCAN / 4 if has_little else SCAN) * drawn.size[0] * drawn.size[1]


def _has_text_layer(drawn: Drawn) -> bool:
    """Whether another program has recognised this scan, and left its text invisibly on top."""
    if not drawn.shapes.pictures:
        return False
    spans = [span for block in drawn.blocks for line in block.get("lines", ()) for span in line["spans"]]
    written = [span for span in spans if not span["text"].isspace()]  # some writers make their spaces invisible
    unseen = [span for span in written if not span["alpha"]]
    return sum(any(holds(box, span["bbox"]) for box in drawn.shapes.pictures) for span in unseen) > len(written) / 2
