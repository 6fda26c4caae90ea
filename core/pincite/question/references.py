"""The form of an address: "clause 4.2(b)", "pages 6 to 7", "exclusion criterion 12"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pincite.text.terms import STOP_WORDS

# People use these for any numbered part. All other words for parts come from the document itself.
ANY_PART = frozenset("section subsection clause subclause chapter paragraph point item article rule part §".split())  # noqa: SIM905
EXHIBITS = frozenset({"table", "figure", "appendix", "annex", "schedule", "exhibit"})
PAGE = "page"
_SHORT_FORMS = {"p": PAGE, "pp": PAGE, "pg": PAGE, "slide": PAGE, "sec": "section", "para": "paragraph"}
_SHORT_FORMS |= {"art": "article", "fig": "figure", "ch": "chapter", "cl": "clause", "criteria": "criterion"}
_SHORT_FORMS |= {"appendices": "appendix", "annexes": "annex", "§§": "§"}

_NUMBER = r"(?:(?:[A-Z][.-]?)?\d{1,4}(?:\.\d{1,3})*[a-z]?|[IVXLivx]{1,6}|[A-Za-z]|\(\w{1,4}\))(?: ?\(\w{1,4}\))*"
_REFERENCE = re.compile(
    rf"(?<![\w-])(?P<word>§§?|[^\W\d_]+(?=[ .#(])|pp?(?=\d))\.? ?(?:(?:number|no\.) ?|#)?(?P<first>{_NUMBER})"
    rf"(?: ?(?P<link>[-–]|to |through |and |& ?)(?:(?P=word) )?(?P<last>{_NUMBER}))?(?![\w%'’]|[.,]\d)"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_ORDINAL = re.compile(
    rf"\b(?P<ordinal>{'|'.join(_ORDINALS)}|last|\d+(?:st|nd|rd|th)) (?P<name>\w+ (?=criteri))?"
    r"(?P<word>page|section|chapter|clause|article|table|appendix|criteri(?:on|a))\b",
    re.IGNORECASE,
)
CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_SPELT = re.compile(
    rf"\b(page|section|chapter|clause|article|table|appendix) ({'|'.join(CARDINALS)})"
    r"(?=\W*$| (?:says?|about|of|in|please)\b)",  # not "the section one must sign"
    re.IGNORECASE,
)
_BARE = re.compile(r"(?<![\w.$€£-])(?:\d{1,3}|[A-Z])(?:\.\d{1,3})+[a-z]?(?: ?\(\w{1,4}\))*(?![\w%]|\.\d)")


@dataclass(frozen=True)
class Reference:
    word: str  # in lower case and the singular; "" before a bare number
    first: str
    last: str  # "" unless it names two
    is_range: bool
    start: int
    end: int

    @property
    def is_structural(self) -> bool:
        """Whether its word can only mean a part of a document, unlike "Day 6" or "Grade 3"."""
        return self.word in ANY_PART or self.word in EXHIBITS or self.word == PAGE


def part_word(word: str) -> str:
    word = word.lower().rstrip(".")
    return _SHORT_FORMS.get(word) or _SHORT_FORMS.get(word.removesuffix("s"), word.removesuffix("s"))


def references(text: str) -> Iterator[Reference]:
    """Each word with a number after it, and then each clause number on its own."""
    for word in re.finditer(r"§|\b[^\W\d_]", text):
        found = _REFERENCE.match(text, word.start())
        if (
            found
            and (found["word"].lower() not in (*STOP_WORDS, "under") or found["word"] == "I")
            and not _is_small_word(found)
        ):
            is_range = bool(found["link"]) and found["link"].strip() not in ("and", "&")
            yield Reference(part_word(found["word"]), found["first"], found["last"] or "", is_range, *found.span())
    for bare in _BARE.finditer(text):
        yield Reference("", bare[0], "", False, *bare.span())


def with_ordinals_as_numbers(text: str, last_page: int | None) -> str:
    """As "exclusion criterion 3" for "the third exclusion criterion". A first dose or a second line is left alone."""

    def rewritten(found: re.Match[str]) -> str:
        word, ordinal = part_word(found["word"]), found["ordinal"].lower()
        if ordinal == "last":
            return f"PDF page {last_page}" if word == PAGE and last_page else found[0]
        number = _ORDINALS.index(ordinal) + 1 if ordinal in _ORDINALS else ordinal[:-2]
        return f"{found['name'] or ''}{found['word']} {number}"

    text = _SPELT.sub(lambda found: f"{found[1]} {CARDINALS.index(found[2].lower()) + 1}", text)
    return _ORDINAL.sub(rewritten, text)


def steps(number: str) -> list[str]:
    """The numbers on the way to "3(2)(a)", from the outermost."""
    return re.findall(r"[^\s()]+", number.lower())


def _is_small_word(found: re.Match[str]) -> bool:
    """The "a" of "the section a tenant signs" is no number."""
    return found["first"] in ("a", "i", "I") and bool(re.match(r" (?!say|of|in|please)\w", found.string[found.end() :]))
