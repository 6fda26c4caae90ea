"""The version number, date and period that a text states."""

import re
from calendar import monthrange
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from pincite.text.dates import dates_in

_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_ORDINAL = rf"{'|'.join(_ORDINALS)}|\d\d?(?:st|nd|rd|th)"
_WORDS = {"v": "version", "ver": "version", "rev": "revision", "variation": "amendment"}
NUMBERED = re.compile(
    r"\b(?P<word>version|ver|v|revision|rev|edition|issue|amendment|addendum|variation)"
    r"\.? ?(?:(?:no\.?|number|#) ?)?:? ?"
    r"[(\[]?(?P<number>\d{1,3}(?:\.\d{1,3})*|(?<= )(?-i:[A-H]))\b"
    r"(?![-/]\w|\.\d| (?:jan|feb|mar|apr|ma?y|ju[nl]|aug|sep|oct|nov|dec))"
    rf"|\b(?P<ordinal>{_ORDINAL}) (?P<noun>version|revision|edition|amendment|addendum)\b",
    re.IGNORECASE,
)
QUARTER = re.compile(rf"\b(?:([QH][1-4])|({_ORDINAL})[ -](quarter|half)|quarter ([1-4]))\b", re.IGNORECASE)
YEAR = re.compile(r"(?<![\w.,£$€-])(?:19|20)\d\d(?![\w]|[.,]\d)")
_MAY_HAVE_YEAR = re.compile(r"\d{4}|\d[-/.]\w+[-/.]\d")  # few sentences do, and looking for dates is slow
# Not "The tenant replaces light bulbs".
REPLACES = re.compile(
    r"\b(?:supersed(?:es|ing)|restat(?:es|ed))\b|(?:^\W*|\b(?:this|it|which)\b.*)\b(?:replaces|revokes)\b|"
    r"\b(?:replac(?:es|ing)|revokes)\b.{0,60}\b(?:earlier|previous|prior|former|version|edition|dated|\d{4})\b",
    re.IGNORECASE,
)
_UP_TO = re.compile(r"\b(?:weeks?|months?|quarter|half|year|period) (?:to|end(?:ed|ing)?)(?: on)? $", re.IGNORECASE)
_OF_ANOTHER = re.compile(r"\b(?:replac(?:es|ing)|supersed(?:es|ing)|revokes|amends|previous|original(?:ly)?)\b", re.I)
_OWN_DATE = re.compile(
    r"\b(?:effect(?:ive)?|force|valid|appl(?:ies|icable)|amended|restated|revised|revision|updated|version|edition|"
    r"issued?|approved|adopted|published|dated?|made|signed|renewed|as of)\b",
    re.IGNORECASE,
)
_BEGINS = re.compile(r"\b(?:begin|start|commenc|from\b)", re.IGNORECASE)
_OTHER_DATE = re.compile(r"\b(?:until|to|through|ends?|expir\w+|next|review|due|birth|printed)\b[^.;\d]{0,24}$", re.I)
LINE = 90  # characters; a longer one is prose, whose numbers and dates may be of anything


class Days(NamedTuple):
    """The days that a written date may mean."""

    first: date
    last: date
    start: int
    end: int
    text: str


def days_in(text: str) -> list[Days]:
    found = []
    for start, end, readings, _ in dates_in(text) if _MAY_HAVE_YEAR.search(text) else ():
        if readings[0].year:
            firsts = [date(year, month, day or 1) for year, month, day in readings]
            lasts = [date(year, month, day or monthrange(year, month)[1]) for year, month, day in readings]
            found.append(Days(min(firsts), max(lasts), start, end, text[start:end]))
    return found


def years_in(text: str) -> list[Days]:
    return [Days(date(int(y[0]), 1, 1), date(int(y[0]), 12, 31), *y.span(), y[0]) for y in YEAR.finditer(text)]


def numbers_in(text: str) -> list[tuple[str, str]]:
    """Such as ("version", "2.1")."""
    found = []
    for match in NUMBERED.finditer(text):
        word = (match["word"] or match["noun"]).lower()
        found.append((_WORDS.get(word, word), match["number"] or _figure(match["ordinal"])))
    return found


def rank(number: str) -> tuple[int, ...]:
    """Puts 1.9 before 1.10, and 2 level with 2.0."""
    return tuple(int(part, 36 if part.isalpha() else 10) for part in re.sub(r"(\.0+)+$", "", number).split("."))


def quarters_in(text: str) -> set[str]:
    """Such as "q2" and "h1"."""
    return {
        code.lower() or (f"q{figure}" if figure else f"{noun[0].lower()}{_figure(ordinal)}")
        for code, ordinal, noun, figure in QUARTER.findall(text)
    }


def ends_of_periods(lines: Sequence[str]) -> set[str]:
    """Such as "2025-03-31", from "For the three months to 31 March 2025"."""
    return {str(found.last) for text in lines for found in days_in(text) if _UP_TO.search(text, 0, found.start)}


def own_numbers(sentences: Sequence[str]) -> dict[str, str]:
    """A cover may list the earlier versions too, so the highest counts."""
    own = [_own_part(sentence) for sentence in sentences if len(sentence) <= LINE or sentence.startswith("This ")]
    return dict(sorted((found for text in own for found in numbers_in(text)), key=lambda found: rank(found[1])))


def own_date(title: str, sentences: Sequence[str]) -> Days | None:
    """The latest that it gives as its own. Failing that, one that stands by itself."""
    called_own, alone, beginnings = [], [], []
    for text in map(_own_part, sentences):
        for found in days_in(text):
            before = text[max(0, found.start - 60) : found.start]
            if _OTHER_DATE.search(before):
                continue
            if _OWN_DATE.search(before) or NUMBERED.search(before):
                called_own.append(found)
            elif _BEGINS.search(before):
                beginnings.append(found)
            elif len(text) - len(found.text) < LINE / 3:
                alone.append(found)
    lines = [title, *(_own_part(text) for text in sentences if len(text) <= LINE and _OWN_DATE.search(text))]
    years = [year for text in lines for year in years_in(text)[:1]]
    return max(called_own or alone[:1] or years[:1] or beginnings[:1], default=None)


def _own_part(sentence: str) -> str:
    """What follows "replaces" is said of another version, unless it is when that takes effect."""
    own, *of_another = _OF_ANOTHER.split(sentence, maxsplit=1)
    resumed = re.search(
        r"\b(?:with effect|takes? effect|and is effective|as amended|amended on)\b.*", "".join(of_another)
    )
    return f"{own} {resumed[0]}" if resumed else own


def _figure(ordinal: str) -> str:
    return ordinal[:-2] if ordinal[0].isdigit() else str(_ORDINALS.index(ordinal.lower()) + 1)
