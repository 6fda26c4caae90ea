"""What can be seen of a cell's value, under its font and its fill."""

from copy import copy
from typing import Any

from openpyxl.cell.rich_text import CellRichText
from openpyxl.cell.text import InlineFont
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils.escape import unescape

from pincite.documents.formats.cell_formats import displayed
from pincite.documents.formats.looks import as_seen, in_font, is_dark
from pincite.documents.formats.pieces import Run, tidy
from pincite.documents.model import REDACTED

BLACK, WHITE, OTHER = "000000", "FFFFFF", "808080"
_OF_THEME = {0: WHITE, 1: BLACK}


class CellLook:
    def __init__(self, cell: Any, is_painted: bool) -> None:
        """`is_painted` says that its sheet has rules or tables, which colour cells without their saying so."""
        self._code, self.is_bold = cell.number_format, bool(cell.font.b)
        pattern = getattr(cell.fill, "patternType", "gradient")
        unfilled = OTHER if pattern or is_painted else WHITE
        self._fill = _colour(cell.fill.fgColor) if pattern == "solid" else unfilled
        self._font = copy(cell.font)

    def shown(self, value: Any) -> str:
        """The parts of a text can each have their own font."""
        if isinstance(value, CellRichText):
            runs = [self._run(str(part), getattr(part, "font", self._font)) for part in value]
            text = "".join(run.text for run in as_seen(runs))
        else:
            text = self._run(displayed(value, self._code), self._font).text
        return tidy(unescape(text))  # Excel writes a carriage return as _x000D_

    def _run(self, text: str, font: Any) -> Run:
        colour = _colour(font.color)
        if font.strike or colour == self._fill == WHITE:
            return Run("")
        if self._fill == BLACK and is_dark(colour):
            return Run(f" {REDACTED} ")
        name = font.rFont if isinstance(font, InlineFont) else font.name
        return Run(in_font(text, name), underlined=bool(font.u), raised=font.vertAlign == "superscript")


def _colour(colour: Any) -> str:
    if colour is None or colour.type == "auto":
        return BLACK
    if colour.tint:
        return OTHER
    if colour.type == "theme":
        return _OF_THEME.get(colour.value, OTHER)
    if colour.type == "indexed":
        return str(COLOR_INDEX[colour.value][-6:]) if colour.value < len(COLOR_INDEX) else OTHER
    return str(colour.value[-6:].upper())
