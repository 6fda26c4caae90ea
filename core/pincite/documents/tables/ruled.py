"""Tables whose cells are known: drawn, or seen by the layout model."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from statistics import fmean

from pincite.documents.model import Box, Line
from pincite.documents.page.boxes import on_one_row, shared_width
from pincite.documents.page.order import by_position
from pincite.documents.tables.model import Band, Entry, Table, is_row_of_dates, is_value
from pincite.documents.tables.spanning import spread

LONG_CELL = 350  # characters
MOST_HEADER_BANDS = 5


def ruled_tables(lines: list[Line]) -> Iterator[Table]:
    frames: dict[Box, dict[Box, list[Line]]] = defaultdict(lambda: defaultdict(list))
    for line in lines:
        if line.cell:
            frames[line.cell.frame][line.cell.box].append(line)
    for frame, cells in frames.items():
        entries = sorted((Entry(box, own) for box, own in cells.items()), key=lambda e: (e.box[1], e.box[0]))
        bands = [list(band) for _, band in groupby(entries, key=lambda e: e.box[1])]
        bands = [part for band in bands for part in _unruled_rows(band)]
        is_drawn = all(line.cell and line.cell.is_drawn for line in entries[0].lines)
        columns = max(map(len, bands))
        # A synopsis sets whole sections in two columns. They are read as the text that they are.
        if columns > 2 or (columns == 2 and max(len(entry.text) for entry in entries) <= LONG_CELL):
            count = _modelled_header(bands) or _header_bands(bands, columns)
            header = bands[:count]
            if not is_drawn:
                header = spread(header, [entry.box for entry in max(bands, key=len)])
            yield Table(frame, header, bands[count:], is_drawn)


def _unruled_rows(band: Band) -> list[Band]:
    """Many tables have rules between their columns and none between their rows."""
    first, others = band[0].lines, [line for entry in band[1:] for line in entry.lines]
    if len(first) < 2 or not others:
        return [band]
    starts = [
        row[0].box[1] - 1
        for row in by_position(first)
        if not row[0].text[0].islower()
        and row[0].text[0] != "("
        and sum(on_one_row(row[0].box, line.box) and is_value(line.text) for line in others) >= (len(band) - 1) / 2
    ]
    if len(starts) < 2:
        return [band]
    edges = [band[0].box[1], *starts[1:], max(entry.box[3] for entry in band)]
    return [
        [
            Entry((entry.box[0], top, entry.box[2], bottom), own)
            for entry in band
            if (own := [line for line in entry.lines if top <= (line.box[1] + line.box[3]) / 2 < bottom])
        ]
        for top, bottom in pairwise(edges)
    ]


def _modelled_header(bands: list[Band]) -> int:
    header = list(takewhile(lambda band: all(line.cell and line.cell.is_header for line in band[0].lines), bands))
    has_names = any(len(band) > 1 and not any(entry.is_value for entry in band) for band in header)
    return len(header) if has_names and len(header) < len(bands) else 0


def _header_bands(bands: list[Band], columns: int) -> int:
    """How many bands at the top name the columns. Where that is in doubt, none: a wrong label misleads."""
    start = next(place for place, band in enumerate(bands) if len(band) > 1)
    if start > 1 or start + 1 >= len(bands) or not _names_columns(bands[start], bands[start + 1 :], columns):
        return 0
    count = start + 1
    while count < min(MOST_HEADER_BANDS, len(bands) - 1) and _extends_header(bands[count], bands[:count], bands):
        count += 1
    return count


def _names_columns(band: Band, body: list[Band], columns: int) -> bool:
    if any(entry.is_mark or len(entry.text) > 120 for entry in band):
        return False
    below = [entry for other in body for entry in other[1:]]
    if is_row_of_dates(band) or (band[-1].bold and below and fmean(entry.bold for entry in below) < 0.7):
        return True
    if any(entry.text.endswith(":") for entry in band):  # a form
        return False
    if any(entry.is_value for entry in band):
        return any(entry.is_mark for entry in below)
    # In plain type, only a column of figures under a word shows that the word is a header.
    under = ([entry for entry in below if shared_width(entry.box, top.box) > 3] for top in band[1:])
    return columns > 2 and any(own and fmean(entry.is_value for entry in own) > 0.7 for own in under)


def _extends_header(band: Band, above: list[Band], bands: list[Band]) -> bool:
    if any(entry.is_mark or len(entry.text) > 80 for entry in band):
        return False
    if any(entry.box[3] > band[0].box[1] + 3 for other in above for entry in other):
        return True  # a header cell reaches down beside it
    if len(band) < 2:
        return False
    divides = any(sum(wide.box[0] - 3 < e.box[0] < wide.box[2] - 3 for e in band) > 1 for wide in above[-1][1:])
    # A schedule's "Visit" may be followed by "Week" and "Window".
    in_schedule = len(band) > 4 and any(entry.is_mark for other in bands for entry in other)
    return divides or in_schedule or all(entry.bold and not entry.is_value for entry in band[1:])
