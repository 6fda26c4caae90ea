"""Tables and rows that a page break divides."""

from pincite.documents.model import Line
from pincite.documents.page.boxes import shared_width
from pincite.documents.tables.model import Band, Entry, Table

ALIGNED = 3  # points, between drawn borders
ROUGHLY = 30  # between the edges of tables that have none


def carry_over(before: Table, table: Table, lines_before: list[Line], lines: list[Line]) -> None:
    """Joins the first table of a page to the last of the page before, if they are one."""
    is_last = all(line.box[1] < before.frame[3] for line in lines_before)
    is_first = all(line.box[3] > table.frame[1] for line in lines)
    earlier, bands = before.header or before.carried, table.header + table.body
    if earlier and _names(bands[: len(earlier)]) == _names(earlier):
        table.goes_on, table.header, table.body = True, bands[: len(earlier)], bands[len(earlier) :]
    elif is_first and not _has_own_header(table, before) and _lines_up(table, before, is_last):
        table.goes_on, table.carried = True, earlier
        table.header, table.body = [], bands
    if table.goes_on and is_first and before.body and table.body:
        _mend_row(before.body[-1], table)


def _names(header: list[Band]) -> list[str]:
    return [entry.text for band in header for entry in band]


def _has_own_header(table: Table, before: Table) -> bool:
    shared = set(_names(table.header)) & set(_names(before.header or before.carried))
    return bool(table.header) and (bool(shared) or table.header[-1][-1].bold)


def _lines_up(table: Table, before: Table, is_last: bool) -> bool:
    earlier = [*before.carried, *before.header, *before.body]
    edges = [x for band in earlier for entry in band for x in entry.box[::2]]
    aligned = all(min(abs(entry.box[0] - x) for x in edges) < ALIGNED for band in table.body for entry in band)
    if aligned and abs(table.frame[2] - before.frame[2]) < ALIGNED:
        return is_last or bool(before.header or before.carried)
    own, columns = max(table.body, key=len, default=[]), max(earlier, key=len)
    if not is_last or table.is_drawn or len(own) != len(columns):
        return False
    is_as_wide = all(abs(table.frame[side] - before.frame[side]) < ROUGHLY for side in (0, 2))
    return is_as_wide and all(_above(entry, columns) is column for entry, column in zip(own, columns, strict=True))


def _mend_row(start: Band, table: Table) -> None:
    rest = table.body[0]
    pairs = [(_above(entry, start), entry) for entry in rest]
    if any(
        entry.is_value or shared_width(above.box, entry.box) < 0.7 * (entry.box[2] - entry.box[0])
        for above, entry in pairs
    ):
        return
    has_name = pairs[0][0] is start[0]
    runs_on = [_runs_on(above, entry) for above, entry in pairs]
    is_rest = runs_on[0] if has_name else any(runs_on) or len(rest) < len(start) - 1
    if is_rest:
        for above, entry in pairs:
            above.lines += entry.lines
            vars(above).pop("text", None)  # which is cached
        table.body.pop(0)


def _runs_on(above: Entry, entry: Entry) -> bool:
    """In a column whose cells all start in lower case, that is no sign."""
    starts_midway = entry.text.split()[0].islower() and not above.text[0].islower()
    return starts_midway and above.text[-1] not in ".!?"


def _above(entry: Entry, band: Band) -> Entry:
    return max(band, key=lambda other: shared_width(other.box, entry.box))
