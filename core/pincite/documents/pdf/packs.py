"""Make a PDF to hand over: text, pictures of excerpts, and page numbers."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import pymupdf

from pincite.documents.model import Excerpt
from pincite.documents.pdf.pictures import picture_of
from pincite.documents.pdf.writing import A4, AROUND_TEXT, MARGIN, Sheet, compact, laid_out

EXCERPT_SCALE = 2.0  # pixels a point
SHORT = 1000  # characters of HTML that are sure to fit on a page
STYLE = """
    * { font-family: sans-serif; overflow-wrap: break-word; } p { font-size: 10pt; margin: 0 0 4pt; }
    h1 { font-size: 16pt; margin: 18pt 0 6pt; } h2 { font-size: 12pt; margin: 14pt 0 5pt; }
    h3 { font-size: 9pt; margin: 8pt 0 3pt; }
    .muted { font-size: 8.5pt; color: #555; } .own { font-weight: bold; color: #1c4fa8; }
    table { border-collapse: collapse; margin: 8pt 0; font-size: 9pt; }
    td, th { border: 0.5pt solid #999; padding: 3pt; text-align: left; vertical-align: top; }
    table.together, td.together { border: none; margin: 0; padding: 0; width: 468pt; }
"""


def compose(blocks: Sequence[str | Excerpt], wide: Sequence[str] = ()) -> bytes:
    """From pieces of HTML and excerpts. Each of `wide` comes before them, on turned pages of its own."""
    pictures, html = {}, []
    for index, block in enumerate(blocks):
        if isinstance(block, str):
            html.append(_printable(block))
        else:
            picture = picture_of(block, EXCERPT_SCALE)
            pictures[f"{index}.png"] = picture.tobytes("png")
            scale = min(1 / EXCERPT_SCALE, (A4[0] - 130) / picture.width, (A4[1] - 280) / picture.height)
            size = f'width="{picture.width * scale:.0f}" height="{picture.height * scale:.0f}"'
            html.append(f'<p><img src="{index}.png" {size}/></p>')
    sheets = [Sheet([_printable(one)], {}, A4[1] - AROUND_TEXT, A4[0]) for one in wide]
    if any(html):
        sheets.append(Sheet(list(_headings_attached(html)), pictures, A4[0] - AROUND_TEXT))
    with laid_out(sheets, STYLE) as document:
        _mend_character_maps(document)
        for page in document:
            where = (MARGIN + 12, page.rect.height - MARGIN / 2)
            page.insert_text(where, f"Page {page.number + 1} of {len(document)}", fontsize=8, color=(0.35,) * 3)
        return compact(document)


def _headings_attached(html: Sequence[str]) -> Iterator[str]:
    """So that no page ends in a heading. A table's row is the one thing that MuPDF keeps together."""
    waiting = ""
    for piece in html:
        if piece.startswith("<h"):
            waiting += piece
            continue
        whole, is_short = waiting + piece, waiting and len(waiting + piece) < SHORT
        yield f'<table class="together"><tr><td class="together">{whole}</td></tr></table>' if is_short else whole
        waiting = ""
    yield waiting


def _printable(html: str) -> str:
    return re.sub(r"[^\x00-\u024f]", lambda found: _drawn_or_named(found[0]), html)


@cache
def _drawn_or_named(character: str) -> str:
    """MuPDF's fonts lack the newer emoji, and would leave a gap."""
    if pymupdf.Font("helv").has_glyph(ord(character), fallback=True):
        return character
    if unicodedata.category(character) in ("Mn", "Sk", "Cf"):  # it only tints or joins its neighbours
        return ""
    return f"[{unicodedata.name(character, f'U+{ord(character):X}').lower()}]"


def _mend_character_maps(document: Any) -> None:
    """MuPDF writes a character past U+FFFF as its number, where PDF wants UTF-16. It is then copied as a letter."""

    def as_utf_16(number: re.Match[bytes]) -> bytes:
        return b"<%s>" % chr(int(number[1], 16)).encode("utf-16-be").hex().encode()

    for font in {font[0] for page in document for font in page.get_fonts()}:
        kind, reference = document.xref_get_key(font, "ToUnicode")
        if kind == "xref":
            stream = int(reference.split()[0])
            document.update_stream(stream, re.sub(rb"<([0-9a-f]{5,6})>", as_utf_16, document.xref_stream(stream)))
