"""The label that opens a block: "4.2", "(b)", "Article 12", or a bullet."""

import re
from typing import NamedTuple

from pincite.text.sentences import LIST_MARKER

_FIGURES = r"(?:[A-Z][.-]?)?\d{1,3}(?:[.-]\d{1,3})*[A-Za-z]?"
_NAMED = re.compile(
    rf"(§|[A-Z][A-Za-z]{{2,11}}\.?) ?({_FIGURES}|(?<= )(?:[IVXL]{{1,6}}|[A-Z]))(?=$|[.:)]? |[.:]$|[–—])"
)
_BARE = re.compile(rf"({_FIGURES}|[IVXL]{{1,6}}(?=\.)|[A-Z](?=[.)]))[.)]? ")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}


class Label(NamedTuple):
    word: str  # the document's own, such as "Article"; "" before a bare number
    number: str  # "" for a bullet
    end: int  # in the text


def label_of(text: str, is_title: bool) -> Label | None:
    """In running text, "Section 4 applies" and "10 tablets" open with no label."""
    if marker := LIST_MARKER.match(text):
        return Label("", marker[0].strip(" ()[].") if any(map(str.isalnum, marker[0])) else "", marker.end())
    if is_title and (bare := _BARE.match(text)):
        return Label("", bare[1], bare.end())
    named = _NAMED.match(text)
    if named and (is_title or not text[named.end() :].removeprefix(" ")[:1].islower()):
        return Label(named[1].rstrip("."), named[2], named.end())
    return None


def roman_value(number: str) -> int | None:
    values = [_ROMAN.get(sign, 0) for sign in number.lower()]
    if not values or not all(values):
        return None
    return sum(
        -value if value < following else value for value, following in zip(values, [*values[1:], 0], strict=True)
    )
