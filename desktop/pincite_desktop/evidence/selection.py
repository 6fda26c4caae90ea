"""A run of words selected with the mouse, on one page or across several."""

from collections.abc import Mapping
from itertools import groupby

from pincite import Word

Place = tuple[int, int]  # a page, and a word's index on it


def nearest_word(words: list[Word], x: float, y: float) -> int:
    def distance(index: int) -> float:
        left, top, right, bottom = words[index].box
        return max(left - x, 0, x - right) + 10 * max(top - y, 0, y - bottom)  # staying on the line matters most

    return min(range(len(words)), key=distance)


def words_between(pages: Mapping[int, list[Word]], one: Place, other: Place) -> dict[int, list[Word]]:
    first, last = sorted([one, other])
    return {
        page: [word for index, word in enumerate(pages.get(page, [])) if first <= (page, index) <= last]
        for page in range(first[0], last[0] + 1)
    }


def as_text(selected: Mapping[int, list[Word]]) -> str:
    lines = (line for words in selected.values() for _, line in groupby(words, key=lambda word: word.line))
    return "\n".join(" ".join(word.text for word in line) for line in lines)
