"""Which columns a header stands over, where no drawn border says so."""

from itertools import groupby

from pincite.documents.model import Box
from pincite.documents.page.boxes import centre, shared_width, union
from pincite.documents.tables.model import Band, Entry


def spread(header: list[Band], columns: list[Box]) -> list[Band]:
    """A header that is centred over several columns heads them all, though its words reach only the middle ones."""
    return [_spread(band, columns) for band in header]


def _spread(band: Band, columns: list[Box]) -> Band:
    over_values = [entry for entry in band if _middle(entry) > columns[0][2]]
    if not 0 < len(over_values) < len(columns) - 1:
        return band
    wide, slack = [], 0.3 * (columns[-1][2] - columns[1][0]) / len(columns[1:])
    for entry, own in groupby(columns[1:], lambda c: min(over_values, key=lambda e: abs(_middle(e) - centre(c)[0]))):
        left, _, right, _ = union(own)
        is_centred = abs(_middle(entry) - (left + right) / 2) < slack
        # Over a single middle column, only words that are wider than it can mean more.
        reaches = len(over_values) > 1 or sum(shared_width(entry.box, column) > 3 for column in columns) > 1
        if not (is_centred and reaches):
            return band
        wide.append(Entry((left, entry.box[1], right, entry.box[3]), entry.lines))
    return band[: len(band) - len(wide)] + wide if len(wide) == len(over_values) else band


def _middle(entry: Entry) -> float:
    return centre(union(line.box for line in entry.lines))[0]
