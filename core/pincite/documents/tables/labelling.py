"""Write a table's rows so that each can be understood without the others."""

import re
from collections.abc import Iterator

from pincite.documents.model import CELL_SEPARATOR, Line
from pincite.documents.page.boxes import shared_width
from pincite.documents.rows import Row, join_rows
from pincite.documents.structure.model import Value
from pincite.documents.tables.model import Band, Entry, Table, is_row_of_dates
from pincite.documents.tables.ruled import ruled_tables
from pincite.documents.tables.unruled import unruled_tables

LABEL_LENGTH = 70  # characters
REPEATED_LENGTH = 120  # of a cell that is repeated in each row that it spans
_COUNTER = re.compile(r"(?:study |timing of )?(?:day|week|month|year|hour|visit|cycle)s?\b", re.IGNORECASE)


def with_tables(pages: list[list[Row]]) -> list[list[Row]]:
    """The pages, with each table's rows where its first line was."""
    written = []
    before: Table | None = None
    count = 0
    for rows in pages:
        lines = [line for row in rows for line in row.lines]
        tables = sorted([*ruled_tables(lines), *unruled_tables(lines)], key=lambda table: table.frame[1])
        carried = before.header if before and tables and _continues(tables[0], before, lines) else None
        goes_on = bool(carried or (before and tables and _repeats_header(tables[0], before)))
        numbers = range(count + 1 - goes_on, count + 1 - goes_on + len(tables))
        count += len(tables) - goes_on
        owner = {id(line): place for place, table in enumerate(tables) for line in table.lines}
        page, loose, done = list[Row](), list[Line](), set[int]()
        for line in lines if tables else ():
            place = owner.get(id(line))
            if place is None:
                loose.append(line)
            elif place not in done:
                done.add(place)
                page += [*join_rows(loose), *_rows(tables[place], carried if place == 0 else None, numbers[place])]
                loose = []
        written.append(page + join_rows(loose) if tables else rows)
        before = tables[-1] if tables else None
        if before and carried and len(tables) == 1:
            before = Table(before.frame, carried, [])
    return written


def _repeats_header(table: Table, before: Table) -> bool:
    own, earlier = ([entry.text for band in one.header for entry in band] for one in (table, before))
    return bool(own) and own == earlier


def _continues(table: Table, before: Table, lines: list[Line]) -> bool:
    """Whether it goes on from the page before without repeating its header."""
    if not before.header or any(line.box[3] < table.frame[1] for line in lines):
        return False
    edges = [x for band in (*before.header, *before.body) for entry in band for x in entry.box[::2]]
    aligned = all(min(abs(entry.box[0] - x) for x in edges) < 3 for band in table.body for entry in band)
    names = {entry.text for band in before.header for entry in band}
    own = [entry for band in table.header for entry in band]
    has_own_header = any(entry.text in names for entry in own) or (bool(own) and own[-1].bold)
    return aligned and abs(table.frame[2] - before.frame[2]) < 3 and not has_own_header


def _rows(table: Table, carried: list[Band] | None, number: int) -> Iterator[Row]:
    header, body = (carried, table.header + table.body) if carried else (table.header, table.body)
    if header and not carried:
        yield _row([("", entry) for band in header for entry in band], number)
    group, spanning = "", list[Entry]()
    for band in body:
        if header and _is_new_header(band, header, body):
            header, group = [band], ""
            yield _row([("", entry) for entry in band], number)
            continue
        spanning = [entry for entry in spanning if entry.box[3] > band[0].box[1] + 3 and entry.lines[0].cell]
        entries = sorted([*spanning, *band], key=lambda entry: entry.box[0])
        spanning += [entry for entry in band if len(entry.text) <= REPEATED_LENGTH]
        if len(entries) == 1 and entries[0].box[2] - entries[0].box[0] > 0.8 * (table.frame[2] - table.frame[0]):
            group = entries[0].text if len(entries[0].text) <= LABEL_LENGTH else ""
            yield from join_rows(entries[0].lines)
        else:
            yield _row([(_label(entry, header, entry is entries[0]), entry) for entry in entries], number, group)


def _is_new_header(band: Band, header: list[Band], body: list[Band]) -> bool:
    """Two tables in one frame: what follows must not stand under the first one's years."""
    if is_row_of_dates(band):
        return is_row_of_dates(header[-1])
    stands_out = len(band) > 2 and all(entry.bold and not entry.is_value for entry in band)
    return stands_out and not body[0][-1].bold and band is not body[-1]


def _label(entry: Entry, header: list[Band], is_first: bool) -> str:
    parts = []
    for band in header:
        over = [other for other in band if shared_width(other.box, entry.box) > 3]
        names = [other.text for other in over]
        if not over or (len(band) == 1 and band is header[0] and len(header) > 1 and entry.lines[0].cell):
            continue  # a title across the table
        name = ", ".join(names) if len(names) <= 4 else f"{names[0]} to {names[-1]}"
        # "Week" heads the first column, and 4 the cell's.
        counter = _COUNTER.match(band[0].text) if len(band) > 2 and any(e.text[0].isdigit() for e in band) else None
        if counter and is_first:
            return ""
        stub = band[0].text if len(band[0].text) < 25 or not counter else counter[0]
        parts.append(f"{stub} {name}" if counter and not name[0].isalpha() else name)
    if is_first and len(parts) > 1:
        return ""
    while len(parts) > 1 and len(" ".join(parts)) > LABEL_LENGTH:
        parts.remove(max(parts, key=len))
    return " ".join(parts).rstrip(":")


def _row(cells: list[tuple[str, Entry]], table: int, group: str = "") -> Row:
    lines, labels = list[Line](), {}
    for label, entry in cells:
        opening = CELL_SEPARATOR if lines else f"{group}{CELL_SEPARATOR}" if group else ""
        labels[len(lines)] = f"{opening}{label}: " if label else opening
        lines += entry.lines
    values = [Value("", group)] * bool(group) + [Value(label, entry.text) for label, entry in cells]
    return Row(lines, labels, tuple(values), table)
