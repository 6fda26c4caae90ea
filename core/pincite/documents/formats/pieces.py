"""What a source file holds, in reading order. The tree and the pages are both made from these."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from pincite.documents.page.glyphs import clean
from pincite.documents.structure.model import BlockKind, Value

_TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_SIGNS = re.compile("[\u3300-\u33ff\U00010000-\U0001ffff]")


class Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    raised: bool = False


@dataclass
class Prose:
    kind: BlockKind
    runs: list[Run]
    level: int = 0  # a heading's or an item's; of a paragraph, that of the item it stands in
    text: str = field(init=False)

    def __post_init__(self) -> None:
        self.text = tidy("".join(run.text for run in self.runs))

    @property
    def is_bold(self) -> bool:
        return all(run.bold for run in self.runs if any(map(str.isalpha, run.text))) and any(r.bold for r in self.runs)


class Shown(NamedTuple):
    """A place in a row as the page shows it."""

    text: str
    columns: int
    end: int  # in the row's text


@dataclass(eq=False)
class Row:
    values: tuple[Value, ...]
    shown: list[Shown]
    is_header: bool = False


@dataclass
class Table:
    rows: list[Row]


class Picture(NamedTuple):
    content: bytes
    width: float | None = None  # in points, where the source says it


class Pdf(NamedTuple):
    """An attached one. It keeps its own pages."""

    content: bytes


class PageBreak:
    pass


Piece = Prose | Table | Picture | Pdf | PageBreak


def plain(kind: BlockKind, text: str, level: int = 0) -> Prose:
    return Prose(kind, [Run(text)], level)


def tidy(text: str) -> str:
    """On one line, with accents joined to their letters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    text = _TERMINAL_COLOURS.sub("", text).replace("\u00ad", "")
    return unicodedata.normalize("NFC", clean(_SIGNS.sub(_spelt_out, text)))


def _spelt_out(found: re.Match[str]) -> str:
    """MuPDF would set these as other characters, or as none, and nobody types them in a question."""
    sign = unicodedata.normalize("NFKC", found[0])
    return sign if sign != found[0] or sign.isalpha() else f"({unicodedata.name(sign, '?').lower()})"
