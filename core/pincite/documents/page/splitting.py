"""Where a line runs through several cells of a table that the layout model saw."""

from bisect import bisect
from itertools import pairwise
from typing import NamedTuple

from pincite.documents.model import Box, Region
from pincite.documents.page.boxes import centre, union
from pincite.documents.tables.model import is_value

WIDE_GAP = 0.65  # of the type's size; a space is half of that
CURRENCIES = ("$", "€", "£")


class _Word(NamedTuple):
    text: str
    box: Box


def cuts(characters: list[tuple[str, Box]], size: float, table: Region) -> list[float]:
    """Only between words, and never through a phrase that heads or spans several columns."""
    words = _words(characters)
    found = []
    for place, (before, word) in enumerate(pairwise(words), 1):
        if bisect(table.down, centre(before.box)[0]) == bisect(table.down, centre(word.box)[0]):
            continue
        is_wide = word.box[0] - before.box[2] > WIDE_GAP * size
        only_figures = not words[-1].text.endswith(",") and all(is_value(other.text) for other in words[place:])
        at_border = any(before.box[2] - 2 < x < word.box[0] + 2 for x in table.down)
        if is_wide or (only_figures and (at_border or is_value(before.text))):
            found.append((before.box[2] + word.box[0]) / 2)
    return found


def _words(characters: list[tuple[str, Box]]) -> list[_Word]:
    """An amount is one word with its sign."""
    words: list[_Word] = []
    after_space = True
    for sign, box in characters:
        if sign.isspace():
            after_space = True
            continue
        if not words or (after_space and sign != "%" and words[-1].text not in CURRENCIES):
            words.append(_Word(sign, box))
        else:
            words[-1] = _Word(words[-1].text + sign, union([words[-1].box, box]))
        after_space = False
    return words
