"""From a table's cells to rows that have each value under its header."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from pincite import limits
from pincite.documents.formats.pieces import Picture, Piece, Prose, Row, Shown, Table, plain
from pincite.documents.model import CELL_SEPARATOR
from pincite.documents.structure.model import Value
from pincite.errors import UnreadableFileError

LONGEST_LABEL = 100
MOST_HEADER_ROWS = 4
_FIGURE = re.compile(r"\W{0,3}\d[\d\s.,:/'’-]*\W{0,3}(?:[^\W\d]{1,3}\W?)?")
_PERIOD = re.compile(r"(?:19|20)\d\d(?:[/-]\d{1,4}){0,2}|\d\d?[./-]\d\d?[./-]\d{2,4}")


@dataclass(eq=False, slots=True)
class Cell:
    """A merged cell stands in each of its places in the grid."""

    text: str
    is_bold: bool = False
    is_header: bool = False  # the source says so
    content: Sequence[Piece] = ()


Line = list[Cell]
EMPTY = Cell("")


def cell_of(content: list[Piece], is_header: bool = False) -> Cell:
    texts = []
    for piece in content:
        if isinstance(piece, Prose):
            texts.append(piece.text)
        elif isinstance(piece, Table):
            texts += [shown.text for row in piece.rows for shown in row.shown if shown.text]
    is_bold = bool(texts) and all(p.is_bold or p.kind == "heading" for p in content if isinstance(p, Prose))
    return Cell(" ".join(texts), is_bold, is_header, content)


def check_cell_count(cells: int) -> None:
    if cells > limits.CELLS:
        raise UnreadableFileError(f"The file is over the limit of {limits.CELLS:,} table cells. Split it.")


def filled(line: Iterable[Cell]) -> Line:
    return [cell for cell in dict.fromkeys(line) if cell.text]


def is_figure(cell: Cell) -> bool:
    return len(cell.text) < 40 and bool(_FIGURE.fullmatch(cell.text))


def table_or_layout(grid: list[Line]) -> list[Piece]:
    """Writers also use tables to frame text, or to place it side by side."""
    cells = list(dict.fromkeys(cell for line in grid for cell in line))
    has_header = any(cell.is_header for cell in cells)
    is_column = all(len(filled(line)) < 2 for line in grid)
    if not has_header and (is_column or any(map(_holds_sections, cells))):
        return [piece for cell in cells for piece in cell.content]
    pictures = [piece for cell in cells for piece in cell.content if isinstance(piece, Picture)]
    return [*table_of(grid), *pictures]


def table_of(grid: list[Line], expects_header: bool = False) -> list[Piece]:
    """With the title above it and the notes below it that stand in rows of their own."""
    grid = [line for line in grid if any(cell.text for cell in line)]
    width = max(map(len, grid), default=0)
    check_cell_count(width * len(grid))
    grid = [line + [EMPTY] * (width - len(line)) for line in grid]
    titles, notes = list[Piece](), list[Piece]()
    while len(grid) > 1 and _is_banner(grid[-1]):
        notes.insert(0, plain("note", grid.pop()[0].text))
    if len(grid) > 1 and _is_banner(grid[0]):
        titles.append(plain("caption", grid.pop(0)[0].text))
    return [*titles, Table(_rows(grid, _header_depth(grid, expects_header))), *notes] if grid else []


def _holds_sections(cell: Cell) -> bool:
    has_heading = any(isinstance(piece, Prose) and piece.kind == "heading" for piece in cell.content)
    return (has_heading and len(cell.content) > 1) or any(isinstance(piece, Table) for piece in cell.content)


def _is_banner(line: Line) -> bool:
    return len(line) > 1 and line[0] is line[-1] and bool(line[0].text)


def _header_depth(grid: list[Line], expected: bool) -> int:
    most = min(MOST_HEADER_ROWS, len(grid) - 1)
    depth = 0
    while depth < most and all(cell.is_header for cell in filled(grid[depth])) and not _is_banner(grid[depth]):
        depth += 1
    depth = depth or int(most > 0 and _looks_like_header(grid, expected))
    while 0 < depth < most and _divides(grid[depth], grid[depth - 1]):
        depth += 1
    return depth


def _looks_like_header(grid: list[Line], expected: bool) -> bool:
    first, body = filled(grid[0]), grid[1:20]
    if all(cell.is_bold for cell in first) and not all(cell.is_bold for line in body for cell in filled(line)):
        return True
    if any(is_figure(cell) and not _PERIOD.fullmatch(cell.text) for cell in first):
        return _counts_up([cell.text for cell in first[1:]]) and not is_figure(first[0])
    if any(_PERIOD.fullmatch(a.text) and _PERIOD.fullmatch(b.text) for a, b in zip(grid[0], grid[1], strict=True)):
        return False
    if expected:
        return True
    is_form = any(cell.text.endswith(":") for cell in first) or (first[0].is_bold and not first[-1].is_bold)
    if is_form or any(len(cell.text) > LONGEST_LABEL for cell in first):
        return False
    # Two columns are as often names with their values.
    return len(grid[0]) > 2 or (len(body) > 1 and all(is_figure(line[-1]) for line in body))


def _counts_up(texts: list[str]) -> bool:
    return len(texts) > 2 and texts == [str(number + 1) for number in range(len(texts))]


def _divides(line: Line, above: Line) -> bool:
    """Whether it names the columns under a header that spans them."""
    spans = [at for at in range(1, len(line)) if above[at] is above[at - 1] and above[at].text]
    is_divided = any(line[at] is not line[at - 1] and line[at].text and line[at - 1].text for at in spans)
    return is_divided and (line[0] is above[0] or not line[0].text or not above[0].text or line[0].is_bold)


def _rows(grid: list[Line], depth: int) -> list[Row]:
    headers = [" ".join(cell.text for cell in filled(line[at] for line in grid[:depth])) for at in range(len(grid[0]))]
    headers = [header.rstrip(":") for header in headers]
    rows, group, no_headers = [], "", [""] * len(headers)
    for place, line in enumerate(grid):
        above = grid[place - 1] if place else None
        if place < depth:
            rows.append(_row(line, above, no_headers, "", is_header=True))
        elif _is_banner(line):  # it names the rows under it
            group = line[0].text if len(line[0].text) <= LONGEST_LABEL else ""
            rows.append(_row(line, above, no_headers, ""))
        else:
            rows.append(_row(line, above, headers, group))
    return rows


def _row(line: Line, above: Line | None, headers: list[str], group: str, is_header: bool = False) -> Row:
    values, shown = [Value("", group)] if group else [], []
    end = len(group) if group else -len(CELL_SEPARATOR)
    for cell, same in groupby(range(len(line)), key=line.__getitem__):
        columns = list(same)
        is_carried = above is not None and above[columns[0]] is cell
        # A long text that spans rows or columns is said once.
        under = dict.fromkeys(headers[at] for at in columns) if len(cell.text) <= LONGEST_LABEL else None
        labels = under or ([] if is_carried else [headers[columns[0]]])
        for header in labels if cell.text else ():
            values.append(Value(header, cell.text))
            end += len(CELL_SEPARATOR) + (len(header) + 2 if header else 0) + len(cell.text)
        if cell.text:
            shown.append(Shown(cell.text if labels else "", len(columns), end))
        else:
            shown += [Shown("", 1, end)] * len(columns)
    return Row(tuple(values), shown, is_header)
