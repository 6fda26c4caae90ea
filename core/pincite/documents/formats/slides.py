"""PowerPoint: a page for each slide that is shown, with its speaker's notes."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from math import inf
from typing import Any, NamedTuple

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.exc import InvalidXmlError

from pincite.documents.formats import office
from pincite.documents.formats.charts import CHART, chart_table
from pincite.documents.formats.grids import Line, cell_of, table_or_layout
from pincite.documents.formats.looks import in_font, is_dark
from pincite.documents.formats.numerals import numeral
from pincite.documents.formats.office import DRAWING, RELATED, whole
from pincite.documents.formats.pieces import PageBreak, Picture, Piece, Prose, Run, plain
from pincite.documents.formats.prose import paragraphs
from pincite.documents.model import REDACTED

NOTES = "Speaker's notes:"
SAME_HEIGHT = 20 * office.POINT
_BULLETED = (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT)
_REPEATED = (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.DATE)
_FORMS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}


class _Frame(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def row(self) -> int:
        return self.top // SAME_HEIGHT


class _Deck:
    """What its slides share."""

    def __init__(self, presentation: Any) -> None:
        self.footers: set[str] = set()
        self._width, self._height = presentation.slide_width or inf, presentation.slide_height or inf
        self._inherited: dict[tuple[Any, int], _Frame] = {}

    def framed(self, shapes: Iterable[Any]) -> list[tuple[Any, _Frame]]:
        return [(shape, self._frame(shape)) for shape in shapes]

    def is_outside(self, frame: _Frame) -> bool:
        """Writers park what they have discarded beside the slide."""
        left, top, width, height = frame
        return left > self._width or top > self._height or left + width < 0 or top + height < 0

    def _frame(self, shape: Any) -> _Frame:
        """python-pptx searches the layout and its master anew for each edge that a placeholder inherits."""
        if not shape.is_placeholder or shape.element.xfrm is not None:
            return _frame_of(shape)
        key = shape.part.slide_layout.part, shape.placeholder_format.idx
        if key not in self._inherited:
            self._inherited[key] = _frame_of(shape)
        return self._inherited[key]


def _frame_of(shape: Any) -> _Frame:
    return _Frame(shape.left or 0, shape.top or 0, shape.width or 0, shape.height or 0)


def slide_pieces(content: bytes) -> list[Piece]:
    with office.unpacked(content, "PowerPoint", AttributeError, InvalidXmlError) as package:
        presentation = pptx.Presentation(package.in_usual_form())
        slides, deck = presentation.slides, _Deck(presentation)
        shown = [(n, slide) for n, slide in enumerate(slides, 1) if slide.element.get("show") not in ("0", "false")]
        return [piece for number, slide in shown for piece in _slide(slide, number, deck)]


def _slide(slide: Any, number: int, deck: _Deck) -> Iterator[Piece]:
    yield PageBreak()
    for choice in list(slide.element.iter(office.CHOICE)):  # python-pptx passes over shapes that hold an equation
        for element in list(choice[0]):
            choice.addprevious(element)
        choice.getparent().remove(choice)
    title = slide.shapes.title
    # Without a title of its own, it would stand under that of the slide before.
    heading = "" if title is None or _is_hidden(title) else cell_of(_text(title.element)).text
    yield plain("heading", heading or f"Slide {number}", 1)
    framed = deck.framed(shape for shape in slide.shapes if shape != title)
    for shape in _in_order(((shape, frame) for shape, frame in framed if not deck.is_outside(frame)), deck):
        role = shape.placeholder_format.type if shape.is_placeholder else None
        if role in _REPEATED:
            text = cell_of(_text(shape.element)).text
            if text not in deck.footers:
                yield plain("note", text)
            deck.footers.add(text)
        elif role != PP_PLACEHOLDER.SLIDE_NUMBER:
            yield from _shape(shape, role in _BULLETED)
    notes = slide.notes_slide.notes_placeholder if slide.has_notes_slide else None
    for place, line in enumerate([] if notes is None else _text(notes.element)):
        text = cell_of([line]).text
        yield plain("note", text if place else f"{NOTES} {text}")


def _is_hidden(shape: Any) -> bool:
    return bool(shape.element.xpath("./*/p:cNvPr[@hidden='1' or @hidden='true']"))


def _in_order(framed: Iterable[tuple[Any, _Frame]], deck: _Deck) -> Iterator[Any]:
    """From the top, then from the left; not in the order in which they were drawn."""
    shown = [(shape, frame) for shape, frame in framed if not _is_hidden(shape)]
    shown.sort(key=lambda one: (one[1].row, one[1].left))
    for place in _columns_together([frame for _, frame in shown]):
        shape, _ = shown[place]
        yield from _in_order(deck.framed(shape.shapes), deck) if hasattr(shape, "shapes") else [shape]


def _columns_together(frames: list[_Frame]) -> list[int]:
    """Their places. Where a row of shapes stands over another, each upper one is the label of the one below it."""
    places = list(range(len(frames)))
    rows = [list(row) for _, row in groupby(places, key=lambda place: frames[place].row)]
    paired = [row for row in rows if len(row) > 1]
    if len(paired) != 2 or len(paired[0]) != len(paired[1]) or paired[0][-1] + 1 != paired[1][0]:
        return places
    columns = list(zip(*paired, strict=True))
    if any(frames[upper].height * 2 > frames[lower].height for upper, lower in columns):
        return places
    places[paired[0][0] : paired[1][-1] + 1] = chain.from_iterable(columns)
    return places


def _shape(shape: Any, is_bulleted: bool) -> Iterator[Piece]:
    if getattr(shape, "has_table", False):
        yield from table_or_layout(_grid(shape.table))
    elif getattr(shape, "has_chart", False):
        chart = shape.chart.part._element
        yield plain("caption", " · ".join(cell_of(_text(title)).text for title in chart.iter(f"{CHART}title")))
        yield from chart_table(chart)
    else:
        yield from _text(shape.element, is_bulleted)
    for element in shape.element.iter(f"{DRAWING}blip", office.DIAGRAM):
        if link := element.get(f"{RELATED}embed") or element.get(f"{RELATED}dm"):
            content = shape.part.related_part(link).blob
            width = (shape.width or 0) / office.POINT or None
            yield from office.diagram_pieces(content) if element.tag == office.DIAGRAM else [Picture(content, width)]


def _grid(table: Any) -> list[Line]:
    grid: list[Line] = []
    for row in table.rows:
        line: Line = []
        for element in row._tr.tc_lst:
            if element.vMerge and grid:
                line.append(grid[-1][len(line)])
            elif element.hMerge and line:
                line.append(line[-1])
            else:
                line.append(cell_of(_text(element), is_header=table.first_row and not grid))
        grid.append(line)
    return grid


def _text(frame: Any, is_bulleted: bool = False) -> list[Piece]:
    pieces: list[Prose] = []
    counts: dict[int, int] = {}
    for paragraph in frame.iter(f"{DRAWING}p"):
        runs = list(_runs(paragraph))
        if not any(run.text.strip() for run in runs):
            continue
        settings = paragraph.find(f"{DRAWING}pPr")
        level = 1 + (0 if settings is None else whole(settings.get("lvl", 0)))
        bullets = {} if settings is None else {one.tag.removeprefix(DRAWING): one for one in settings}
        counts = {depth: count for depth, count in counts.items() if depth < level + ("buAutoNum" in bullets)}
        if "buAutoNum" in bullets:
            counts[level] = counts.get(level, whole(bullets["buAutoNum"].get("startAt", 1)) - 1) + 1
            marker = _number(counts[level], bullets["buAutoNum"].get("type", ""))
        else:
            marker = "•" if "buChar" in bullets or (is_bulleted and "buNone" not in bullets) else ""
        pieces += paragraphs("item", [Run(f"{marker} "), *runs], level) if marker else paragraphs("paragraph", runs)
    return list(pieces)


def _number(count: int, scheme: str) -> str:
    number = numeral(count, _FORMS.get(scheme[:7], "1"))
    if scheme.endswith("ParenBoth"):
        return f"({number})"
    return f"{number})" if scheme.endswith("ParenR") else f"{number}."


def _runs(paragraph: Any) -> Iterator[Run]:
    for element in paragraph:
        found = element.find(f"{DRAWING}rPr")
        settings = {} if found is None else found.attrib
        if element.tag == f"{DRAWING}br":
            yield Run("\n")
        elif equation := office.equation_text(element):
            yield Run(equation)
        elif settings.get("strike", "noStrike") == "noStrike":
            text = element.findtext(f"{DRAWING}t", "")
            is_raised = settings.get("baseline", "0")[0] not in "0-"
            font = next((face.get("typeface") for face in element.iter(f"{DRAWING}latin")), None)
            emphasis = settings.get("b") == "1", settings.get("i") == "1", settings.get("u", "none") != "none"
            yield Run(f" {REDACTED} " if _is_blacked_out(element) else in_font(text, font), *emphasis, is_raised)


def _is_blacked_out(run: Any) -> bool:
    def colours(use: str) -> list[str]:
        return [colour.get("val", "") for colour in run.iterfind(f"{DRAWING}rPr/{DRAWING}{use}/*")]

    is_light = any(colour not in ("tx1", "dk1") and not is_dark(colour) for colour in colours("solidFill"))
    return colours("highlight") == ["000000"] and not is_light
