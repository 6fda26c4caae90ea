"""A PDF of answers, each followed by the highlighted excerpts of its pages."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from html import escape
from math import ceil

from pincite.documents.model import Excerpt
from pincite.errors import UnreadableFileError
from pincite.exports.entries import NOT_ASKED, Entry, by_question
from pincite.exports.sources import HEADER, Source
from pincite.grids.model import Cell, Grid
from pincite.store.pages import Pages

QUESTIONS_A_TABLE = 4  # more would be too narrow to read
TABLE_WIDTH, NAME_WIDTH, CHARACTER_WIDTH = 680, 110, 4.6  # points, without the cells' padding
LINES_A_PAGE = 39
MOST_CHARACTERS = 400  # in a cell; the pages that follow have the rest
_LONG_WORD, _PIECE = re.compile(r"[!-\u052f]{21,}"), re.compile(r".{1,18}$|.{6,17}[_./-]|.{18}")

Block = str | Excerpt


def of_entries(title: str, entries: Sequence[Entry], sources: Sequence[Source], pages: Pages) -> bytes:
    blocks: list[Block] = [*_opening(title)]
    for entry in entries:
        blocks += [_tag("h2", entry.heading)] * (entry.heading != title)
        blocks += _entry(entry, pages)
    return pages.compose([*blocks, *_sources(sources)])


def of_grid(grid: Grid, sources: Sequence[Source], pages: Pages) -> bytes:
    """The table comes first, on pages that are turned."""
    blocks: list[Block] = []
    for question, entries in by_question(grid):
        blocks += [_tag("h1", question)] * bool(entries)
        for entry in entries:
            blocks += [_tag("h2", entry.heading), *_entry(entry, pages)]
    first, *others = list(_tables(grid)) or [""]
    return pages.compose([*blocks, *_sources(sources)], wide=["".join([*_opening(grid.title), first]), *others])


def _opening(title: str) -> list[str]:
    today = datetime.now()
    about = f"Evidence pack, {today.day} {today:%B %Y}. Pages are counted from the first page of each file."
    return [_tag("h1", title), _tag("p", about, "muted")]


def _entry(entry: Entry, pages: Pages) -> Iterator[Block]:
    yield from (_tag("p", remark, "own") for remark in entry.remarks)
    *said, caveats = entry.body.split("\n\n") if entry.answer.footnotes else (entry.body, "")
    yield from (_tag("p", line) for part in said for line in part.split("\n") if line)
    cited = [f"[{evidence.n}] {evidence.full_source}" for evidence in entry.answer.cited]
    yield from (_tag("p", line, "muted") for line in caveats.split("\n") if line and line not in cited)
    for source, evidence in zip(cited, entry.answer.cited, strict=True):
        yield _tag("h3", source)
        try:
            yield from pages.excerpts(evidence.content, evidence.marks)
        except UnreadableFileError as error:
            yield _tag("p", f"{error} The passage read: {evidence.text}")


def _tables(grid: Grid) -> Iterator[str]:
    """One for each page, so that every page has the questions at its head."""
    count = ceil(len(grid.columns) / QUESTIONS_A_TABLE)
    for part in range(count):
        columns = grid.columns[part * len(grid.columns) // count : (part + 1) * len(grid.columns) // count]
        width = (TABLE_WIDTH - NAME_WIDTH) // len(columns)
        header = "".join(f'<th style="width: {width}pt">{_narrow(column.question.text)}</th>' for column in columns)
        opening = f'<table><tr><th style="width: {NAME_WIDTH}pt">Document</th>{header}</tr>'
        room = LINES_A_PAGE - max(_lines(column.question.text, width) for column in columns)
        rows, lines = "", 0
        for row in grid.rows:
            cells = [grid.cell(row, column) for column in columns]
            height = 1 + max(_lines(row.name, NAME_WIDTH), *(1 + _lines(cell.text, width) for cell in cells))
            if rows and lines + height > room:
                yield f"{opening}{rows}</table>"
                rows, lines = "", 0
            rows, lines = f"{rows}<tr><th>{_narrow(row.name)}</th>{''.join(map(_cell, cells))}</tr>", lines + height
        yield f"{opening}{rows}</table>"


def _lines(text: str, width: int) -> int:
    return sum(ceil(len(line) * CHARACTER_WIDTH / width) for line in _broken(text).split("\n"))


def _cell(cell: Cell) -> str:
    return f'<td>{_narrow(cell.text or NOT_ASKED)}<br><span class="muted">{_text(cell.caption)}</span></td>'


def _broken(text: str) -> str:
    """MuPDF widens a column for a long word, and the table then runs off the page. It cuts a tall row too."""
    text = text[:MOST_CHARACTERS] + "…" * (len(text) > MOST_CHARACTERS)
    return _LONG_WORD.sub(lambda word: "\n".join(_PIECE.findall(word[0])), text)


def _narrow(text: str) -> str:
    return _text(_broken(text))


def _sources(sources: Sequence[Source]) -> Iterator[str]:
    yield _tag("h2", "Sources") * bool(sources)
    for name, *facts in sources:
        yield _tag("h3", name)
        yield _tag("p", "\n".join(map("{}: {}".format, HEADER[1:], facts, strict=False)), "muted")


def _tag(tag: str, text: str, role: str = "") -> str:
    return f'<{tag} class="{role}">{_text(text)}</{tag}>'


def _text(text: str) -> str:
    return escape(text).replace("\n", "<br>")
