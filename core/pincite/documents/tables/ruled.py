"""Tables whose cells are known: drawn, or seen by the layout model."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import fmean

from pincite.documents.model import Box, Line
from pincite.documents.page.boxes import centre, on_one_row, shared_width
from pincite.documents.page.order import by_position
from pincite.documents.tables.model import Band, Entry, Table, is_all_names, is_row_of_dates, is_value, stand_apart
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
        entries = _unruled_columns(_unruled_headers(entries))
        bands = [list(band) for _, band in groupby(entries, key=lambda e: e.box[1])]
        bands = [part for band in bands for part in _unruled_rows(band)]
        is_drawn = all(line.cell and line.cell.is_drawn for line in entries[0].lines)
        columns = max(map(len, bands))
        # A synopsis sets whole sections in two columns. They are read as the text that they are.
        if columns > 2 or (columns == 2 and max(len(entry.text) for entry in entries) <= LONG_CELL):
            count = (0 if is_drawn else _above_figures(bands, frame)) or _header_bands(bands, columns)
            header = bands[:count]
            if not is_drawn:
                header = spread(header, [entry.box for entry in max(bands[count:] or bands, key=len)])
            yield Table(frame, header, bands[count:], is_drawn)


def _unruled_headers(entries: list[Entry]) -> list[Entry]:
    """The rules between the columns may stop short of their headers."""
    edges = sorted({entry.box[0] for entry in entries})
    tops = sorted({entry.box[1] for entry in entries})[:3]
    parts = [part for entry in entries for part in (_by_edges(entry, edges) if entry.box[1] in tops else [entry])]
    return sorted(parts, key=lambda entry: (entry.box[1], entry.box[0]))


def _by_edges(entry: Entry, edges: list[float]) -> list[Entry]:
    """What stands above the names in their cell heads them all."""
    *above, names = by_position(entry.lines)
    borders = [x for x in edges if any(a.box[2] < x < b.box[0] for a, b in pairwise(names) if stand_apart(a, b))]
    if not borders or len(borders) != len(names) - 1 or any(len(row) > 1 for row in above):
        return [entry]
    left, top, right, bottom = entry.box
    split = names[0].box[1] if above else top
    title = [Entry((left, top, right, split), [row[0] for row in above])] if above else []
    return title + _divided(Entry((left, split, right, bottom), names), [left, *borders, right])


def _unruled_columns(entries: list[Entry]) -> list[Entry]:
    """Columns of figures, such as MIN, TYP and MAX, may have no rules between them. Their headers show them."""
    for head in [entry for entry in entries if entry.box[1] == entries[0].box[1]]:
        gaps = [(a.box[2] + b.box[0]) / 2 for a, b in pairwise(head.lines) if stand_apart(a, b)]
        under = [entry for entry in entries if entry.box[::2] == head.box[::2]] if gaps else []
        lines = [line for entry in under[1:] for line in entry.lines]
        if lines and len(gaps) == len(head.lines) - 1 and fmean(is_value(line.text) for line in lines) > 0.6:
            borders = [head.box[0], *gaps, head.box[2]]
            entries = [part for e in entries for part in (_divided(e, borders) if e in under else [e])]
    return entries


def _divided(entry: Entry, borders: list[float]) -> list[Entry]:
    parts: dict[int, list[Line]] = defaultdict(list)
    for line in entry.lines:
        parts[bisect(borders[1:-1], centre(line.box)[0])].append(line)
    return [Entry((borders[n], entry.box[1], borders[n + 1], entry.box[3]), parts[n]) for n in sorted(parts)]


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
    return [_between(top, bottom, band) for top, bottom in pairwise(edges)]


def _between(top: float, bottom: float, band: Band) -> Band:
    part = []
    for entry in band:
        if lines := [line for line in entry.lines if top <= (line.box[1] + line.box[3]) / 2 < bottom]:
            part.append(Entry((entry.box[0], top, entry.box[2], bottom), lines))
    return part


def _above_figures(bands: list[Band], frame: Box) -> int:
    """Without rules, the header is what stands above the first figures or the first subheading."""
    first_column = min(entry.box[2] for band in bands for entry in band)
    has_stub = False
    for count, band in enumerate(bands[: MOST_HEADER_BANDS + 1]):
        in_first = band[0].box[0] == frame[0] and band[0].box[2] == first_column
        is_subheading = len(band) == 1 and (in_first or (has_stub and band[0].text[0] != "("))
        if sum(entry.is_value for entry in band) >= len(band) / 3 or is_subheading or (in_first and has_stub):
            has_figures = fmean(any(entry.is_value for entry in other) for other in bands[count:]) > 0.4
            is_form = any(entry.text.endswith(":") for other in bands[:count] for entry in other)
            return count if has_figures and not is_form and any(len(other) > 1 for other in bands[:count]) else 0
        has_stub |= in_first
    return 0


def _header_bands(bands: list[Band], columns: int) -> int:
    """How many bands at the top name the columns. Where that is in doubt, none: a wrong label misleads."""
    start = next(place for place, band in enumerate(bands) if len(band) > 1)
    if start <= 1 and all(len(band) == 1 for band in bands[start + 1 :]) and is_all_names(bands[start]):
        return start + 1  # its rows are on the next page
    if start > 1 or start + 1 >= len(bands) or not _names_columns(bands[start], bands[start + 1 :], columns):
        return 0
    count = start + 1
    while count < min(MOST_HEADER_BANDS, len(bands) - 1) and _extends_header(bands[count], bands[:count], bands):
        count += 1
    return count


def _names_columns(band: Band, body: list[Band], columns: int) -> bool:
    is_form = band[0].text.endswith(":") and sum(other[0].text.endswith(":") for other in body) > len(body) / 2
    if is_form or any(entry.is_mark or len(entry.text) > 120 for entry in band):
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
    has_marks = any(entry.is_mark for other in bands for entry in other)
    in_schedule = len(band) > 4 and has_marks
    heads = [entry.box[::2] for entry in above[-1]]
    if not has_marks and any(entry.is_value and entry.box[::2] in heads for entry in band):
        return False  # a figure under a header of its own width is the table's first
    return divides or in_schedule or all(entry.bold and not entry.is_value for entry in band[1:])
