"""Pieces as the simplest HTML that shows them. MuPDF drops text from much of the HTML that people have."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from itertools import groupby

from PIL import Image

from pincite.documents.formats.pieces import PageBreak, Pdf, Picture, Piece, Prose, Row, Run, Table, tidy
from pincite.documents.formats.table_layout import COLUMN, WIDEST, TableLayout
from pincite.documents.pdf.writing import Sheet
from pincite.documents.structure.model import row_text

LONGEST_PARAGRAPH = 3000  # characters; MuPDF's time grows faster than the length of a paragraph or of a sheet
LONGEST_SHEET = 60_000
DEEPEST = 12  # levels that are indented further
TALLEST_PICTURE = 700  # points
_PART = re.compile(rf".{{1,{LONGEST_PARAGRAPH}}}(?: |$)|.{{{LONGEST_PARAGRAPH}}}")
_RIGHT_TO_LEFT = re.compile("[^A-Za-z]*[\u0590-\u08ff]")


def sheets_of(pieces: list[Piece]) -> Iterator[Sheet | bytes]:
    """What begins on a new page each: HTML, or an attached PDF."""
    for is_flow, group in groupby(pieces, key=lambda piece: not isinstance(piece, PageBreak | Pdf)):
        run = list(group)
        yield from _sheets(run) if is_flow else (piece.content for piece in run if isinstance(piece, Pdf))


def paragraph_spans(text: str) -> list[tuple[int, int]]:
    return [(0, len(text))] if len(text) <= LONGEST_PARAGRAPH else [part.span() for part in _PART.finditer(text)]


def _sheets(pieces: list[Piece]) -> Iterator[Sheet]:
    layouts = {id(piece): TableLayout(piece) for piece in pieces if isinstance(piece, Table)}
    width = max([COLUMN, *(layout.width for layout in layouts.values() if layout.width <= WIDEST)])
    sheet, length = Sheet([], {}, width), 0
    for piece in pieces:
        if isinstance(piece, Table):
            layout = layouts[id(piece)]
            parts = [(_table(rows, layout), number > 0) for number, rows in enumerate(layout.pages())]
        elif isinstance(piece, Prose):
            parts = [(html, False) for html in _prose(piece)]
        else:
            parts = [(_picture(piece, sheet.pictures), False)] if isinstance(piece, Picture) else []
        for html, opens_page in parts:
            if opens_page or (length > LONGEST_SHEET and not isinstance(piece, Picture)):
                yield sheet
                sheet, length = Sheet([], {}, width), 0
            sheet.html.append(html)
            length += len(html)
    yield sheet


def _prose(prose: Prose) -> list[str]:
    tag = f"h{prose.level if prose.level < 5 else 4}" if prose.kind == "heading" else "p"
    steps = 0 if prose.kind == "heading" or not prose.level else min(DEEPEST, prose.level) + (prose.kind != "item")
    direction = ' dir="rtl"' if _RIGHT_TO_LEFT.match(prose.text) else ""
    opening = f'<{tag} class="{prose.kind}" style="margin-left: {14 * steps}pt"{direction}>'
    if len(prose.text) > LONGEST_PARAGRAPH or not any(run.bold or run.italic for run in prose.runs):
        return [f"{opening}{_as_html(prose.text[start:end])}</{tag}>" for start, end in paragraph_spans(prose.text)]
    alike = groupby(prose.runs, key=lambda run: run[1:])
    runs = (Run("".join(run.text for run in group), *style) for style, group in alike)
    return [f"{opening}{''.join(map(_run, runs))}</{tag}>"]


def _as_html(text: str) -> str:
    """MuPDF resolves entities twice, so one that the text speaks of is kept apart by a space of no width."""
    return escape(re.sub(r"&(?=#?\w+;)", "&\u200b", text) if "&" in text else text)


def _run(run: Run) -> str:
    html = " " * run.text[:1].isspace() + _as_html(tidy(run.text)) + " " * run.text[-1:].isspace()
    html = f"<i>{html}</i>" if run.italic else html
    return f"<b>{html}</b>" if run.bold else html


def _table(rows: list[Row], layout: TableLayout) -> str:
    html, columns = [], "".join(f'<col style="width: {width:.1f}pt"/>' for width in layout.columns)
    for fits, group in groupby(rows, key=layout.fits):
        if fits:
            html.append(f"<table>{columns}{''.join(map(_row, group))}</table>")
        else:
            html += [part for row in group for part in _prose(Prose("row", [Run(row_text(row.values))]))]
    return "".join(html)


def _row(row: Row) -> str:
    tag = "th" if row.is_header else "td"
    return f"<tr>{''.join(f'<{tag} colspan={one.columns}>{_as_html(one.text)}</{tag}>' for one in row.shown)}</tr>"


def _picture(picture: Picture, files: dict[str, bytes]) -> str:
    """Nothing for a drawing, or for one that is damaged or too large."""
    with suppress(OSError, Image.DecompressionBombError):
        image = Image.open(io.BytesIO(picture.content), formats=["PNG", "JPEG", "GIF", "BMP", "TIFF"])
        name = str(len(files))
        files[name] = picture.content
        scale = min((picture.width or 0.75 * image.width) / image.width, COLUMN / image.width)
        scale = min(scale, TALLEST_PICTURE / image.height)
        size = f"width: {image.width * scale:.1f}pt; height: {image.height * scale:.1f}pt"
        return f'<p><img src="{name}" style="{size}"/></p>'
    return ""
