"""The label that opens a block: "4.2", "(b)", "Article 12", or a bullet."""

import re
from typing import NamedTuple

from pincite.text.sentences import LIST_MARKER
from pincite.text.terms import STOP_WORDS

_FIGURES = r"(?:[A-Z][.-]?)?\d{1,3}(?:[.-]\d{1,3})*[A-Za-z]?"
_NAMED = re.compile(
    rf"(§|[A-Z][A-Za-z]{{2,11}}\.?(?= )) ?({_FIGURES}|(?<= )(?:[IVXL]{{1,6}}|[A-Z]))(?=$|[.:)]? |[.:]$|[–—])"
)
_BARE = re.compile(rf"({_FIGURES}|[IVXL]{{1,6}}(?=\.)|[A-Z](?=[.)]))[.)]? ")
_IN_MARKER = re.compile(r"0*(\d+(?:\.\d+)*[a-z]?|[a-zA-Z]+)\W*$")
_RUN_IN = re.compile(r"(?:[.:]? )?([A-Z][^.:;—]{2,90})(?:(\. ?[—–]+)|[.:] |\.$)")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}


class Label(NamedTuple):
    word: str  # the document's own, such as "Article"; "" before a bare number
    number: str  # "" for a bullet
    end: int  # in the text

    @property
    def is_of_clause(self) -> bool:
        """Unlike a bullet, "Version 2" or "Step 3"."""
        return bool(self.number) and self.word.lower() in ("", "§", "section", "clause", "article")


def label_of(text: str, is_title: bool) -> Label | None:
    """In running text, "Section 4 applies" and "10 tablets" open with no label."""
    if marker := LIST_MARKER.match(text):
        number = _IN_MARKER.search(marker[0])
        series = text[0] if re.match(r"[A-Z] ?\d", text) else ""  # the E of "E 22."
        return Label(series, number[1] if number else "", marker.end())
    if is_title and (bare := _BARE.match(text)):
        return Label("", bare[1], bare.end())
    named = _NAMED.match(text)
    if named and (is_title or not text[named.end() :].removeprefix(" ")[:1].islower()):
        return Label(named[1].rstrip("."), named[2], named.end())
    return None


def run_in_title(text: str) -> str:
    """The "3.2 Late Payment" of a clause that goes on, on the same line, after its title."""
    label = label_of(text, is_title=False)
    found = _RUN_IN.match(text, label.end) if label and label.number[:1].isdigit() else None
    if not found:
        return ""
    is_title_case = all(not word[0].islower() or word in STOP_WORDS for word in found[1].split())
    return text[: found.end(1)] if found[2] or is_title_case else ""


def follows(before: str, number: str) -> bool:
    """Whether `number` is the next after `before`, as 4.3 is after 4.2, c after b and iv after iii."""
    (stem, _, old), (own_stem, _, new) = before.rpartition("."), number.rpartition(".")
    if old.isdecimal() and new.isdecimal():
        return stem == own_stem and int(new) == int(old) + 1
    is_next_letter = len(old) == len(new) == 1 and ord(new) == ord(old) + 1
    return is_next_letter or (roman_value(old) or -1) + 1 == roman_value(new)


def is_within(number: str, outer: str) -> bool:
    """As 4.2.1 is within 4.2, and 4.2 within 4 or 4.0."""
    return number.startswith(outer.removesuffix(".0") + ".") and number != outer


def roman_value(number: str) -> int | None:
    values = [_ROMAN.get(sign, 0) for sign in number.lower()]
    if not values or not all(values):
        return None
    return sum(
        -value if value < following else value for value, following in zip(values, [*values[1:], 0], strict=True)
    )
