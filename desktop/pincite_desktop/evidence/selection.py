"""A run of selected words, on one page or across several."""

from collections.abc import Mapping
from itertools import groupby

from pincite import Word

Place = tuple[int, int]  # a page, and a word's index on it
Words = Mapping[int, list[Word]]  # by page


def nearest_word(words: list[Word], x: float, y: float) -> int:
    def distance(index: int) -> float:
        left, top, right, bottom = words[index].box
        return max(left - x, 0, x - right) + 10 * max(top - y, 0, y - bottom)  # staying on the line matters most

    return min(range(len(words)), key=distance)


def next_word(pages: Words, place: Place, by: int) -> Place:
    """`by` is 1 or -1. It stays where the words end."""
    page, index = place
    if 0 <= index + by < len(pages[page]):
        return page, index + by
    if beyond := pages.get(page + by):
        return page + by, 0 if by > 0 else len(beyond) - 1
    return place


def line_end(pages: Words, place: Place, by: int) -> Place:
    """The last word of its line, or with -1 the first."""
    page, index = place
    words = pages[page]
    while 0 <= index + by < len(words) and words[index + by].line == words[index].line:
        index += by
    return page, index


def words_between(pages: Words, one: Place, other: Place) -> dict[int, list[Word]]:
    first, last = sorted([one, other])
    return {
        page: [word for index, word in enumerate(pages.get(page, [])) if first <= (page, index) <= last]
        for page in range(first[0], last[0] + 1)
    }


def as_text(selected: Words) -> str:
    lines = (line for words in selected.values() for _, line in groupby(words, key=lambda word: word.line))
    return "\n".join(" ".join(word.text for word in line) for line in lines)
