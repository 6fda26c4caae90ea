"""Write a table's rows so that each can be understood without the others."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from pincite.documents.model import CELL_SEPARATOR, Line
from pincite.documents.page.boxes import shared_width
from pincite.documents.rows import Row, join_rows
from pincite.documents.structure.model import Value
from pincite.documents.tables.continuing import carry_over
from pincite.documents.tables.model import Band, Entry, Table, is_all_names, is_row_of_dates
from pincite.documents.tables.ruled import ruled_tables
from pincite.documents.tables.unruled import unruled_tables

LABEL_LENGTH = 90  # characters
REPEATED_LENGTH = 120  # of a cell that is repeated in each row that it spans
_COUNTER = re.compile(r"(?:study |timing of )?(?:day|week|month|year|hour|visit|cycle)s?\b", re.IGNORECASE)


def with_tables(pages: list[list[Row]]) -> list[list[Row]]:
    """The pages, with each table's rows where its first line was."""
    lines = [[line for row in rows for line in row.lines] for rows in pages]
    tables = [sorted([*ruled_tables(own), *unruled_tables(own)], key=lambda table: table.frame[1]) for own in lines]
    owners = [{id(line): table for table in found for line in table.lines} for found in tables]
    for (before, lines_before), (found, own) in pairwise(zip(tables, lines, strict=True)):
        if before and found:
            carry_over(before[-1], found[0], lines_before, own)
    every = [table for found in tables for table in found]
    numbers = dict(zip(map(id, every), accumulate(int(not table.goes_on) for table in every), strict=True))
    return [
        _written(own, owner, numbers) if owner else rows for rows, own, owner in zip(pages, lines, owners, strict=True)
    ]


def _written(lines: list[Line], owners: dict[int, Table], numbers: dict[int, int]) -> list[Row]:
    """`owners` has the table of each line, and `numbers` the number of each table until it is written."""
    rows, loose = list[Row](), list[Line]()
    for line in lines:
        table = owners.get(id(line))
        if table is None:
            loose.append(line)
        elif id(table) in numbers:
            rows += [*join_rows(loose), *_rows(table, numbers.pop(id(table)))]
            loose = []
    return rows + join_rows(loose)


def _rows(table: Table, number: int) -> Iterator[Row]:
    header, body = table.header or table.carried, table.body
    if table.header:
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
        elif len(entries) == 1 and not table.is_drawn and not entries[0].is_value:  # a subheading or a unit
            yield _row([("", entries[0])], number)
        else:
            yield _row([(_label(entry, header, entry is entries[0]), entry) for entry in entries], number, group)


def _is_new_header(band: Band, header: list[Band], body: list[Band]) -> bool:
    """Two tables in one frame: what follows must not stand under the first one's years."""
    if is_row_of_dates(band):
        return is_row_of_dates(header[-1])
    return is_all_names(band) and not body[0][-1].bold and band is not body[-1]


def _label(entry: Entry, header: list[Band], is_first: bool) -> str:
    parts = []
    for band in header:
        over = [other for other in band if _stands_over(other, entry)]
        names = [other.text for other in over]
        if not over or _is_title(band, header):
            continue
        name = ", ".join(names) if len(names) <= 4 else f"{names[0]} to {names[-1]}"
        # "Week" heads the first column, and 4 the cell's.
        counter = _COUNTER.match(band[0].text) if len(band) > 2 and any(e.text[0].isdigit() for e in band) else None
        if counter and is_first:
            return ""
        stub = band[0].text if len(band[0].text) < 25 or not counter else counter[0]
        parts.append(f"{stub} {name}" if counter and not name[0].isalpha() else name)
    if is_first and len(parts) > 1 and header[0][0].box[2] < entry.box[2] + 3:  # they name the header's own rows
        return ""
    while len(parts) > 1 and len(" ".join(parts)) > LABEL_LENGTH:
        parts.remove(max(parts, key=len))
    return " ".join(parts).rstrip(":")


def _stands_over(name: Entry, entry: Entry) -> bool:
    """A header from the page before may be off by a part of a column."""
    narrower = min(box[2] - box[0] for box in (name.box, entry.box))
    return shared_width(name.box, entry.box) > max(3, 0.3 * narrower)


def _is_title(band: Band, header: list[Band]) -> bool:
    """A title or a unit across the whole table tells no column from another."""
    names = max(header, key=len)[1:]
    return len(band) == 1 and len(names) > 1 and all(shared_width(band[0].box, name.box) > 3 for name in names)


def _row(cells: list[tuple[str, Entry]], table: int, group: str = "") -> Row:
    lines, labels = list[Line](), {}
    values = [Value("", group)] if group else []
    first_opening = f"{group}{CELL_SEPARATOR}" if group else ""
    for label, entry in cells:
        opening = CELL_SEPARATOR if lines else first_opening
        labels[len(lines)] = f"{opening}{label}: " if label else opening
        lines += entry.lines
        values.append(Value(label, entry.text))
    return Row(lines, labels, tuple(values), table)
