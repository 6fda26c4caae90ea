"""From MuPDF's blocks, lines and spans to the page's lines."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from pincite.documents.model import REDACTED, Box, Line, Region
from pincite.documents.page import glyphs
from pincite.documents.page.boxes import holds, rounded, turned, union
from pincite.documents.page.grids import Grid, cell_among, find_grids
from pincite.documents.page.shapes import DARK, Shapes
from pincite.documents.page.splitting import cuts
from pincite.documents.page.visibility import Shades, Span, Visibility
from pincite.text.terms import UNSPACED

Blocks = list[dict[str, Any]]
SUPERSCRIPT, MONOSPACED, BOLD = 1, 8, 16  # MuPDF's flags of a span
WATERMARK_SIZE = 28
ONE_SIGN = 16  # points


@dataclass(frozen=True)
class Drawn:
    """A page as MuPDF reports it, which is before its rotation."""

    number: int
    size: tuple[float, float]
    rotation: int  # in quarter turns
    blocks: Blocks
    with_characters: Callable[[], Blocks]  # the same blocks, at three times the cost
    shapes: Shapes
    shades: Shades
    scrambled: set[str]  # fonts whose letters have wrong names
    tables: list[Region]  # that the layout model saw


class LineReader:
    def __init__(self, drawn: Drawn) -> None:
        self._drawn = drawn
        self._found = [
            (order, place, line)
            for order, block in enumerate(drawn.blocks)
            for place, line in enumerate(block.get("lines", ()))
            if len(line["spans"]) > 1 or not line["spans"][0]["text"].isspace()
        ]
        self._visibility = Visibility(drawn.shapes, drawn.shades, [(o, line["bbox"]) for o, _, line in self._found])
        self.upright = _main_direction([line for _, _, line in self._found])
        self._grids = find_grids([self._up(rule) for rule in drawn.shapes.rules])
        self._short_rules = [rule for rule in drawn.shapes.rules if rule[3] - rule[1] < rule[2] - rule[0] < ONE_SIGN]
        # A page that is mostly scrambled keeps its text, to be compared with its image.
        self.is_gibberish = bool(drawn.scrambled) and _share_in(drawn.scrambled, self._found) > 0.7
        self._unnamed = set() if self.is_gibberish else drawn.scrambled
        self.height = drawn.size[1 - self.upright % 2]

    def lines(self, with_characters: bool = False) -> Iterator[tuple[Line, list[Box]]]:
        """In drawing order. `with_characters` adds where each character is shown, spaces left out."""
        seen = set()
        for order, place, line in self._found:
            if line["spans"][0]["size"] > WATERMARK_SIZE and min(map(abs, line["dir"])) > 0.3:
                continue
            doubted, borders = self._visibility.doubts(line, order), self._borders_through(line["bbox"])
            if self._drawn.tables and _quarters(line) == self.upright:
                borders += self._cuts(self._drawn.with_characters()[order]["lines"][place])
            runs = [line["spans"]]
            underlines = self._underlines(line)
            if doubted or borders or underlines or with_characters:
                detailed = self._drawn.with_characters()[order]["lines"][place]
                runs = self._runs(detailed, order, doubted, borders, underlines)
            for spans in runs:
                read = self._line(spans, order, _quarters(line))
                if read is None:
                    continue
                key = read.text, read.box[0] // 3, read.box[1] // 3
                if key not in seen:  # some writers make bold type by drawing it twice
                    seen.add(key)
                    yield read, self._character_boxes(spans) if with_characters else []

    def made_up(self, text: str, box: Box, size: float) -> Line:
        """A line for something that is drawn without text, such as a tick."""
        up = self._up(box)
        return Line(self._drawn.number, -1, up, self._shown(box), text, size, False, cell_among(self._grids, up))

    def _runs(
        self, line: dict[str, Any], order: int, doubted: bool, borders: list[float], underlines: list[Box]
    ) -> list[list[Span]]:
        """The line's spans without what is hidden, apart for each cell that the line runs through."""

        def state(character: dict[str, Any], span: Span) -> tuple[int, str]:
            box = character["bbox"]
            up = self._up(box)
            fate = self._visibility.fate(box, span, line["bbox"], order) if doubted else "shown"
            return sum(x < (up[0] + up[2]) / 2 for x in borders), "shown" if character["c"].isspace() else fate

        runs: dict[int, list[Span]] = {}
        for span in line["spans"]:
            for (cell, fate), group in groupby(span["chars"], lambda character: state(character, span)):  # noqa: B023
                characters = [glyphs.with_underline(character, span, underlines) for character in group]
                box = union(character["bbox"] for character in characters)
                if fate == "redacted":
                    characters = [{"c": sign, "bbox": box} for sign in f" {REDACTED} "]
                if fate != "gone":
                    text = "".join(character["c"] for character in characters)
                    runs.setdefault(cell, []).append({**span, "chars": characters, "text": text, "bbox": box})
        return list(runs.values())

    def _line(self, spans: list[Span], order: int, quarters: int) -> Line | None:
        written = [span for span in spans if not span["text"].isspace()] if len(spans) > 1 else spans
        if not written:
            return None
        main, box = written[0], written[0]["bbox"]
        if len(written) > 1:
            main, box = max(written, key=lambda span: len(span["text"])), union([span["bbox"] for span in written])
        text = glyphs.clean("".join([self._text(span, spans) for span in spans]))
        if not text or (main["size"] < 1.5 and box[3] - box[1] < 1.5):
            return None
        cell = cell_among(self._grids, self._up(box)) if self._grids else None
        # The header of a page whose table lies on its side is still read as standing at the top.
        up = turned(box, self.upright if cell else quarters, self._drawn.size)
        bold = _is_bold(main) and sum(len(s["text"].strip()) for s in spans if not _is_bold(s)) <= 0.1 * len(text)
        size = round(main["size"], 1)
        is_code = bool(main["flags"] & MONOSPACED)
        askew = quarters != self.upright and not cell
        return Line(self._drawn.number, order, up, self._shown(box), text, size, bold, cell, askew, is_code)

    def _text(self, span: Span, line: list[Span]) -> str:
        text: str = span["text"]
        if span["font"] in self._unnamed:
            return glyphs.unnamed(text)
        if len(text) < 5 and glyphs.is_dingbat_font(span["font"]):
            return glyphs.as_dingbat(text, span["font"], starts_line=span is line[0])
        if span["flags"] & SUPERSCRIPT and span["size"] < 0.9 * max(other["size"] for other in line):
            return glyphs.raised(text)
        if len(text) < 10 and text.strip() in glyphs.REDACTION_CODES and self._is_on_dark(span["bbox"]):
            return f" {text} {REDACTED} "
        return glyphs.in_symbol_font(text) if span["font"] in ("Symbol", "SymbolMT") else text

    def _character_boxes(self, spans: list[Span]) -> list[Box]:
        return [self._shown(sign["bbox"]) for span in spans for sign in span["chars"] if not sign["c"].isspace()]

    def _is_on_dark(self, box: Box) -> bool:
        return any(fill.shade < 2 * DARK and holds(fill.box, box) for fill in self._drawn.shapes.fills)

    def _borders_through(self, box: Box) -> list[float]:
        if not self._grids:
            return []
        up = self._up(box)
        return [x for grid in self._grids if holds(grid.frame, up) for x in _crossing(grid, up)]

    def _underlines(self, line: dict[str, Any]) -> list[Box]:
        """Rules of one character's length, near a sign that they would change."""
        if not self._short_rules or all(glyphs.UNDERLINED.keys().isdisjoint(span["text"]) for span in line["spans"]):
            return []
        return [rule for rule in self._short_rules if line["bbox"][1] < rule[1] < line["bbox"][3] + 2]

    def _cuts(self, line: dict[str, Any]) -> list[float]:
        characters = [(sign["c"], self._up(sign["bbox"])) for span in line["spans"] for sign in span["chars"]]
        tables = [table for table in self._drawn.tables if holds(table.box, self._up(line["bbox"]))]
        return [x for table in tables for x in cuts(characters, line["spans"][0]["size"], table)]

    def _up(self, box: Box) -> Box:
        return turned(box, self.upright, self._drawn.size)

    def _shown(self, box: Box) -> Box:
        return rounded(turned(box, self._drawn.rotation, self._drawn.size))


def join_vertical_writing(blocks: Blocks) -> Blocks:
    """Japanese in columns can come as a line for each character."""
    found = [line for block in blocks for line in block.get("lines", ())]
    sample = found[:: 1 + len(found) // 20]
    if sum(bool(UNSPACED.fullmatch(_first_characters(line))) for line in sample) < max(5, len(sample) / 2):
        return blocks
    columns: list[dict[str, Any]] = []
    for line in found:
        box, last = line["bbox"], columns[-1]["bbox"] if columns else None
        if last and last[0] < (box[0] + box[2]) / 2 < last[2] and 0 < box[3] - last[3] < 3 * (box[2] - box[0]):
            columns[-1].update(bbox=union([last, box]), spans=columns[-1]["spans"] + line["spans"])
        else:
            columns.append({**line, "dir": (0, 1)})
    return [{"type": 0, "lines": columns}]


def _main_direction(lines: list[dict[str, Any]]) -> int:
    if all(line["dir"][0] == 1 for line in lines):
        return 0
    characters: Counter[int] = Counter()
    for line in lines:
        characters[_quarters(line)] += sum(len(span["text"]) for span in line["spans"])
    return characters.most_common(1)[0][0]


def _share_in(fonts: set[str], found: list[tuple[int, int, dict[str, Any]]]) -> float:
    spans = [span for _, _, line in found for span in line["spans"]]
    return sum(len(span["text"]) for span in spans if span["font"] in fonts) / sum(len(span["text"]) for span in spans)


def _is_bold(span: Span) -> bool:
    return bool(span["flags"] & BOLD) or "Bold" in span["font"]


def _first_characters(line: dict[str, Any]) -> str:
    span = line["spans"][0]
    return span.get("text") or "".join(character["c"] for character in span.get("chars", ())[:2])


def _crossing(grid: Grid, box: Box) -> list[float]:
    y = (box[1] + box[3]) / 2
    return [rule.at for rule in grid.down if box[0] + 4 < rule.at < box[2] - 4 and rule.start < y < rule.end]


def _quarters(line: dict[str, Any]) -> int:
    """How far the page must be turned clockwise for the line to stand upright."""
    x, y = line["dir"]
    if x == 1:
        return 0
    if abs(x) >= abs(y):
        return 0 if x > 0 else 2
    return 1 if y < 0 else 3
