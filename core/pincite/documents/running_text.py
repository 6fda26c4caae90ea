"""Running headers and footers: rows that return, at the same height, at the edge of nearby pages."""

import re
from collections import Counter, defaultdict
from itertools import takewhile

from pincite.documents.model import Line
from pincite.documents.page.boxes import shared_width
from pincite.documents.rows import Row

MARGIN = 0.17  # of the page's height
OUTERMOST = 0.07
NEARBY = 6  # pages
FOOTER_ROWS = 6
_CONTINUED = re.compile(r"\W*\bcont(?:inued|'d|\.)\)?$", re.IGNORECASE)
_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"(?:page|p\.) ?\d+(?: ?(?:of|/) ?\d+)?|[ivxl]{1,6}", re.IGNORECASE)


def split_running_text(pages: list[list[Row]], heights: list[float]) -> tuple[list[list[Row]], list[Row]]:
    """The pages without their headers and footers, and the rows taken from them."""
    edges = [_edges(rows, height) for rows, height in zip(pages, heights, strict=True)]
    seen: dict[tuple[str, int], dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    titles: dict[str, float] = {}  # the largest type in which each stands at the top of a page
    for top, bottom in edges:
        for row in (*top, *bottom):
            for key in _keys(row):
                seen[key][row.page].append(row.top)
        for row in top:
            titles[row.text] = max(row.size, titles.get(row.text, 0))

    in_body = _pages_with_in_body(pages, edges)
    needed = 1 if len(pages) == 2 else 2

    def returns(row: Row) -> bool:
        keys = _keys(row)
        # On a turned page the header stands at another height, so ever-present text need not line up.
        if any(len(seen[key]) > max(5, len(pages) / 2) for key in keys):
            return True
        if MARGIN < row.top / heights[row.page - 1] < 1 - MARGIN:
            return False
        repeats_title = titles.get(_CONTINUED.sub("", row.text), 0) > 1.4 * row.size
        if _PAGE_NUMBER.fullmatch(row.text) or (repeats_title and row.top < OUTERMOST * heights[row.page - 1]):
            return True
        if in_body[row.text] > max(needed, len(seen[row.text, 0])):  # a "Warning" that the breaks happen to meet
            return False
        nearby = [page for page in range(row.page - NEARBY, row.page + NEARBY + 1) if page != row.page]
        return any(
            sum(any(abs(top - row.top) < 4 for top in seen[key].get(page, ())) for page in nearby) >= needed
            for key in keys
            if len(seen[key]) > needed
        )

    running: list[Row] = []
    for edge in (edge for pair in edges for edge in pair):
        # Peel inwards: text under a row that does not return is the page's own.
        own = next((row for row in edge if not returns(row)), None)
        outside = list(takewhile(lambda row: row is not own, edge))  # noqa: B023
        beside = [row for row in edge[len(outside) :] if own and abs(row.top - own.top) < 4 and returns(row)]
        running += [row for row in outside + beside if not (own and _heads_column(row, edge))]
    dropped = set(map(id, running))
    # Where a repeated sentence is all that a page holds, it is content, not a header.
    kept = [[row for row in rows if id(row) not in dropped] or _sentences(rows) for rows in pages]
    dropped -= {id(row) for rows in kept for row in rows}
    return kept, [row for row in running if id(row) in dropped]


def _pages_with_in_body(pages: list[list[Row]], edges: list[tuple[list[Row], list[Row]]]) -> Counter[str]:
    """For each wording. A bare number may be a cell on one page and the page's number on another."""
    at_edge = {id(row) for top, bottom in edges for row in (*top, *bottom)}
    own = ({row.text for row in rows if id(row) not in at_edge} for rows in pages)
    return Counter(text for texts in own for text in texts if any(map(str.isalpha, text)))


def _edges(rows: list[Row], height: float) -> tuple[list[Row], list[Row]]:
    """The rows of the top and bottom margins, outermost first, and the small print in which the page's text ends."""
    ordered = sorted(rows, key=lambda row: row.top)
    top = [row for row in ordered if row.bottom < MARGIN * height]
    upwards = [row for row in reversed(ordered) if row.bottom >= MARGIN * height]
    largest = max((row.size for row in upwards[: 2 * FOOTER_ROWS]), default=0)
    in_margin = sum(row.top > (1 - MARGIN) * height for row in upwards)
    small = takewhile(lambda row: row.size < largest - 1, upwards[in_margin:FOOTER_ROWS])
    return _above_tables(top, ordered, height), [*upwards[:in_margin], *small]


def _above_tables(top: list[Row], rows: list[Row], height: float) -> list[Row]:
    """A long table's header returns on each page too, but over columns that go on below it."""
    cells = {line.cell for row in rows for line in row.lines if line.cell} if any(r.lines[0].cell for r in top) else ()
    in_body = [cell for cell in cells if cell.box[1] < (1 - MARGIN) * height and cell.box[3] > 1.5 * MARGIN * height]
    bands = Counter((cell.frame, cell.box[1]) for cell in in_body)
    tables = {frame for (frame, _), count in bands.items() if count > 1}
    for place, row in enumerate(top):
        cell = row.lines[0].cell
        if (cell and cell.frame in tables) or _stands_over_columns(row, rows):
            return [above for above in top[:place] if row.top - above.bottom > 0.3 * row.size]
    return top


def _heads_column(row: Row, edge: list[Row]) -> bool:
    """Whether it is the first of two lines in a table's bold header."""
    under = [other for other in edge if row.top + 4 < other.top < row.bottom + 0.3 * row.size] if row.bold else []
    return sum(len(other.lines) for other in under if other.bold and other.size == row.size) > 2


def _stands_over_columns(row: Row, rows: list[Row]) -> bool:
    if len(row.lines) < 3:
        return False
    under = [other for other in rows if other.top > row.top and len(other.lines) == len(row.lines)]
    lined_up = [other for other in under if min(map(_overlap, row.lines, other.lines, strict=False)) > 0]
    return len(lined_up) > 3 and lined_up[0].top - row.bottom < 2 * row.size


def _overlap(a: Line, b: Line) -> float:
    return shared_width(a.box, b.box)


def _keys(row: Row) -> list[tuple[str, int]]:
    """Only a number that counts along with the pages may differ: "Dose 10 mg" is not "Dose 20 mg"."""
    text = row.text
    counted = [(f"{text[: n.start()]}#{text[n.end() :]}", int(n[0][:9]) - row.page) for n in _NUMBER.finditer(text)]
    return [(text, 0), *counted]


def _sentences(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.text.endswith(".") and len(row.text) > 40]
